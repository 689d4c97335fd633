#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "irlog/snapshot.h"

namespace irlog::snapshot {

/// Names the values of one history, so that no two ever have the same name.
class Labels {
 public:
  /// The node's label; where that is taken, the label and `_2`; where it is empty, or ends in a
  /// sigil such as `%`, the next number. That also takes the place of an `operand_hole` at its end.
  [[nodiscard]] Value next(const SnapshotNode& node, Symbols& symbols);

 private:
  Value numbered(Symbol stem, std::uint32_t first, Role role);

  std::unordered_map<Symbol, std::uint32_t> counters_;  // for each stem, all below this are taken
  std::unordered_set<std::uint64_t> given_;             // the stems and suffixes of labels
};

}  // namespace irlog::snapshot
