#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "store/run_copier.h"
#include "store/stock.h"

namespace irlog {

/// Runs from elsewhere on their way into a store, which is neither made nor touched before `publish`.
class Arrivals {
 public:
  struct Added {
    RunInfo run;
    std::uint64_t bytes = 0;  ///< by which the store grew
  };

  /// The runs will be named `PREFIX/NAME`. Throws if `store` is neither a store, empty nor missing.
  Arrivals(fs::path store, const std::string& prefix);

  /// Whether the store has the run of this `Manifest::id` under the prefix.
  [[nodiscard]] bool has_run(const Id& id) const { return known_.contains(id); }
  [[nodiscard]] bool has_blob(const Id& id) { return stock_.pack_with(id).has_value(); }

  /// Verifies a run whose blobs are in `packs` or in the store. Throws if it is not sound.
  void add(const Manifest& manifest, std::vector<fs::path> packs);
  /// Where a name is taken, the run's id is added to it.
  std::vector<Added> publish();

 private:
  [[nodiscard]] std::set<Id> runs_under_prefix() const;

  fs::path store_;
  std::string prefix_;
  std::optional<Lock> lock_;
  std::set<Id> known_;
  Stock stock_;
  ScratchFolder folder_;
  RunCopier copier_;
  std::vector<std::pair<Manifest, std::uint64_t>> verified_;  // each with the size of its new packs
};

}  // namespace irlog
