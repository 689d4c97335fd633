#pragma once

#include "reports/costs.h"
#include "reports/parting.h"

namespace irlog {

/// What can be counted in final code.
struct Totals {
  std::int64_t size = 0;  ///< instructions where there are any, else nodes
  std::int64_t inlined = 0;
  std::array<std::int64_t, cost_kind_count> costs{};

  void add(const Totals& more, std::int64_t times = 1);
};

struct Divergence {
  enum class Status : std::uint8_t { changed, added, removed };

  Status status = Status::changed;
  Both<const FunctionInfo*> functions{};
  Parting parting = {};
  Both<std::string> authors = {};  ///< of the parting's commits
  Both<std::string> passes = {};
  Both<std::string> details = {};  ///< what `describe` gave
  std::size_t cause = 0;           ///< the side whose author the function is grouped under
  Totals change = {};
  std::uint64_t impact = 0;
};

/// The functions that one author parts.
struct DivergenceGroup {
  std::vector<Divergence> functions;  ///< the greatest impact first
  Totals change = {};
  std::uint64_t impact = 0;
};

struct RuleChange {
  const Rule* rule = nullptr;
  Both<std::uint64_t> fired{};
};

struct Comparison {
  std::vector<DivergenceGroup> groups;  ///< the greatest impact first; added and removed functions last
  std::vector<RuleChange> rules;        ///< the greatest change first
  Totals change;
  std::size_t equal = 0;
  std::size_t unseen = 0;  ///< functions that one run has, and the other may have lost or never reached
};

/// Says what is to be shown of a parting commit, while its function is in memory. It runs on several threads.
using Describe = std::function<std::string(const Function&, CommitIndex)>;

[[nodiscard]] Comparison compare(Readers& readers, const Both<Target>& targets, bool whole_runs,
                                 const Describe& describe);

}  // namespace irlog
