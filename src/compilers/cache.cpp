#include "compilers/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <tuple>
#include <vector>

#include "irlog/error.h"
#include "model/text.h"
#include "system/process.h"

namespace irlog {
namespace {

constexpr std::uint32_t default_limit_mb = 5000;
/// Walking a full cache takes longer than a small recording.
constexpr auto trim_interval = std::chrono::minutes(10);

fs::path choose_folder() {
  if (const std::string named = environment("IRLOG_CACHE"); !named.empty()) return fs::absolute(named);
  if (const fs::path base = environment("XDG_CACHE_HOME"); base.is_absolute()) return base / "irlog";
  if (const fs::path home = environment("HOME"); home.is_absolute()) return home / ".cache/irlog";
  if (const passwd* user = ::getpwuid(::getuid())) return fs::path(user->pw_dir) / ".cache/irlog";
  throw Error("there is no home folder to keep a cache in", "set IRLOG_CACHE to a folder");
}

}  // namespace

fs::path cache_folder() {
  // One level down, so that trimming touches only irlog's own files wherever IRLOG_CACHE points.
  fs::path folder = choose_folder() / "irlog-1";
  fs::create_directories(folder);
  return folder;
}

bool refresh(const fs::path& file) { return ::utimensat(AT_FDCWD, file.c_str(), nullptr, 0) == 0; }

std::string stamp_of(const fs::path& file) {
  struct stat status {};
  ::stat(file.c_str(), &status);
  return fmt::format("{} {} {}.{}\n", file.native(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

void trim_cache() {
  const fs::path folder = cache_folder();
  const auto lock = Lock::attempt(folder, Lock::Mode::exclusive);
  const std::uint32_t limit_mb = parse_count(environment("IRLOG_CACHE_LIMIT")).value_or(default_limit_mb);
  const fs::path stamp = folder / ("trimmed-to-" + std::to_string(limit_mb));
  if (!lock ||
      (fs::exists(stamp) && fs::file_time_type::clock::now() - fs::last_write_time(stamp) < trim_interval)) {
    return;
  }
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
  std::uintmax_t total = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    files.emplace_back(entry.last_write_time(), entry.file_size(), entry.path());
    total += entry.file_size();
  }
  std::ranges::sort(files);
  for (const auto& [time, size, path] : files) {
    if (total <= std::uintmax_t{limit_mb} * 1'000'000) break;
    fs::remove(path);
    std::error_code not_empty;
    if (path.parent_path() != folder) fs::remove(path.parent_path(), not_empty);
    total -= size;
  }
  write_file(stamp, "");
  refresh(stamp);
}

}  // namespace irlog
