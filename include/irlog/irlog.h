#pragma once

// The whole library, with short ways to store a compiler's recordings and to read a run.

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/blame.h"
#include "irlog/diff.h"
#include "irlog/error.h"
#include "irlog/function.h"
#include "irlog/lineage.h"
#include "irlog/recorder.h"
#include "irlog/revision.h"
#include "irlog/snapshot.h"
#include "irlog/store.h"
#include "irlog/why.h"
#include "irlog/writers.h"

namespace irlog {

/// What one run of a compiler recorded, of any number of modules.
struct Compilation {
  Toolchain toolchain;
  std::vector<Recording> recordings = {};
  /// One without an `identity` is known by its `name()`. A rule that fired needs no entry here.
  std::vector<Rule> rules = {};
  /// The text of each file, by the name that positions give it.
  std::map<std::string, std::string> sources = {};
  /// By module: see `SnapshotMatcher::sizes`.
  std::map<std::string, std::vector<PassSize>> sizes = {};
};

/// Adds a run to a store, which is made if need be. By default the run is the next `run-N`, and the
/// store is the one that the `irlog` program would use. Throws if the name is taken.
RunInfo save_run(const Compilation& compilation, const std::string& name = {},
                 const std::filesystem::path& store = {});

/// By default the latest run of the store that the `irlog` program would use. Throws if there is none.
[[nodiscard]] Run open_run(std::string_view name = {}, const std::filesystem::path& store = {});

/// Reads each function in turn, or those that `name` selects as `-f` does. One is in memory at a time.
void each_function(const Run& run, const std::function<void(const Function&)>& visit,
                   std::string_view name = {});

}  // namespace irlog
