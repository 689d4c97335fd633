#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "irlog/store.h"

namespace irlog {

struct Fault {
  std::string run;  ///< empty for damage to a file as such
  std::string message;
};

struct FsckReport {
  std::uint64_t packs = 0;
  std::uint64_t runs = 0;
  std::uint64_t histories = 0;
  std::uint64_t commits = 0;
  std::vector<Fault> faults;
};

/// Verifies every checksum, replays every history to its head's id, and checks that each run finds
/// all that it needs, through its indexes too.
[[nodiscard]] FsckReport fsck(const Store& store);

}  // namespace irlog
