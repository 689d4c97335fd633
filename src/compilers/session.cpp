#include "compilers/session.h"

#include <fcntl.h>

#include <algorithm>

#include "irlog/index.h"
#include "model/names.h"
#include "model/text.h"
#include "system/bytes.h"
#include "system/process.h"

namespace irlog {

bool Selection::wants_function(std::string_view name) const {
  return functions.empty() || std::ranges::any_of(functions, [&](const std::string& typed) {
           return match_name(typed, name) != NameMatch::none;
         });
}

Session::Session(fs::path folder, Selection selection)
    : folder_(std::move(folder)),
      selection_(std::move(selection)),
      journal_(folder_ / "journal", O_RDONLY | O_CREAT) {
  ByteWriter out;
  for (const auto* list : {&selection_.functions, &selection_.modules, &selection_.watched}) {
    out.texts(*list);
  }
  write_file(lock_file(), out.bytes());
  fs::create_directory(hooks_folder());
}

Session::Session(const fs::path& link)
    : folder_(link.parent_path().parent_path()), journal_(folder_ / "journal", O_WRONLY | O_APPEND) {
  const std::string bytes = read_file(lock_file());
  ByteReader in(bytes);
  selection_ = {in.texts(), in.texts(), in.texts()};
}

bool Session::is_hook(const fs::path& program) {
  return program.parent_path().filename() == "hooks" &&
         fs::exists(program.parent_path().parent_path() / "journal");
}

fs::path Session::hook(const std::string& name) const {
  fs::path link = hooks_folder() / name;
  if (!fs::is_symlink(link)) fs::create_symlink(own_program(), link);
  return link;
}

std::string Session::plain_search_path() const {
  std::string result;
  const std::string path = environment("PATH");
  for (const std::string_view entry : split(path, ':')) {
    if (entry != hooks_folder().native()) result.append(entry).append(":");
  }
  if (!result.empty()) result.pop_back();
  return result;
}

void Session::report(Report::Kind kind, std::string_view text) const {
  // One write to a file opened for appending is never mixed with another.
  journal_.write(static_cast<char>('A' + number(kind)) + std::string(text) + '\0', folder_ / "journal");
}

std::vector<Report> Session::collect() {
  unread_ += journal_.read_all();
  const std::vector<std::string_view> entries = split(unread_, '\0');
  std::vector<Report> reports;
  for (std::size_t i = 0; i + 1 < entries.size(); ++i) {
    if (entries[i].empty()) continue;
    reports.push_back(
        {static_cast<Report::Kind>(entries[i].front() - 'A'), std::string(entries[i].substr(1))});
  }
  unread_ = std::string(entries.back());
  return reports;
}

}  // namespace irlog
