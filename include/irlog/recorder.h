#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "irlog/attachments.h"
#include "irlog/history.h"
#include "irlog/tree.h"

namespace irlog {

/// A finished history, ready to be stored.
struct Recording {
  History history;
  Attachments attachments;
};

/// Turns a compiler's reports about one function into commits.
///
/// Report the new state of whatever changed, in any order, then `commit`. The recorder works out
/// the kind of each edit. One recorder serves one function and one thread. Misuse throws `Error`.
class Recorder {
 public:
  /// What the changes of one commit have in common.
  struct Step {
    Author author;
    Evidence evidence = Evidence::recorded;
    /// Each new operand stands for the old one, as a reload does for the value that was spilled.
    bool operands_stand_in = false;
    std::uint32_t twin = 0;  ///< see `Rulebook::twin`
    bool kept_if_empty = false;
  };

  /// Every `Symbol` given to the recorder must come from `symbols`.
  Recorder(FunctionKey key, std::shared_ptr<Symbols> symbols);
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// Ends the current pass and begins another. The first, `start`, has begun already.
  void begin_pass(Symbol name);

  /// A new lifetime. It enters the tree with its first `set`.
  ValueId declare(const Value& value);
  void set(ValueId value, const Fields& fields, std::span<const ValueId> operands, ValueId block);
  /// Each new operand that `value` was given since the last commit stands for the old one.
  void forward(ValueId value);
  /// The uses of `value` go to `successor`, in this commit or later.
  void replace(ValueId value, ValueId successor);
  void remove(ValueId value);
  /// The order of the values in `block`; with `none`, of those that the function itself holds.
  void order(ValueId block, std::span<const ValueId> values);
  /// Puts one value after another of its block, or at the `front`. Not with `order` for that block.
  void place(ValueId value, ValueId previous);

  /// Makes one commit of all that was reported since the last. If nothing changed, only a rule's
  /// firing and the first commit are kept. For a rule, report the value that it fired on first.
  void commit(const Step& step);

  SiteId site(const Scope& scope, std::uint32_t line, std::uint32_t column, SiteId caller);
  void locate(ValueId value, SiteId site);
  void origin(const Origin& origin);
  /// About the latest commit.
  void note(Symbol text);
  /// In the tree after the latest commit. This fills in the commit and the pass.
  void attempt(Attempt attempt);
  void decision(const Decision& decision);
  void reason(const Reason& reason);

  /// The compiler begins to try a set of rules. The sweep lasts at most until the next pass.
  void begin_sweep(Symbol rule_set, Reach reach);
  /// The compiler has been over the whole function and goes round again. Returns the commits of
  /// one turn of a rewrite cycle once the function keeps returning to one state, whatever its
  /// values are called. The history then ends with that turn: report nothing more, and `finish`.
  [[nodiscard]] std::vector<CommitIndex> end_round();
  void end_sweep();

  /// The history so far.
  [[nodiscard]] const History& history() const;
  /// After the latest commit.
  [[nodiscard]] const Tree& tree() const;
  /// Requires at least one commit. What was reported since the last is dropped.
  [[nodiscard]] Recording finish() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace irlog
