#include <algorithm>

#include "irlog/tree.h"

namespace irlog {
namespace {

class Lister {
 public:
  explicit Lister(const Tree& tree)
      : tree_(tree),
        history_(tree.history()),
        unordered_(history_.values.size() + 1),
        seen_(history_.values.size()) {
    for (const ValueId value : history_.values.keys()) {
      if (!tree.alive(value)) continue;
      if (tree.previous(value) == ValueId::none || holder(value) != tree.block(value)) {
        unordered_[slot(holder(value))].push_back(value);
      }
    }
  }

  std::vector<Listed> run() {
    std::vector<Listed> result;
    std::vector<Listed> pending;
    const auto push_members = [&](ValueId block, std::uint32_t depth) {
      const std::vector<ValueId> held = members(block);
      for (std::size_t i = held.size(); i-- > 0;) pending.push_back({held[i], depth});
    };
    push_members(ValueId::none, 0);
    while (!pending.empty()) {
      result.push_back(pending.back());
      pending.pop_back();
      push_members(result.back().value, result.back().depth + 1);
    }
    return result;
  }

 private:
  /// A crash can leave values in a block that is gone. They are listed all the same.
  [[nodiscard]] ValueId holder(ValueId value) const {
    return tree_.alive(tree_.block(value)) ? tree_.block(value) : ValueId::none;
  }

  [[nodiscard]] std::size_t slot(ValueId block) const {
    return block == ValueId::none ? history_.values.size() : number(block);
  }

  std::vector<ValueId> members(ValueId block) {
    std::vector<ValueId> result;
    for (ValueId value = tree_.first(block); value != ValueId::none; value = tree_.next(value)) {
      result.push_back(value);
    }
    for (const ValueId value : unordered_[slot(block)]) append_after_operands(value, result);
    return result;
  }

  /// Blocks stay in the order of their birth, since jumps say nothing about what to read first.
  void append_after_operands(ValueId root, std::vector<ValueId>& result) {
    if (seen_[root]) return;
    seen_[root] = true;
    std::vector<std::pair<ValueId, std::size_t>> path{{root, 0}};
    while (!path.empty()) {
      const auto [value, next] = path.back();
      const auto operands = history_.operands(tree_.node(value));
      if (next == operands.size()) {
        result.push_back(value);
        path.pop_back();
        continue;
      }
      ++path.back().second;
      const ValueId operand = operands[next];
      if (!seen_[operand] && tree_.alive(operand) && tree_.block(operand) == tree_.block(value) &&
          tree_.previous(operand) == ValueId::none && history_.values[operand].role != Role::block) {
        seen_[operand] = true;
        path.emplace_back(operand, 0);
      }
    }
  }

  const Tree& tree_;
  const History& history_;
  std::vector<std::vector<ValueId>> unordered_;
  Table<ValueId, bool> seen_;
};

}  // namespace

std::vector<Listed> listing(const Tree& tree) { return Lister(tree).run(); }

}  // namespace irlog
