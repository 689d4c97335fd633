#include "compilers/llvm/block_depths.h"

#include "reports/cost_model.h"

namespace irlog::llvm {

BlockDepths::BlockDepths(const Tree& tree) : tree_(tree), places_(tree.history().values.size(), no_place) {
  const History& history = tree.history();
  std::vector<ValueId> blocks;
  for (ValueId value = tree.first(ValueId::none); value != ValueId::none; value = tree.next(value)) {
    if (history.values[value].role != Role::block) continue;
    places_[value] = blocks.size();
    blocks.push_back(value);
  }
  std::vector<std::vector<std::uint32_t>> successors(blocks.size());
  for (const ValueId block : blocks) {
    ValueId last = ValueId::none;
    for (ValueId value = tree.first(block); value != ValueId::none; value = tree.next(value)) last = value;
    for (const ValueId operand : history.operands(tree.node(last))) {
      if (places_[operand] != no_place) successors[places_[block]].push_back(places_[operand]);
    }
  }
  if (!blocks.empty()) depths_ = loop_depths(successors);
}

std::optional<std::uint32_t> BlockDepths::of(ValueId value) const {
  const ValueId block = tree_.block(value) == ValueId::none ? value : tree_.block(value);
  if (!tree_.alive(block) || places_[block] == no_place) return std::nullopt;
  return depths_[places_[block]];
}

}  // namespace irlog::llvm
