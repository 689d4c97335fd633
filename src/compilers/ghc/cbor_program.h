#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compilers/ghc/cbor_reader.h"
#include "compilers/ghc/core.h"
#include "irlog/symbols.h"

namespace irlog::ghc {

/// What a file of ghc-dump's begins with.
struct CborHeader {
  std::string module;
  std::string pass;  ///< without its settings
  std::optional<std::uint64_t> number;
};

[[nodiscard]] CborHeader read_header(CborReader& in);
/// All that follows the header.
[[nodiscard]] Core read_program(CborReader& in, Symbols& symbols);

}  // namespace irlog::ghc
