#include "store/layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/names.h"
#include "model/text.h"
#include "system/bytes.h"

namespace irlog {

std::vector<fs::path> pack_paths(const fs::path& store, const std::vector<Id>& packs) {
  std::vector<fs::path> paths;
  paths.reserve(packs.size());
  for (const Id& pack : packs) paths.push_back(pack_path(store, pack));
  return paths;
}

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

Manifest find_manifest(const fs::path& store, std::string_view name) {
  const std::vector<RunFile> runs = list_runs(store);
  if (runs.empty())
    throw Error(store.string() + " has no runs", "record one with 'irlog record -- BUILD...'");
  if (name.empty()) return read_manifest(runs.back().path);
  std::vector<std::string> names;
  for (const RunFile& run : runs) {
    if (run.name == name) return read_manifest(run.path);
    names.push_back(run.name);
  }
  throw Error("no run '" + std::string(name) + '\'',
              did_you_mean(name, names, "'irlog runs' lists all " + with_commas(runs.size())));
}

std::size_t write_manifest(const fs::path& store, std::uint32_t sequence, const Manifest& manifest) {
  const std::string bytes = encode(manifest);
  PendingFile file(runs_folder(store));
  file.write(bytes);
  file.publish(run_path(store, sequence, manifest.info.name), true);
  return bytes.size();
}

}  // namespace irlog
