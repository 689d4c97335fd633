#pragma once

#include <span>
#include <vector>

#include "irlog/recorder.h"
#include "irlog/tree.h"

namespace irlog {

/// The changes reported since the last commit, and the working out of what kind of edit each is.
class Stage {
 public:
  explicit Stage(History& history) : history_(history), tree_(history) {}

  [[nodiscard]] const Tree& tree() const { return tree_; }

  ValueId declare(const Value& value);
  void set(ValueId value, const Fields& fields, std::span<const ValueId> operands, ValueId block);
  void forward(ValueId value);
  void place(ValueId value, ValueId previous);
  void replace(ValueId value, ValueId successor);
  void remove(ValueId value);
  void order(ValueId block, std::span<const ValueId> values);

  /// Appends the edits to the history's pool, and empties the stage.
  void flush(const Recorder::Step& step);
  /// Gives back the memory that an empty stage does not need.
  void shrink();

 private:
  static constexpr std::uint32_t unstaged = UINT32_MAX;

  struct Tracked {
    std::uint32_t staged = unstaged;
    std::uint32_t uses = 0;
    ValueId successor = ValueId::none;
    ValueId heir = ValueId::none;  // within one flush: who took its uses; `front` if several did
    std::uint32_t rank = 0;        // within one flush: its old place in its block
    bool forwarded = false;        // within one flush
  };

  Edit& staged(ValueId value);
  void require_declared(ValueId value) const;
  void require_alive(ValueId value, const char* action) const;
  void link(ValueId value, ValueId successor);
  ValueId representative(ValueId value);

  [[nodiscard]] bool only_operands_differ(const Edit& edit) const;
  void count_uses();
  [[nodiscard]] NodeIndex staged_node(ValueId value) const;
  [[nodiscard]] bool recomputes(ValueId fresh, ValueId old) const;
  [[nodiscard]] ValueId likely_heir(const Edit& edit, std::size_t operand) const;
  void find_replacements(Evidence evidence);
  void replace_operands(ValueId value, ValueId successor);
  void arrange(ValueId block, std::span<const ValueId> values);
  EditKind kind_of(const Edit& edit, const Recorder::Step& step);
  void emit(Edit edit, const Recorder::Step& step);

  History& history_;
  Tree tree_;
  Table<ValueId, Tracked> tracked_;
  std::vector<Edit> edits_;
  std::vector<std::pair<ValueId, std::size_t>> orders_;  // a block, and its end in `ordered_`
  std::vector<ValueId> ordered_;
  std::vector<ValueId> placed_;
};

}  // namespace irlog
