#include "irlog/history.h"

#include <algorithm>
#include <array>

namespace irlog {

std::string History::name(ValueId value) const {
  std::string result(text(values[value].stem));
  if (values[value].suffix != Value::no_suffix) result += std::to_string(values[value].suffix);
  return result;
}

bool History::same(NodeIndex a, NodeIndex b) const {
  if (a == b) return true;
  if (a == NodeIndex::none || b == NodeIndex::none) return false;
  return nodes[a].Fields::operator==(nodes[b]) && std::ranges::equal(operands(a), operands(b));
}

std::string_view to_string(EditKind kind) {
  static constexpr std::array names{"add", "rewrite", "replace", "forward", "move", "annotate", "remove"};
  return names.at(number(kind));
}

std::string_view to_string(AuthorKind kind) {
  static constexpr std::array names{"rule", "step", "pass"};
  return names.at(number(kind));
}

std::string_view to_string(Evidence evidence) {
  return evidence == Evidence::recorded ? "recorded" : "inferred";
}

std::string_view to_string(Role role) {
  static constexpr std::array names{"value", "block", "instruction"};
  return names.at(number(role));
}

}  // namespace irlog
