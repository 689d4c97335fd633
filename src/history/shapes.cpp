#include "history/shapes.h"

#include <ranges>
#include <unordered_map>

namespace irlog {
namespace {

constexpr std::size_t deepest = 4;

/// For each depth from 0, each value's shape with its operands to that depth.
std::vector<Table<ValueId, Shape>> shapes_by_depth(const Tree& tree, const std::vector<Listed>& lines) {
  const History& history = tree.history();
  const Shapes shapes(history, true);
  std::vector<Table<ValueId, Shape>> all(deepest + 1, Table<ValueId, Shape>(history.values.size()));
  for (const Listed& line : lines) all[0][line.value] = shapes.own(tree.node(line.value));
  for (std::size_t depth = 1; depth <= deepest; ++depth) {
    for (const Listed& line : lines) {
      Shape shape = all[0][line.value];
      for (const ValueId operand : history.operands(tree.node(line.value)))
        shape = combined(shape, all[depth - 1][operand]);
      all[depth][line.value] = shape;
    }
  }
  return all;
}

}  // namespace

Table<ValueId, ValueId> align(const Tree& a, const Tree& b) {
  const std::vector<Listed> lines_a = listing(a);
  const std::vector<Listed> lines_b = listing(b);
  const auto shapes_a = shapes_by_depth(a, lines_a);
  const auto shapes_b = shapes_by_depth(b, lines_b);
  Table<ValueId, ValueId> twins(b.history().values.size(), ValueId::none);
  Table<ValueId, bool> taken(a.history().values.size());
  for (std::size_t depth = deepest + 1; depth-- > 0;) {
    std::unordered_map<Shape, std::vector<ValueId>> free;
    for (const Listed& line : std::views::reverse(lines_a)) {
      if (!taken[line.value]) free[shapes_a[depth][line.value]].push_back(line.value);
    }
    for (const Listed& line : lines_b) {
      const auto found =
          twins[line.value] == ValueId::none ? free.find(shapes_b[depth][line.value]) : free.end();
      if (found == free.end() || found->second.empty()) continue;
      twins[line.value] = found->second.back();
      taken[found->second.back()] = true;
      found->second.pop_back();
    }
  }
  return twins;
}

}  // namespace irlog
