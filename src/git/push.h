#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "irlog/store.h"

namespace irlog::git {

struct Pushed {
  RunInfo run;
  bool was_there = false;
  std::uint64_t bytes = 0;  ///< what the remote lacked
};

/// Gives a remote these runs; an empty name is the latest. It changes nothing locally.
[[nodiscard]] std::vector<Pushed> push(const Store& store, const std::vector<std::string>& runs,
                                       const std::string& remote);

}  // namespace irlog::git
