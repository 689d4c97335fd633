#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "compilers/ocaml/log.h"
#include "irlog/snapshot.h"

namespace irlog::ocaml {

/// A function in a dump.
struct Definition {
  std::uint32_t term = 0;
  std::uint32_t parent = nowhere;      ///< the earlier definition that it is written in
  std::string_view name;               ///< empty if it has none
  std::optional<std::uint32_t> stamp;  ///< from flambda on, what the compiler knows it by
  std::uint64_t source_order = 0;      ///< among those without a name
  std::string_view stack;
  std::vector<std::uint32_t> parameters;  ///< terms
  std::vector<std::string_view> marks;    ///< such as `*never_inline*`
  std::vector<std::uint32_t> body;        ///< terms

  /// Whether one of the marks has this word in it.
  [[nodiscard]] bool marked(std::string_view word) const;
};

/// In reading order, after one for the module's own code.
[[nodiscard]] std::vector<Definition> find_definitions(const Dump& dump, std::string_view module);

/// What the user called a function, given flambda's stem for it. Empty for a `fun`.
[[nodiscard]] std::string_view source_name(std::string_view stem);

}  // namespace irlog::ocaml
