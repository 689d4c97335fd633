#pragma once

#include <cstdint>
#include <string_view>

#include "system/files.h"

namespace irlog::llvm {

/// Says which function of a program file an address is in.
///
/// A distribution strips its LLVM of all but the exported names, which no fold has. But its static
/// libraries hold the same code with the names, so the two are matched, once, and kept in the cache.
class CodeNames {
 public:
  /// `libraries` is the folder of LLVM's static libraries, if it has any.
  CodeNames(const fs::path& program, const fs::path& libraries);

  /// The mangled name, or nothing unless it is sure.
  [[nodiscard]] std::string_view at(std::uint64_t address) const;

 private:
  MappedFile table_;
};

}  // namespace irlog::llvm
