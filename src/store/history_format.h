#pragma once

// A history as deltas. Writer and reader make the same guesses from what came before, and the
// columns hold only how each guess was off. docs/store-format.md specifies the columns.

#include <array>
#include <span>
#include <utility>

#include "irlog/history.h"
#include "store/walk.h"

namespace irlog::history_format {

enum Column : std::uint8_t {
  header,
  stems,
  suffixes,
  passes,
  authors,
  forms,
  subjects,
  blocks,
  ops,
  types,
  attributes,
  annotations,
  operands,
  column_count,
};

/// An edit's form is its kind in the low three bits, and these above them.
enum Form : std::uint32_t {
  new_op = 1 << 3,
  new_type = 1 << 4,
  new_attributes = 1 << 5,
  new_operands = 1 << 6,
  new_annotation = 1 << 7,
  new_block = 1 << 8,
  follows_last = 1 << 9,  // the value of the previous edit
  follows_front = 2 << 9,
  follows_other = 3 << 9,
  has_successor = 1 << 11,  // which a `replace` always has
  new_node = new_op | new_type | new_attributes | new_operands | new_annotation,
};

struct FieldColumn {
  Symbol Fields::*field;
  Form form;
  Column column;
};
constexpr std::array<FieldColumn, 4> field_columns{{{&Fields::op, new_op, ops},
                                                    {&Fields::type, new_type, types},
                                                    {&Fields::attributes, new_attributes, attributes},
                                                    {&Fields::annotation, new_annotation, annotations}}};

/// What writer and reader both know before each edit.
class Context {
 public:
  struct Entry {
    NodeIndex node = NodeIndex::none;
    ValueId block = ValueId::none;
    ValueId successor = ValueId::none;
  };
  /// Operand codes below this name a guess; the rest are distances.
  static constexpr std::uint32_t guess_codes = 16;

  explicit Context(const History& history)
      : entries(history.values.size()), walk(history), history_(history) {}

  void begin_commit() {
    neighbours_ = 0;
    subject_ = NodeIndex::none;
    first_ = true;
  }

  /// A new value is most likely the next one. Another is near the one before, or near where the
  /// previous commit began.
  [[nodiscard]] std::uint32_t subject_base(EditKind kind) const {
    return kind == EditKind::add ? newest + 1 : first_ ? last_subject_ : number(last_value);
  }

  [[nodiscard]] ValueId subject_lead(EditKind kind) const {
    return kind == EditKind::add ? ValueId::none : first_ ? static_cast<ValueId>(last_subject_) : last_value;
  }

  /// What `operand` becomes in an edit of this kind, unless the edit says otherwise.
  [[nodiscard]] ValueId expected(ValueId operand, EditKind kind) const {
    for (int hops = 0; kind == EditKind::forward && hops < 4; ++hops) {
      if (entries[operand].successor == ValueId::none) break;
      operand = entries[operand].successor;
    }
    return operand;
  }

  /// The node from which this edit and the next ones probably take their operands.
  void focus(NodeIndex node) {
    if (node == NodeIndex::none) return;
    subject_ = node;
    neighbours_ = 0;
  }

  /// The operands of the node in focus, then theirs: what a rule's pattern binds.
  std::span<const ValueId> neighbours() {
    if (neighbours_ == 0) {
      append_operands(subject_);
      for (std::size_t i = 0, direct = neighbours_; i < direct; ++i) append_operands(entries[near_[i]].node);
    }
    return {near_.data(), neighbours_};
  }

  void end_edit(const Edit& edit) {
    Entry& entry = entries[edit.value];
    walk.apply(edit, entry.block);
    entry.node = edit.after;
    entry.block = edit.block;
    if (edit.successor != ValueId::none) entry.successor = edit.successor;

    if (edit.kind == EditKind::add) newest = number(edit.value);
    if (edit.block != ValueId::none) last_block = edit.block;
    if (std::exchange(first_, false)) last_subject_ = number(edit.value);
    last_value = edit.value;
  }

  Table<ValueId, Entry> entries;
  Walk walk;
  std::uint32_t newest = UINT32_MAX;
  ValueId last_value = ValueId::none;
  ValueId last_block = ValueId::none;

 private:
  void append_operands(NodeIndex node) {
    for (const ValueId operand : history_.operands(node)) {
      if (neighbours_ == near_.size()) return;
      near_[neighbours_++] = operand;
    }
  }

  const History& history_;
  std::array<ValueId, guess_codes - 1> near_{};
  std::size_t neighbours_ = 0;
  NodeIndex subject_ = NodeIndex::none;
  std::uint32_t last_subject_ = UINT32_MAX;
  bool first_ = true;
};

}  // namespace irlog::history_format
