#pragma once

#include <array>

#include "history/shapes.h"

namespace irlog {

template <typename Each>
using Both = std::array<Each, 2>;

/// How the final code of two histories of one function differs. Where there are machine instructions, only
/// they count, through the values that they were emitted for.
struct CodeDifference {
  bool with_types = true;
  /// The values that the other side has nothing like.
  Both<std::vector<ValueId>> unmatched = {};
  /// Where the rest first come in another order, or else first have another annotation; or `none`.
  Both<ValueId> misplaced{ValueId::none, ValueId::none};
  bool only_annotation = false;
  std::uint64_t lines = 0;  ///< a measure of how much differs, at least 1
};

/// Nothing if they differ in no more than the names of their values.
[[nodiscard]] std::optional<CodeDifference> code_difference(const Tree& a, const Tree& b);

}  // namespace irlog
