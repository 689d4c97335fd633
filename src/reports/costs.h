#pragma once

#include <array>
#include <bitset>

#include "history/readers.h"
#include "reports/cost_model.h"

namespace irlog {

using CostKinds = std::bitset<cost_kind_count>;

struct CostFilter {
  Fate fate = Fate::remaining;
  CostKinds kinds = CostKinds().set();
  /// The cost is there, or in a call there that was inlined. The file is named as in the store.
  std::optional<SourceRange> lines = {};
  /// Ids take longer to work out than all the rest.
  bool with_ids = true;
};

struct SourcePlace {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  [[nodiscard]] std::string text() const { return Position{file, line}.text(); }
};

/// A cost with all that is shown of it, so that its function need not stay in memory.
struct ListedCost : Cost {
  const FunctionInfo* function = nullptr;
  std::vector<SourcePlace> stack = {};  ///< its own place, then each call that it was inlined at
  std::string name = {};                ///< the value's, spelled so that `-L` finds it
  std::string pass = {};
  AuthorInfo author = {};  ///< without a name if that is not known
  Evidence evidence = Evidence::recorded;
  std::optional<Id> id = {};
};

/// Those of one function, in source order.
[[nodiscard]] std::vector<ListedCost> costs_of(const Function& function, const CostFilter& filter);

/// The deepest loops first; then by function, in source order.
[[nodiscard]] std::vector<ListedCost> costs_of(Readers& readers, const Target& target,
                                               const CostFilter& filter);

/// How well the recordings of some functions' modules show one kind.
struct Coverage {
  std::size_t shown = 0;    ///< modules
  std::size_t unshown = 0;  ///< likewise
  std::string advice;
};
[[nodiscard]] std::array<Coverage, cost_kind_count> coverage(const Target& target, DialectOf dialect_of,
                                                             Fate fate = Fate::remaining);

/// With the functions that hold more of their code.
[[nodiscard]] Target with_related(Target target, DialectOf dialect_of);

/// Throws, with the known ones, if there is none of this name.
[[nodiscard]] CostKind cost_kind_named(std::string_view name);

}  // namespace irlog
