#pragma once

// Where things lie in a store's folder.

#include <cstdint>
#include <string>
#include <vector>

#include "store/tables.h"
#include "system/files.h"

namespace irlog {

inline constexpr std::size_t longest_run_name = 200;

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
[[nodiscard]] std::vector<fs::path> pack_paths(const fs::path& store, const std::vector<Id>& packs);
[[nodiscard]] fs::path run_path(const fs::path& store, std::uint32_t sequence, std::string_view name);

/// Oldest first.
[[nodiscard]] std::vector<RunFile> list_runs(const fs::path& store);
[[nodiscard]] std::vector<Id> list_packs(const fs::path& store);

/// Its errors name the file.
[[nodiscard]] Manifest read_manifest(const fs::path& path);
/// That of the run of this name; with an empty name, of the latest. Throws with the nearest names.
[[nodiscard]] Manifest find_manifest(const fs::path& store, std::string_view name);
/// Makes a run exist, and returns the file's size. Requires an exclusive lock on `runs_folder`.
std::size_t write_manifest(const fs::path& store, std::uint32_t sequence, const Manifest& manifest);

}  // namespace irlog
