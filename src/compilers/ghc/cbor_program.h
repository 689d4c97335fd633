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

/// The top-level bindings of the previous file, by their uniques. It refers to that file's bytes.
struct CborBindings {
  struct Known {
    std::uint64_t key;
    std::string_view bytes;
    Expr binder;
  };
  std::vector<Known> sorted;
};

/// All that follows the header. A binding with the same bytes as before is not read, and has no right-hand
/// side. `bindings` becomes those of this file, unless it throws.
[[nodiscard]] Core read_program(CborReader& in, Symbols& symbols, CborBindings& bindings);

}  // namespace irlog::ghc
