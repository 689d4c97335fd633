#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "irlog/function.h"
#include "irlog/pattern.h"

namespace irlog {

/// How far a rule's pattern gets on a value.
struct Match {
  struct Binding {
    const Pattern* part = nullptr;
    const FieldPattern* field = nullptr;  ///< null where the value itself is bound
    ValueId value = ValueId::none;
    NodeIndex node = NodeIndex::none;
  };
  enum class Miss : std::uint8_t { none, op, operand_count, field, same_value };

  const RulePattern* pattern = nullptr;
  std::uint32_t passed = 0;  ///< checks, counted as the compiler makes them
  Miss miss = Miss::none;
  Binding missed;  ///< what was checked when it missed
  /// Every part that matched, in order. Kept only if there is no miss or it is against a binding.
  std::vector<Binding> bindings;
  /// The first commit that had to be undone, when matching into the past.
  CommitIndex undone = no_commit;

  [[nodiscard]] bool matches() const { return pattern != nullptr && miss == Miss::none; }
  [[nodiscard]] bool same_check(const Match& other) const {
    return miss == other.miss && missed.part == other.missed.part && missed.field == other.missed.field &&
           missed.value == other.missed.value;
  }
};

/// Matches patterns against a function's history, trying every order of commutative operands.
class Matcher {
 public:
  explicit Matcher(const Function& function) : function_(function), history_(function.history()) {}

  /// Whether a node has the op at the root of `pattern`.
  [[nodiscard]] bool has_root(const RulePattern& pattern, ValueId value, NodeIndex node) const;

  /// The match, or else the nearest miss, in the tree after `commit`.
  [[nodiscard]] Match match(std::span<const RulePattern> patterns, ValueId value, CommitIndex commit);

  /// The rule commit without which the shape would have matched, because it rewrote one of the
  /// operands that the pattern names. `no_commit` if there is none.
  [[nodiscard]] CommitIndex pre_emption(std::span<const RulePattern> patterns, ValueId value,
                                        CommitIndex commit);

  /// How many of the pattern's ops and literals are there, going on past any that are not.
  [[nodiscard]] std::uint32_t likeness(const Pattern& part, ValueId value, CommitIndex commit) const;

  /// The check that failed. For a match, all that only the compiler can evaluate; perhaps nothing.
  [[nodiscard]] std::string check(const Match& match) const;
  /// What that check saw.
  [[nodiscard]] std::string saw(const Match& match) const;

 private:
  struct Task {
    const Pattern* part;
    ValueId value;
    CommitIndex commit;
    ValueId user;
    std::size_t slot;
  };

  bool solve(std::uint32_t passed);
  bool solve_node(const Task& task, NodeIndex node, std::uint32_t passed);
  bool solve_in_the_past(const Task& task, std::uint32_t passed);
  bool miss(Match::Miss kind, const Match::Binding& missed, std::uint32_t passed);
  [[nodiscard]] std::optional<std::string> text_of(const Match::Binding& binding) const;

  const Function& function_;
  const History& history_;
  std::vector<Task> tasks_;
  std::vector<Match::Binding> bindings_;
  const RulePattern* pattern_ = nullptr;
  bool into_the_past_ = false;
  Match best_;
};

}  // namespace irlog
