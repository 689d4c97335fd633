#pragma once

#include <string>
#include <vector>

#include "compilers/product.h"

/// make does not run the compiler for an object that is up to date, but the linker and `ar` see it.
namespace irlog::llvm {

/// Keeps the product's units for its object, wherever that is moved or copied to.
void remember_object(const Session& session, Product product, const std::vector<fs::path>& units);

/// Reports each object of clang's among these files, or in these libraries, as `reused` or `unseen`.
void account_for(const Session& session, const std::vector<std::string>& files);

}  // namespace irlog::llvm
