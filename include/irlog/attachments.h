#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "irlog/history.h"

namespace irlog {

/// A source function whose code is in this history: its own, or one that was inlined.
struct Scope {
  Symbol file = Symbol::empty;
  Symbol function = Symbol::empty;  ///< empty for the history's own
};

struct Site {
  std::uint32_t scope = 0;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  SiteId caller = SiteId::none;  ///< the call that was inlined; always an earlier site
};

/// From `commit` on, `value` is at `site`.
struct Relocation {
  ValueId value;
  CommitIndex commit;
  SiteId site;
};

/// One occurrence of a pass. Its commits end before `end`, and begin at the previous mark's.
struct PassMark {
  Symbol name;
  CommitIndex end;
};

/// Which values the rules of a sweep are tried on.
enum class Reach : std::uint8_t {
  all,   ///< those without a use are removed instead, if they can be
  used,  ///< those without a use stay, and may be passed over
  some,  ///< a few that the pass picks or makes
};

/// The commits from `first` to before `end`, in which the compiler went round the function trying
/// one set of rules, until a round changed nothing.
struct Sweep {
  Symbol rule_set;
  Reach reach;
  std::uint32_t pass;  ///< in `Attachments::passes`
  CommitIndex first;
  std::vector<CommitIndex> rounds;  ///< where each round after the first begins
  CommitIndex end;
  bool settled;  ///< whether the compiler got through the last round
};

/// Where a commit's rule is not the first in the rulebook with its identity.
struct RuleChoice {
  CommitIndex commit;
  std::uint32_t twin;
};

/// The value in another function that this one was cloned or moved from.
struct Origin {
  ValueId value;
  FunctionKey function;
  ValueId source;
  CommitIndex source_commit;  ///< the last commit there before it was taken
  Evidence evidence;
};

/// The compiler's own words about a commit.
struct Note {
  CommitIndex commit;
  Symbol text;
};

/// A rule that the compiler tried on a value, in the tree after `commit`, and the check it failed.
struct Attempt {
  CommitIndex commit;
  std::uint32_t pass;  ///< in `Attachments::passes`
  ValueId value;
  RuleId rule;
  std::uint32_t passed;  ///< how many checks succeeded first
  Symbol check;
  Symbol saw;
  Symbol bindings;
  Symbol order;  ///< which operands were taken the other way round

  bool operator==(const Attempt&) const = default;
};

enum class Outcome : std::uint8_t {
  inlined,
  specialised,
  prevented,
  unchanged,
  definition,  ///< no call, but a function in whose body the decisions below it were made
};

/// What the compiler chose to do with one call. Texts that it did not give are empty.
struct Decision {
  Outcome outcome = Outcome::unchanged;
  Symbol callee = Symbol::empty;
  Symbol reason = Symbol::empty;
  Symbol benefit = Symbol::empty;    ///< or the cost, with its name: `benefit 12`, `cost 93`
  Symbol threshold = Symbol::empty;  ///< what that was held against: `size 4`, `budget 80`
  Symbol detail = Symbol::empty;     ///< all else that the compiler said
  SiteId site = SiteId::none;
  std::uint32_t round = 1;
  std::uint32_t depth = 0;         ///< it was made within the nearest earlier one that is less deep
  bool abandoned = false;          ///< it was made within an attempt that the compiler then rejected
  CommitIndex commit = no_commit;  ///< that carried it out
};

/// The compiler's own words on why a cost is there, or is not.
struct Reason {
  Symbol topic = Symbol::empty;  ///< what its dialect knows it by, such as `escapes`
  Symbol text = Symbol::empty;
  SiteId site = SiteId::none;
  ValueId value = ValueId::none;
};

/// What a run knows about a history beyond its content. None of it enters the history's ids.
struct Attachments {
  std::shared_ptr<const Symbols> symbols;
  std::vector<Scope> scopes;
  Table<SiteId, Site> sites;
  Table<ValueId, SiteId> birthplaces;
  std::vector<Relocation> relocations;  ///< sorted by value, then commit
  std::vector<PassMark> passes;
  std::vector<Sweep> sweeps;
  std::vector<RuleChoice> rule_choices;  ///< sorted by commit
  std::vector<Origin> origins;
  std::vector<Note> notes;
  std::vector<Attempt> attempts;  ///< in the order made
  std::vector<Decision> decisions;
  std::vector<Reason> reasons;

  [[nodiscard]] std::string_view text(Symbol symbol) const { return symbols->text(symbol); }

  /// Where a value is after a commit, or `none`.
  [[nodiscard]] SiteId site(ValueId value, CommitIndex commit) const;
};

}  // namespace irlog
