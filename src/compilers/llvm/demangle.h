#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "irlog/history.h"

namespace irlog::llvm {

/// A C++ or Rust symbol as its source spells it, without a return type or hash. Any other as it is.
[[nodiscard]] std::string demangled(std::string_view symbol);

/// Gives the functions of one module their keys. Symbols that demangle alike get ordinals, in the
/// order in which they are first asked for.
class FunctionKeys {
 public:
  explicit FunctionKeys(std::string module) : module_(std::move(module)) {}

  /// `symbol` has no `@` or quotes.
  const FunctionKey& of(const std::string& symbol);

 private:
  std::string module_;
  std::map<std::string, FunctionKey> keys_;
  std::map<std::string, std::uint32_t> namesakes_;
};

}  // namespace irlog::llvm
