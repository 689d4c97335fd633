#include "compilers/ghc/core_nodes.h"

#include <algorithm>

namespace irlog::ghc {

Construct construct_of(std::string_view op) {
  if (!op.starts_with('%')) return Construct::application;
  return static_cast<Construct>(std::find(construct_ops.begin(), construct_ops.end() - 1, op) -
                                construct_ops.begin());
}

std::string annotation_of(const CoreSize& size) {
  return std::to_string(size.terms) + '/' + std::to_string(size.types) + '/' + std::to_string(size.coercions);
}

CoreSize size_in(std::string_view annotation) {
  std::array<std::uint64_t, 3> counts{};
  std::size_t field = 0;
  for (const char c : annotation) {
    if (c >= '0' && c <= '9') {
      counts.at(field) = counts.at(field) * 10 + static_cast<std::uint64_t>(c - '0');
    } else if (c != '/' || ++field == counts.size()) {
      return {};
    }
  }
  return {counts[0], counts[1], counts[2]};
}

}  // namespace irlog::ghc
