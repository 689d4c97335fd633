#include "store/layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text.h"
#include "system/bytes.h"

namespace irlog {

// A run's name may hold '/' but never ':', so its file has the one for the other.

fs::path run_path(const fs::path& store, std::uint32_t sequence, std::string_view name) {
  std::string file = fmt::format("{:06}.{}", sequence, name);
  std::ranges::replace(file, '/', ':');
  return runs_folder(store) / file;
}

std::vector<RunFile> list_runs(const fs::path& store) {
  std::vector<RunFile> runs;
  for (const fs::directory_entry& entry : fs::directory_iterator(runs_folder(store))) {
    std::string file = entry.path().filename().string();
    std::ranges::replace(file, ':', '/');
    const std::size_t dot = file.find('.');
    const auto sequence = parse_count(std::string_view(file).substr(0, dot));
    if (sequence && dot != std::string::npos) runs.push_back({*sequence, file.substr(dot + 1), entry.path()});
  }
  std::ranges::sort(runs, [](const RunFile& a, const RunFile& b) { return a.sequence < b.sequence; });
  return runs;
}

std::vector<Id> list_packs(const fs::path& store) {
  std::vector<Id> packs;
  for (const fs::directory_entry& entry : fs::directory_iterator(packs_folder(store))) {
    const std::string stem = entry.path().stem().string();
    if (entry.path().extension() == ".pack" && stem.size() == 32 && IdPrefix::spelled_by(stem)) {
      packs.push_back(IdPrefix::parse(stem).first);
    }
  }
  std::ranges::sort(packs);
  return packs;
}

Manifest read_manifest(const fs::path& path) {
  try {
    return decode_manifest(read_file(path));
  } catch (const Malformed& cause) {
    throw Error(path.string() + " is damaged: " + cause.what(), "delete that file to drop the run");
  }
}

}  // namespace irlog
