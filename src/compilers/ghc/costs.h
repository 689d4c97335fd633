#pragma once

#include <string>
#include <string_view>

#include "reports/cost_model.h"

namespace irlog::ghc {

/// The topic of the fact that a unit of Core has the calls that GHC did not inline.
inline constexpr std::string_view refusals_fact = "refusals";
/// The topic of the reason that names the top-level STG binding that a procedure is from.
inline constexpr std::string_view within_topic = "within";

/// The topic of a unit's fact that has GHC's warning that it could not specialise an imported function.
/// A worker has that of its wrapper.
[[nodiscard]] std::string unspecialised_fact(std::string_view function);

/// Each of GHC's three IRs shows some kinds, and knows the way to the other two.
class GhcCosts : public CostModel {
 public:
  [[nodiscard]] std::string advice(const Unit& unit, CostKind kind) const final;
  [[nodiscard]] std::vector<const FunctionInfo*> related(
      const Run& run, std::span<const FunctionInfo* const> functions) const final;
};

/// Dictionaries and calls.
[[nodiscard]] const CostModel& core_costs();
/// Allocations.
[[nodiscard]] const CostModel& stg_costs();
/// Spills and reloads.
[[nodiscard]] const CostModel& asm_costs();

/// For each value of Core or STG, how many recursive functions it is in, the top-level one included.
/// `calls_itself` says whether a node refers to that one, and `is_function` whether a value binds a local
/// one.
[[nodiscard]] Table<ValueId, std::uint32_t> recursion_depths(
    const Tree& tree, const std::function<bool(NodeIndex)>& calls_itself,
    const std::function<bool(ValueId)>& is_function);

/// The names and literals in a node's op or attributes, up to the first string.
[[nodiscard]] std::vector<std::string_view> words_in(std::string_view text);

}  // namespace irlog::ghc
