#pragma once

#include <cstdint>

#include "compilers/ghc/core.h"

namespace irlog::ghc {

/// A hash of each expression of a program, names and uniques included. Most passes leave most bindings
/// as they were, and this tells which at a small part of the cost of lowering them.
class CoreDigests {
 public:
  explicit CoreDigests(const Core& core);

  /// The binding must have its right-hand side.
  [[nodiscard]] std::uint64_t of(const Binding& binding) const;

 private:
  Table<ExprId, std::uint64_t> digests_;
};

}  // namespace irlog::ghc
