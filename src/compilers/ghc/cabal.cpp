#include "compilers/ghc/cabal.h"

#include <algorithm>
#include <array>

#include "system/process.h"

namespace irlog::ghc {
namespace {

/// From `--name=VALUE` or `--name VALUE`, before any arguments for the user's program.
std::string option(const std::vector<std::string>& words, const std::string& name) {
  std::string value;
  for (std::size_t i = 1; i < words.size() && words[i] != "--"; ++i) {
    if (words[i].starts_with(name + '=')) value = words[i].substr(name.size() + 1);
    if (words[i - 1] == name) value = words[i];
  }
  return value;
}

fs::path project_root(const std::vector<std::string>& words) {
  if (const std::string named = option(words, "--project-dir"); !named.empty()) return fs::absolute(named);
  const std::string named = option(words, "--project-file");
  const fs::path file = named.empty() ? "cabal.project" : named;
  for (fs::path folder = fs::current_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / file)) return file.is_absolute() ? file.parent_path() : folder;
  }
  return fs::current_path();
}

fs::path build_folder(const std::vector<std::string>& words) {
  for (const std::string& named : {option(words, "--builddir"), option(words, "--distdir"),
                                   option(words, "--distpref"), environment("CABAL_BUILDDIR")}) {
    if (!named.empty()) return project_root(words) / named;
  }
  return project_root(words) / "dist-newstyle";
}

fs::path hidden(const fs::path& note) { return note.native() + ".irlog"; }

}  // namespace

bool cabal_builds(const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [](std::string_view word) {
    if (word.starts_with("v2-") || word.starts_with("new-")) word.remove_prefix(word.find('-') + 1);
    constexpr std::array verbs{"build", "run", "test", "bench"};
    return std::ranges::find(verbs, word) != verbs.end();
  });
}

ForgottenBuilds::ForgottenBuilds(const std::vector<std::string>& words) {
  std::error_code absent;
  for (fs::recursive_directory_iterator entry(build_folder(words) / "build", absent), end; entry != end;
       ++entry) {
    // Beside each component's notes is the folder of its objects.
    const fs::path folder = entry->path().parent_path();
    if (entry->path().filename() != "build") continue;
    if (folder.filename() == "cache" && entry->is_regular_file()) notes_.push_back(entry->path());
    if (fs::exists(folder / "setup-config")) entry.disable_recursion_pending();
  }
  for (const fs::path& note : notes_) fs::rename(note, hidden(note));
}

ForgottenBuilds::~ForgottenBuilds() {
  for (const fs::path& note : notes_) {
    // Without its note, a component is merely checked again.
    std::error_code ignored;
    if (!fs::exists(note, ignored)) fs::rename(hidden(note), note, ignored);
    fs::remove(hidden(note), ignored);
  }
}

}  // namespace irlog::ghc
