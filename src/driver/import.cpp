#include "driver/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <map>

#include "compilers/compiler.h"
#include "irlog/writers.h"

namespace irlog {
namespace {

constexpr std::size_t telling_start = std::size_t{1} << 20;

std::string known_formats() {
  std::vector<std::string_view> descriptions;
  for (const Format& format : formats()) descriptions.push_back(format.description);
  return fmt::format("expected {}", fmt::join(descriptions, ", or "));
}

/// Sorted, without hidden files and folders, such as the store.
std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

class Reader {
 public:
  explicit Reader(Imported& result) : result_(result) {}

  void read(const fs::path& path) {
    if (path != "-" && fs::is_directory(path)) {
      // A folder of dumps has sources and objects too.
      bool any = false;
      for (const fs::path& file : files_in(path)) any = read_file(file) || any;
      if (!any)
        result_.faults.push_back(path.string() + ": no file in it can be imported: " + known_formats());
    } else if (!read_file(path)) {
      result_.faults.push_back((path == "-" ? "standard input" : path.string()) +
                               ": byte 0: " + known_formats());
    }
  }

  void finish() {
    for (const auto& entry : importers_) guard([&] { entry.second->finish(); });
  }

 private:
  void guard(const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      result_.faults.push_back(error.what() + (error.hint().empty() ? "" : '\n' + error.hint()));
    }
  }

  /// False if it is of no known format.
  bool read_file(const fs::path& path) {
    bool known = true;
    guard([&] {
      Input input(path);
      const std::string_view start = input.peek(telling_start);
      const auto format = std::ranges::find_if(
          formats(), [&](const Format& candidate) { return candidate.recognises(input.name(), start); });
      known = format != formats().end();
      if (!known) return;
      std::unique_ptr<Importer>& importer = importers_[&*format];
      if (!importer) importer = format->open(result_);
      importer->read(input);
    });
    return known;
  }

  Imported& result_;
  std::map<const Format*, std::unique_ptr<Importer>> importers_;
};

}  // namespace

ImportResult import_files(const ImportOptions& options) {
  std::optional<Store> store;
  if (fs::exists(options.store)) store = Store::create(options.store);
  if (!options.name.empty()) RunWriter::check_name(store, options.name);
  for (const std::string& file : options.files) {
    if (file != "-" && !fs::exists(file)) throw Error("cannot read " + file + ": no such file or folder");
  }

  const ScratchFolder scratch;
  Imported imported{.folder = scratch.path()};
  Reader reader(imported);
  for (const std::string& file : options.files) reader.read(file);
  reader.finish();
  // A unit that was begun but could not be finished has no file.
  std::erase_if(imported.units, [](const fs::path& unit) { return !fs::exists(unit); });

  ImportResult result{.faults = imported.faults, .warnings = imported.warnings};
  if (imported.units.empty()) return result;
  RunInfo& info = imported.run;
  info.name = options.name;
  if (info.units_recorded + info.units_reused < imported.units.size())
    info.units_recorded = imported.units.size() - info.units_reused;
  if (info.time == 0) info.time = std::time(nullptr);
  if (info.command.empty()) {
    info.command = {"irlog", "import"};
    info.command.insert(info.command.end(), options.files.begin(), options.files.end());
  }
  for (const std::string& fault : imported.faults) info.gaps.push_back(fault.substr(0, fault.find('\n')));
  RunWriter writer(Store::create(options.store));
  for (const fs::path& unit : imported.units) writer.add(unit);
  result.run = writer.finish(std::move(info));
  result.bytes = writer.bytes_written();
  return result;
}

}  // namespace irlog
