#pragma once

#include <cstdint>
#include <utility>

#include "irlog/history.h"
#include "system/bytes.h"

namespace irlog {

/// A guess at the order in which the compiler goes through a function: each block, then its values.
///
/// Most edits are to one of the next few values in that order, which takes fewer bits to say than
/// how far apart two values were born. A wrong guess costs only space.
class Walk {
 public:
  explicit Walk(const History& history) : history_(history), links_(history.values.size()) {}

  /// How many steps past `last` the value is, less one, or else its distance from `base`.
  [[nodiscard]] std::uint64_t code_of(ValueId value, ValueId last, std::uint32_t base) const {
    if (last == ValueId::none) return distance(value, base);
    if (last == value) return most_steps;
    for (std::uint32_t steps = 0; steps < most_steps && (last = links_[last].next) != ValueId::none;
         ++steps) {
      if (last == value) return steps;
    }
    return most_steps + 1 + distance(value, base);
  }

  /// The number of the value, which need not be a valid one.
  [[nodiscard]] std::uint32_t decode(std::uint64_t code, ValueId last, std::uint32_t base) const {
    if (last == ValueId::none) return base + static_cast<std::uint32_t>(unzigzag(code));
    if (code > most_steps) return base + static_cast<std::uint32_t>(unzigzag(code - most_steps - 1));
    for (std::uint64_t steps = 0; code < most_steps && steps <= code && last != ValueId::none; ++steps) {
      last = links_[last].next;
    }
    return number(last);
  }

  /// `block` is what held the value before the edit.
  void apply(const Edit& edit, ValueId block) {
    const Role role = history_.values[edit.value].role;
    const bool comes = edit.kind == EditKind::add;
    const bool goes = edit.kind == EditKind::remove;
    const bool moves = role == Role::value && (edit.block != block || edit.follows != ValueId::none);
    if (role == Role::instruction || !(comes || goes || moves)) return;
    if (!comes) unlink(edit.value, block);
    if (goes) return;
    const ValueId block_end = edit.block == ValueId::none ? end_ : links_[edit.block].last;
    const ValueId after = edit.follows == ValueId::none    ? block_end
                          : edit.follows == ValueId::front ? edit.block
                                                           : edit.follows;
    link(edit.value, after);
    if (comes) links_[edit.value].last = edit.value;
    if (edit.block != ValueId::none && after == block_end) links_[edit.block].last = edit.value;
  }

 private:
  static constexpr std::uint32_t most_steps = 12;

  struct Links {
    ValueId previous = ValueId::none;
    ValueId next = ValueId::none;  // kept after removal, since the walk goes on from there
    ValueId last = ValueId::none;  // of the values that it holds, or itself
  };

  static std::uint64_t distance(ValueId value, std::uint32_t base) {
    return zigzag(static_cast<std::int32_t>(number(value) - base));
  }

  void unlink(ValueId value, ValueId block) {
    const Links& links = links_[value];
    if (links.previous != ValueId::none) links_[links.previous].next = links.next;
    if (links.next != ValueId::none) links_[links.next].previous = links.previous;
    if (block != ValueId::none && links_[block].last == value) links_[block].last = links.previous;
    if (end_ == value) end_ = links.previous;
  }

  void link(ValueId value, ValueId after) {
    Links& links = links_[value];
    links.previous = after;
    links.next = after == ValueId::none ? after : std::exchange(links_[after].next, value);
    if (links.next != ValueId::none) links_[links.next].previous = value;
    if (end_ == after) end_ = value;
  }

  const History& history_;
  Table<ValueId, Links> links_;
  ValueId end_ = ValueId::none;
};

}  // namespace irlog
