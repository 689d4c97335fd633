#include "reports/final_code.h"

#include <algorithm>
#include <unordered_map>

namespace irlog {
namespace {

struct Line {
  ValueId value;
  Shape shape;
};

/// One side's code in reading order.
class Code {
 public:
  Code(const Tree& tree, bool only_instructions)
      : tree_(tree),
        history_(tree.history()),
        shapes_(history_, !only_instructions),
        only_instructions_(only_instructions),
        listed_(listing(tree)) {}

  /// Equal only for the same code.
  [[nodiscard]] std::vector<Shape> exact() const {
    Table<ValueId, std::uint32_t> places(history_.values.size());
    for (std::uint32_t i = 0; i < listed_.size(); ++i) places[listed_[i].value] = i + 1;
    std::vector<Shape> all;
    for (const auto [value, depth] : listed_) {
      if (only_instructions_ && role(value) != Role::instruction) continue;
      Shape shape = combined(shapes_.own(tree_.node(value)), annotation(value));
      for (const ValueId operand : history_.operands(tree_.node(value)))
        shape = combined(shape, places[operand]);
      all.push_back(combined(shape, only_instructions_ ? 0 : depth));
    }
    return all;
  }

  /// Without the instructions themselves, whose registers and addresses change with all around them.
  [[nodiscard]] std::vector<Line> lines(bool with_operands) const {
    std::vector<Line> all;
    for (const Listed& line : listed_) {
      if (only_instructions_ != (role(line.value) == Role::instruction)) continue;
      const ValueId value = only_instructions_ ? tree_.block(line.value) : line.value;
      if (value == ValueId::none || (!all.empty() && all.back().value == value)) continue;
      all.push_back({value, with_operands ? shapes_.in(tree_, value) : shapes_.own(tree_.node(value))});
    }
    return all;
  }

  /// A block's names other blocks.
  [[nodiscard]] Shape annotation(ValueId value) const {
    return role(value) == Role::block ? 0 : shapes_.of(history_.nodes[tree_.node(value)].annotation);
  }

 private:
  [[nodiscard]] Role role(ValueId value) const { return history_.values[value].role; }

  const Tree& tree_;
  const History& history_;
  Shapes shapes_;
  bool only_instructions_;
  std::vector<Listed> listed_;
};

/// Moves the lines whose shape the two sides have different numbers of into `difference`.
void take_unmatched(Both<std::vector<Line>>& lines, CodeDifference& difference) {
  std::unordered_map<Shape, std::int64_t> balance;
  for (const std::size_t side : {0, 1}) {
    for (const Line& line : lines.at(side)) balance[line.shape] += side == 0 ? 1 : -1;
  }
  for (const std::size_t side : {0, 1}) {
    std::erase_if(lines.at(side), [&](const Line& line) {
      if (balance[line.shape] != 0) difference.unmatched.at(side).push_back(line.value);
      return balance[line.shape] != 0;
    });
  }
  for (const auto& entry : balance) difference.lines += std::abs(entry.second);
}

}  // namespace

std::optional<CodeDifference> code_difference(const Tree& a, const Tree& b) {
  const bool only_instructions = a.count(Role::instruction) > 0 && b.count(Role::instruction) > 0;
  const Both<Code> code{Code(a, only_instructions), Code(b, only_instructions)};
  if (code[0].exact() == code[1].exact()) return std::nullopt;

  CodeDifference difference{.with_types = !only_instructions};
  Both<std::vector<Line>> lines;
  // Operands are looked at only if nothing else differs: a spill or a new order changes many in passing.
  for (const bool with_operands : {false, true}) {
    lines = {code[0].lines(with_operands), code[1].lines(with_operands)};
    take_unmatched(lines, difference);
    const auto [x, y] = std::ranges::mismatch(lines[0], lines[1], {}, &Line::shape, &Line::shape);
    if (x != lines[0].end()) difference.misplaced = {x->value, y->value};
    if (difference.lines > 0 || x != lines[0].end()) break;
  }
  if (difference.lines == 0 && difference.misplaced[0] == ValueId::none) {
    const auto [x, y] = std::ranges::mismatch(lines[0], lines[1], [&](const Line& p, const Line& q) {
      return code[0].annotation(p.value) == code[1].annotation(q.value);
    });
    difference.only_annotation = x != lines[0].end();
    if (difference.only_annotation) difference.misplaced = {x->value, y->value};
  }
  difference.lines = std::max<std::uint64_t>(difference.lines, 1);
  return difference;
}

}  // namespace irlog
