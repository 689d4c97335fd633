#pragma once

// Where things lie in a store's folder.

#include <cstdint>
#include <string>
#include <vector>

#include "store/tables.h"
#include "system/files.h"

namespace irlog {

struct RunFile {
  std::uint32_t sequence = 0;  ///< later runs have higher ones
  std::string name;
  fs::path path;
};

[[nodiscard]] inline fs::path packs_folder(const fs::path& store) { return store / "packs"; }
[[nodiscard]] inline fs::path runs_folder(const fs::path& store) { return store / "runs"; }
[[nodiscard]] inline fs::path pack_path(const fs::path& store, const Id& pack) {
  return packs_folder(store) / (pack.hex() + ".pack");
}
[[nodiscard]] fs::path run_path(const fs::path& store, std::uint32_t sequence, std::string_view name);

/// Oldest first.
[[nodiscard]] std::vector<RunFile> list_runs(const fs::path& store);
[[nodiscard]] std::vector<Id> list_packs(const fs::path& store);

/// Its errors name the file.
[[nodiscard]] Manifest read_manifest(const fs::path& path);

}  // namespace irlog
