#pragma once

#include <string>
#include <string_view>

#include "irlog/dialect.h"

namespace irlog {

/// The dialect of an IR that the compiler can read back as text, and whose functions have symbols.
class AssemblyDialect : public Dialect {
 public:
  /// Null for any other dialect.
  [[nodiscard]] static const AssemblyDialect* of(const Dialect& dialect) {
    return dynamic_cast<const AssemblyDialect*>(&dialect);
  }

  /// The value that the compiler's own printer gives this name in this tree, or `none`.
  [[nodiscard]] virtual ValueId printed_as(const Tree& tree, std::string_view name) const = 0;

  /// The name of the function that has this symbol.
  [[nodiscard]] virtual std::string name_of(std::string_view symbol) const = 0;
  /// Empty if the history is no function's.
  [[nodiscard]] virtual std::string symbol(const History& history) const = 0;

  /// The name of the history that has a module's globals.
  [[nodiscard]] virtual std::string_view globals() const = 0;
  /// The function with all that it needs, as input for the compiler. `globals` may be null, and
  /// `commit` is its latest before the function's. Throws if the run does not have enough.
  [[nodiscard]] virtual std::string standalone(const Tree& function, const History* globals,
                                               CommitIndex commit) const = 0;
};

}  // namespace irlog
