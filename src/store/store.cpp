#include "irlog/store.h"

#include "model/text.h"
#include "store/layout.h"
#include "store/run_state.h"
#include "system/process.h"

namespace irlog {
namespace {

constexpr std::string_view format_words = "irlog store ";
constexpr std::uint32_t format_version = 1;

/// Whether a folder holds nothing, or only what an interrupted `Store::create` leaves.
bool vacant(const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const bool ours = name.starts_with("tmp-") ||
                      ((name == "packs" || name == "runs") && fs::is_empty(entry.path())) ||
                      (name == ".gitignore" && fs::exists(runs_folder(folder)));
    if (!ours) return false;
  }
  return true;
}

}  // namespace

Store Store::open(const fs::path& folder) {
  const auto format = try_read_file(folder / "format");
  if (!format)
    throw Error(folder.string() + " is not an irlog store", "'irlog record -- BUILD...' makes one");
  const auto version = format->starts_with(format_words)
                           ? parse_count(trimmed(std::string_view(*format).substr(format_words.size())))
                           : std::nullopt;
  if (!version) throw Error((folder / "format").string() + " is damaged: it names no format version");
  if (*version != format_version) {
    throw Error(folder.string() + " has format version " + std::to_string(*version) +
                    ", and this irlog reads version " + std::to_string(format_version),
                "use a newer irlog");
  }
  return Store(folder);
}

Store Store::create(const fs::path& folder) {
  fs::create_directories(folder);
  if (!fs::exists(folder / "format")) {
    const Lock lock(folder, Lock::Mode::exclusive);
    if (fs::exists(folder / "format")) return open(folder);
    if (!vacant(folder)) throw Error(folder.string() + " is neither an irlog store nor empty");
    fs::create_directory(packs_folder(folder));
    fs::create_directory(runs_folder(folder));
    write_file(folder / ".gitignore", "*\n");
    PendingFile format(folder);
    format.write(std::string(format_words) + std::to_string(format_version) + '\n');
    format.publish(folder / "format", true);
  }
  return open(folder);
}

std::optional<fs::path> Store::discover() {
  if (std::string named = environment("IRLOG_STORE"); !named.empty()) return named;
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    std::error_code ignored;
    if (fs::is_directory(folder / ".irlog", ignored)) return folder / ".irlog";
    if (folder == folder.root_path()) return std::nullopt;
  }
}

std::vector<std::string> Store::run_names() const {
  std::vector<std::string> names;
  for (RunFile& run : list_runs(folder_)) names.push_back(std::move(run.name));
  return names;
}

Run Store::run(std::string_view name) const {
  const Manifest manifest = find_manifest(folder_, name);
  return Run(std::make_unique<Run::State>(manifest, pack_paths(folder_, manifest.packs)));
}

}  // namespace irlog
