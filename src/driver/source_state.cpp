#include "driver/source_state.h"

#include "model/text.h"
#include "system/companion.h"

namespace irlog {
namespace {

/// Spares a build outside any repository the start of a program.
bool perhaps_in_repository() {
  if (!environment("GIT_DIR").empty()) return true;
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    std::error_code ignored;
    if (fs::exists(folder / ".git", ignored)) return true;
    if (folder == folder.root_path()) return false;
  }
}

}  // namespace

SourceState source_state() {
  if (!perhaps_in_repository()) return {};
  try {
    const Captured answer = capture({{companion("irlog-git"), "source"}});
    const std::vector<std::string_view> words = split(trimmed(answer.output), ' ');
    if (answer.status != 0 || words.size() != 2) return {};
    return {std::string(words[0]), words[1] == "dirty"};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace irlog
