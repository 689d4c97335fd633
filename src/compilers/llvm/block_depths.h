#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "irlog/tree.h"

namespace irlog::llvm {

/// How many loops each block of a function's IR is in.
class BlockDepths {
 public:
  explicit BlockDepths(const Tree& tree);

  /// For a block or an instruction. Nothing for any other value.
  [[nodiscard]] std::optional<std::uint32_t> of(ValueId value) const;

 private:
  static constexpr std::uint32_t no_place = UINT32_MAX;

  const Tree& tree_;
  Table<ValueId, std::uint32_t> places_;
  std::vector<std::uint32_t> depths_;
};

}  // namespace irlog::llvm
