#pragma once

// How Core is kept as nodes.
//
//   op            type   attributes                   stands for
//   %binding      type   RHS                          the top-level binding
//   %let, %letrec type   RHS                          a local one; likewise %join and %joinrec
//   %variable     type                                what a lambda, case or pattern binds, if it is used
//   %type                                             a type variable
//   %lambda              \ BINDERS -> BODY
//   %case                case E of B { PATTERN -> BODY }, or case E of B { ALT; ALT }
//   %alternative         PATTERN -> BODY
//   %cast, %tick         the whole text
//   the function         the arguments                an application, or an atom under a let
//
// Atoms are spelled out in their parent. A let is no operand of anything: its binders come just
// before its body in their holder, so that floating one is a move and changes no other node.
// Binders, lambdas and alternatives hold what is inside them. The annotation is the node's own share
// of GHC's size.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "compilers/ghc/core.h"

namespace irlog::ghc {

enum class Construct : std::uint8_t {
  binding,
  let,
  letrec,
  join,
  joinrec,
  variable,
  type_variable,
  lambda,
  case_of,
  alternative,
  cast,
  tick,
  application,
};

/// No Haskell name has both symbols and letters, so these are no function's.
inline constexpr std::array<std::string_view, 13> construct_ops{
    "%binding", "%let",  "%letrec",      "%join", "%joinrec", "%variable", "%type",
    "%lambda",  "%case", "%alternative", "%cast", "%tick",    ""};

[[nodiscard]] Construct construct_of(std::string_view op);

[[nodiscard]] constexpr bool is_let(Construct construct) {
  return construct >= Construct::let && construct <= Construct::joinrec;
}
[[nodiscard]] constexpr bool is_expression(Construct construct) { return construct >= Construct::lambda; }

/// `TERMS/TYPES/COERCIONS`
[[nodiscard]] std::string annotation_of(const CoreSize& size);
/// Zero where it is not such a text.
[[nodiscard]] CoreSize size_in(std::string_view annotation);

}  // namespace irlog::ghc
