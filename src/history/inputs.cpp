#include "history/inputs.h"

#include <algorithm>

namespace irlog {

std::vector<ValueId> inputs_of(const Function& function, CommitIndex firing) {
  constexpr int deepest = 2;
  const History& history = function.history();
  if (firing == 0 || history.edits(firing).empty()) return {};
  std::vector<ValueId> inputs{history.edits(firing).front().value};
  std::size_t next = 0;
  for (int depth = 0; depth < deepest; ++depth) {
    for (const std::size_t end = inputs.size(); next < end; ++next) {
      for (const ValueId operand : history.operands(function.node(inputs[next], firing - 1))) {
        if (history.values[operand].role == Role::value && std::ranges::count(inputs, operand) == 0)
          inputs.push_back(operand);
      }
    }
  }
  return inputs;
}

}  // namespace irlog
