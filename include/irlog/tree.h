#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "irlog/history.h"

namespace irlog {

/// A function at one moment: each live value's node, its block and, where defined, its order.
///
/// It refers to its history, which must outlive it.
class Tree {
 public:
  /// The tree before the first commit: empty.
  explicit Tree(const History& history);
  /// The tree after `commit`.
  Tree(const History& history, CommitIndex commit);

  /// Applies the commits up to and including `commit`. It cannot go back.
  void advance(CommitIndex commit);
  /// Applies one edit, for callers that walk the edits themselves instead of using `advance`.
  void apply(const Edit& edit);

  [[nodiscard]] const History& history() const { return *history_; }
  [[nodiscard]] bool alive(ValueId value) const { return node(value) != NodeIndex::none; }
  [[nodiscard]] NodeIndex node(ValueId value) const { return entry(value).node; }
  [[nodiscard]] ValueId block(ValueId value) const { return entry(value).block; }
  /// The value before this one in its block, `front`, or `none` where no order is defined.
  [[nodiscard]] ValueId previous(ValueId value) const { return entry(value).previous; }
  /// The value after this one in its block, or `none`.
  [[nodiscard]] ValueId next(ValueId value) const { return entry(value).next; }
  /// The first of the values that `block` holds in a defined order, or `none`.
  [[nodiscard]] ValueId first(ValueId block) const {
    return block == ValueId::none ? first_ : entry(block).first;
  }
  [[nodiscard]] std::uint32_t count(Role role) const { return counts_.at(number(role)); }

 private:
  struct Entry {
    NodeIndex node = NodeIndex::none;
    ValueId block = ValueId::none;
    ValueId previous = ValueId::none;
    ValueId next = ValueId::none;
    ValueId first = ValueId::none;
  };

  /// A history that is being recorded gains values that this tree has no entry for yet.
  [[nodiscard]] const Entry& entry(ValueId value) const {
    static constexpr Entry absent;
    return number(value) < entries_.size() ? entries_[value] : absent;
  }
  ValueId& link_after(ValueId previous, ValueId block);

  const History* history_;
  Table<ValueId, Entry> entries_;
  ValueId first_ = ValueId::none;
  std::array<std::uint32_t, 3> counts_{};
  CommitIndex applied_ = 0;
};

/// One line of a listing.
struct Listed {
  ValueId value;
  std::uint32_t depth;  ///< how many values hold it
};

/// The live values in reading order: each is followed by those that it holds. Where the compiler
/// defines no order, operands come before their users.
[[nodiscard]] std::vector<Listed> listing(const Tree& tree);

}  // namespace irlog
