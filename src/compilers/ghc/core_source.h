#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "system/files.h"

namespace irlog::ghc {

struct SourceText {
  std::string name;
  std::string text;
};

/// The source of a module whose dump is in the file `dump`: `A/B.hs` or `B.hs`, beside the dump, above
/// it or in the working folder. `named` is tried first: it is what GHC called the file, or nothing.
[[nodiscard]] std::optional<SourceText> find_source(std::string_view module, const fs::path& dump,
                                                    std::string_view named = {});

/// The line on which each top-level function of some Haskell is first defined, going by layout alone.
[[nodiscard]] std::unordered_map<std::string, std::uint32_t> definitions_in(std::string_view source);

}  // namespace irlog::ghc
