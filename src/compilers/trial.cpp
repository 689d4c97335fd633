#include "compilers/trial.h"

#include <fcntl.h>

#include <algorithm>

#include "irlog/id.h"
#include "model/text.h"
#include "system/process.h"

namespace irlog {
namespace {

void copy_with_time(const fs::path& from, const fs::path& to) {
  fs::copy_file(from, to);
  fs::last_write_time(to, fs::last_write_time(from));
}

}  // namespace

std::optional<Trial> Trial::current() {
  const std::string folder = environment(variable);
  return folder.empty() ? std::nullopt : std::optional(Trial(folder));
}

void Trial::set_switches(const std::vector<std::string>& switches) const {
  std::string text;
  for (const std::string& each : switches) text.append(each) += '\0';
  write_file(folder_ / "switches", text);
}

void Trial::add_line(const std::string& list, std::string_view line) const {
  Descriptor(folder_ / list, O_WRONLY | O_CREAT | O_APPEND).write(std::string(line) + '\0', folder_ / list);
}

std::vector<std::string> Trial::lines(const std::string& list) const {
  const std::string text = try_read_file(folder_ / list).value_or("");
  const std::vector<std::string_view> parts = split(text, '\0');
  return {parts.begin(), parts.end() - 1};
}

fs::path Trial::copy_of(const fs::path& output) const {
  return folder_ / ("output-" + Id::of(output.native()).hex());
}

void Trial::protect(const fs::path& output) const {
  const fs::path path = fs::weakly_canonical(fs::absolute(output));
  const Lock turn(folder_, Lock::Mode::exclusive);
  if (std::ranges::count(lines("outputs"), path.native()) > 0 ||
      (fs::exists(path) && !fs::is_regular_file(path)))
    return;
  if (fs::exists(path)) copy_with_time(path, copy_of(path));
  add_line("outputs", path.native());
}

void Trial::clear_outputs() const {
  for (const std::string& output : lines("outputs")) fs::remove(output);
}

void Trial::restore_outputs() const {
  clear_outputs();
  for (const std::string& output : lines("outputs")) {
    if (!fs::exists(copy_of(output))) continue;
    fs::create_directories(fs::path(output).parent_path());
    copy_with_time(copy_of(output), output);
  }
}

}  // namespace irlog
