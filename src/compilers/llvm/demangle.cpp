#include "compilers/llvm/demangle.h"

// Otherwise libiberty declares a `basename` that clashes with the C library's.
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

#include <cstdlib>
#include <memory>

namespace irlog::llvm {

std::string demangled(std::string_view symbol) {
  std::string name(symbol);
  if (!symbol.starts_with("_Z") && !symbol.starts_with("_R")) return name;
  const std::unique_ptr<char, decltype(&std::free)> text(
      cplus_demangle(name.c_str(), DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI | DMGL_RET_DROP), std::free);
  return text ? text.get() : name;
}

const FunctionKey& FunctionKeys::of(const std::string& symbol) {
  const auto [entry, added] = keys_.try_emplace(symbol);
  if (added) {
    const std::string name = demangled(symbol);
    entry->second = {module_, name, namesakes_[name]++};
  }
  return entry->second;
}

}  // namespace irlog::llvm
