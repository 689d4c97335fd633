#pragma once

#include <cstdint>
#include <vector>

#include "irlog/function.h"

namespace irlog {

/// A hash of what a node says, without any value's name, so that it means the same in another history.
using Shape = std::uint64_t;

[[nodiscard]] inline Shape combined(Shape shape, std::uint64_t more) {
  shape = (shape ^ more) * 0x9e3779b97f4a7c15;
  return (shape ^ shape >> 29) + 0x632be59bd9b4e019;
}

class Shapes {
 public:
  /// Types are left out where only instructions count, since they spell the same code in many ways.
  Shapes(const History& history, bool with_types) : history_(history), with_types_(with_types) {}

  /// Its op, type and attributes; 0 for `none`.
  [[nodiscard]] Shape own(NodeIndex node) const {
    if (node == NodeIndex::none) return 0;
    const Node& fields = history_.nodes[node];
    return combined(combined(of(fields.op), of(fields.attributes)), with_types_ ? of(fields.type) : 0);
  }

  /// With those of its operands, whose nodes `node_of` gives.
  [[nodiscard]] Shape with_operands(NodeIndex node, const auto& node_of) const {
    Shape shape = own(node);
    for (const ValueId operand : history_.operands(node)) shape = combined(shape, own(node_of(operand)));
    return shape;
  }
  [[nodiscard]] Shape in(const Tree& tree, ValueId value) const {
    return with_operands(tree.node(value), [&](ValueId operand) { return tree.node(operand); });
  }

  [[nodiscard]] Shape of(Symbol text) const { return history_.symbols->id(text).low; }

 private:
  const History& history_;
  bool with_types_;
};

/// For each value of `b`, the one of `a` that it corresponds to, or `none`, whatever their names. Those
/// alike furthest into their operands pair first, and equals pair in reading order.
[[nodiscard]] Table<ValueId, ValueId> align(const Tree& a, const Tree& b);

}  // namespace irlog
