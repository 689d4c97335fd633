#pragma once

// What a dialect tells `irlog costs`, and the pieces that most dialects make that from.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/function.h"

namespace irlog {

enum class CostKind : std::uint8_t {
  bounds_check,
  nil_check,
  write_barrier,
  allocation,
  spill,
  reload,
  dictionary,
  not_inlined,
  not_vectorised,
};
inline constexpr std::size_t cost_kind_count = number(CostKind::not_vectorised) + 1;

[[nodiscard]] std::string_view to_string(CostKind kind);

/// Something that costs time in a function's final code, or did until a step removed it.
struct Cost {
  CostKind kind = CostKind::allocation;
  ValueId value = ValueId::none;  ///< `none` if no node stands for it
  SiteId site = SiteId::none;
  std::optional<std::uint32_t> loop_depth = {};
  /// The commit that made it or, if it is gone, that decided so. `no_commit` if that came before the history.
  CommitIndex commit = no_commit;
  std::string what = {};    ///< in a few words: `newobject`, `boxed float`, the callee
  std::string reason = {};  ///< the compiler's own, or nothing
  std::string stage = {};   ///< without a commit, the part of the compiler that decided, if that is known
};

enum class Fate : std::uint8_t { remaining, removed };

class CostModel {
 public:
  CostModel() = default;
  CostModel(const CostModel&) = delete;
  CostModel& operator=(const CostModel&) = delete;
  virtual ~CostModel() = default;

  /// Whether a unit's recording shows every cost of a kind. Where a compiler has several IRs, each kind
  /// is shown by one of them.
  [[nodiscard]] virtual bool shows(const Unit& unit, CostKind kind) const = 0;
  /// For a kind that the unit does not show: how to record it, or nothing if the compiler has no such cost.
  [[nodiscard]] virtual std::string advice(const Unit& /*unit*/, CostKind /*kind*/) const { return {}; }

  /// Why a kind that is shown has no record of those that went, or nothing if it has.
  [[nodiscard]] virtual std::string why_not_removed(CostKind /*kind*/) const { return {}; }

  /// The functions that hold more of the code of some, as those of another IR do. It may repeat them.
  [[nodiscard]] virtual std::vector<const FunctionInfo*> related(
      const Run& /*run*/, std::span<const FunctionInfo* const> /*functions*/) const {
    return {};
  }

  /// In any order. It is called from several threads, each with functions of its own.
  [[nodiscard]] virtual std::vector<Cost> find(const Function& function, Fate fate) const = 0;
};

/// The kind of cost that a node is, if any.
using Classify = std::function<std::optional<CostKind>(NodeIndex)>;

/// The values of `head` that are costs, each with its site and the commit that it was born in.
[[nodiscard]] std::vector<Cost> remaining_values(const Function& function, const Tree& head,
                                                 const Classify& classify);

/// The values that were costs and are no longer, each with the decider, not the sweeper. One that was
/// replaced by a new value of its kind only changed its form, and is left out.
[[nodiscard]] std::vector<Cost> removed_values(const Function& function, const Classify& classify);

/// The calls for which the inliner's last word was no; for `Fate::removed`, those that it inlined.
[[nodiscard]] std::vector<Cost> inlining_costs(const Function& function, Fate fate);

/// Gives each cost of `kind` without a value one of `candidates` at its own place, inline stack included,
/// that `fits`. Those that get none are dropped, since the code is no longer there.
void tie_to_values(const Function& function, CostKind kind, std::span<const ValueId> candidates,
                   const std::function<bool(const Cost&, ValueId)>& fits, std::vector<Cost>& costs);

/// How many loops enclose each node of a flow graph, given each one's successors. Node 0 is the entry.
[[nodiscard]] std::vector<std::uint32_t> loop_depths(
    const std::vector<std::vector<std::uint32_t>>& successors);

}  // namespace irlog
