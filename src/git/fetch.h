#pragma once

#include <string>
#include <vector>

#include "store/arrivals.h"

namespace irlog::git {

struct FetchOptions {
  fs::path store;  ///< made if there is something to put in it
  std::string remote;
  std::string prefix;             ///< if empty, after the remote
  std::vector<std::string> runs;  ///< as the remote names them; if empty, all
};

struct FetchResult {
  std::size_t remote_runs = 0;
  std::vector<Arrivals::Added> added;  ///< oldest first
};

/// Adds the remote's runs that the store does not yet have under the prefix. All are verified
/// before the store is touched, so if one is damaged, none is added.
[[nodiscard]] FetchResult fetch(const FetchOptions& options);

}  // namespace irlog::git
