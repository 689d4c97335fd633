// How the compiler's four IRs are nodes.
//
// A function's first node is a `fun`, which holds all the others. A list is a node whose op is its first
// word, and whose attributes are the rest of it, with a hole for each variable and each list in it. A bound
// expression is the value of that variable: it is held by its `let`, and its annotation is `binding`, then
// its kind. Nested functions have histories of their own, and appear as `<name>`.

#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compilers/ocaml/locations.h"
#include "compilers/ocaml/names.h"

namespace irlog::ocaml {

inline constexpr std::string_view binding = "let";
/// The ops of values that are only names: of a parameter, of a variable of an enclosing function, of a
/// handler.
inline constexpr std::string_view parameter_op = "param";
inline constexpr std::string_view free_op = "free";
inline constexpr std::string_view label_op = "label";
/// The ops of a bound constant, and of a variable that is bound to another.
inline constexpr std::string_view constant_op = "const";
inline constexpr std::string_view copy_op = "copy";

/// One function of one dump.
struct Code {
  Stage stage = Stage::lambda;
  FunctionSnapshot snapshot;
  std::vector<Symbol> stacks;                  ///< the locations of each node
  std::unordered_map<Symbol, Symbol> carried;  ///< the hints that took the place of its variables' own
};

/// What the functions of one dump have in common.
struct Context {
  const Dump& dump;
  Symbols& symbols;
  Locations& locations;
  const FunctionNames& names;
  std::unordered_map<std::uint32_t, std::uint32_t> functions;  ///< the number of each term that is one
};

/// Leaves the snapshot's names and hint to the caller.
[[nodiscard]] Code make_nodes(const Context& context, const Definition& definition);

/// The `head` of a call.
[[nodiscard]] Symbol call_at(Symbols& symbols, std::string_view stack);
/// `anon_fn` for `anon_fn[a.ml:3,20--36]`, wherever it is in a name. No id may depend on a line.
[[nodiscard]] std::string without_source(std::string_view name);

}  // namespace irlog::ocaml
