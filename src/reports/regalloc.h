#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "history/scope.h"

namespace irlog {

/// A value that wants a register, before the allocator has touched it.
struct VirtualRegister {
  ValueId value = ValueId::none;
  std::uint32_t lifetime = 0;   ///< at how many instructions it is live on entry
  std::uint32_t conflicts = 0;  ///< how many others are live at some time when it is
  bool spilled = false;
  std::uint32_t earlier = 0;  ///< how many functions of the unit had it before this one; see `Allocator`
};

struct ConflictGraph {
  struct Node {
    ValueId value = ValueId::none;
    std::string colour;  ///< the one real register that it has; no neighbour has the same
  };

  std::vector<Node> nodes;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> conflicts;  ///< places in `nodes`, each pair once
};

/// What the register allocator did to one function.
struct Allocation {
  CommitIndex before = no_commit;  ///< `no_commit` if the compiler stopped before the allocator was done
  CommitIndex after = no_commit;
  std::vector<ValueId> spills;  ///< alive at `after`
  std::vector<ValueId> reloads;
  std::uint64_t moves = 0;  ///< from one register to another
  std::vector<VirtualRegister> registers;
  ConflictGraph plain;
  ConflictGraph coloured;
};

/// The graphs can be quadratic in the size of a function.
enum class Graphs : bool { without, with };

/// How to read one dialect's histories for register allocation.
struct Allocator {
  Allocation (*read)(const Function& function, Graphs graphs);
  /// Whether a name means one register in all functions of a unit. Its lifetimes then add up, and its
  /// row has the conflicts of the last function that has it.
  bool names_span_unit = false;
};

/// Null for a dialect whose histories have no allocation.
using AllocatorOf = const Allocator* (*)(std::string_view dialect);

/// Calls `visit` for each of the functions that an allocator has been through.
void each_allocation(const Target& target, DialectOf dialect_of, AllocatorOf allocator_of, Graphs graphs,
                     const std::function<void(const Function&, const Allocation&)>& visit);

/// The allocations of any number of functions, added up.
class RegallocReport {
 public:
  /// How many registers have each number.
  using Histogram = std::map<std::uint32_t, std::uint64_t>;

  struct Counts {
    std::uint64_t spills = 0;
    std::uint64_t reloads = 0;
    std::uint64_t moves = 0;
  };
  struct FunctionRow : Counts {
    const FunctionInfo* function = nullptr;
  };
  struct LineRow : Counts {
    std::string position;
    std::string file;
    std::string source;
  };
  struct RegisterRow : VirtualRegister {
    std::string name;
    const FunctionInfo* function = nullptr;
  };

  void add(const Function& function, const Allocation& allocation, const Allocator& allocator);

  [[nodiscard]] const Counts& totals() const { return totals_; }
  [[nodiscard]] std::size_t function_count() const { return functions_.size(); }
  [[nodiscard]] Histogram lifetimes() const;
  [[nodiscard]] const Histogram& conflicts() const { return conflicts_; }
  /// Those with the most conflicts first.
  [[nodiscard]] std::vector<const RegisterRow*> registers() const;
  /// Those with spills or reloads, the most first.
  [[nodiscard]] std::vector<FunctionRow> functions() const;
  /// Likewise. It is empty where the code has no positions.
  [[nodiscard]] std::vector<LineRow> lines() const;

 private:
  LineRow* line_of(const Function& function, ValueId value, CommitIndex commit);

  Counts totals_;
  Histogram conflicts_;
  std::vector<RegisterRow> registers_;
  std::map<std::pair<const Unit*, std::string>, std::size_t> shared_;
  std::vector<FunctionRow> functions_;
  std::map<std::pair<std::string, std::uint32_t>, LineRow> lines_;
};

[[nodiscard]] RegallocReport regalloc_report(const Target& target, DialectOf dialect_of,
                                             AllocatorOf allocator_of);

}  // namespace irlog
