#pragma once

#include <string_view>

#include "irlog/dialect.h"
#include "reports/regalloc.h"

namespace irlog::ghc {

/// The ops of `ghc-asm`. An instruction's attributes are its text.
namespace asm_op {
inline constexpr std::string_view instruction = "instruction";
inline constexpr std::string_view move = "move";
inline constexpr std::string_view spill = "spill";
inline constexpr std::string_view reload = "reload";

/// A virtual register at the start. Its operands are those that it conflicts with.
inline constexpr std::string_view unallocated = "virtual";
/// One that the allocator made, to stand for a spilled one at one instruction.
inline constexpr std::string_view temporary = "temporary";
inline constexpr std::string_view coalesced = "coalesced";
inline constexpr std::string_view spilled = "spilled";
/// The attributes are the real register, and the operands the conflicts in the graph that was coloured.
inline constexpr std::string_view given = "given";
}  // namespace asm_op

/// An `unallocated` register's annotation is the first, a number, and perhaps the second and a count.
inline constexpr std::string_view lifetime_prefix = "lives ";
inline constexpr std::string_view seen_before = ", also in ";

inline constexpr std::string_view colouring_pass = "colouring";
inline constexpr std::string_view final_pass = "final code";
/// Begins the note that has GHC's own count.
inline constexpr std::string_view moves_note = "reg-reg moves remaining:";

/// `ghc-asm`: native code on its way through the graph-colouring allocator.
[[nodiscard]] const Dialect& asm_dialect();

[[nodiscard]] Allocation read_allocation(const Function& function, Graphs graphs);

}  // namespace irlog::ghc
