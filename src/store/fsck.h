#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "irlog/object_ids.h"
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

struct VerifiedFunction {
  History history;
  Attachments attachments;
  std::vector<CommitIds> ids;
};

/// Reads a function, and throws unless its blobs hash to their ids and belong together.
[[nodiscard]] VerifiedFunction verify(const Run& run, const FunctionInfo& function);
/// Throws unless the unit's rulebook can be read, and has the rules that the unit speaks of.
void verify(const Run& run, const Unit& unit);

/// Verifies every checksum, replays every history to its head's id, and checks that each run finds
/// all that it needs, through its indexes too.
[[nodiscard]] FsckReport fsck(const Store& store);

}  // namespace irlog
