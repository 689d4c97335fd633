#include "git/users_git.h"

#include "git/interruption.h"
#include "model/secrets.h"
#include "model/text.h"

namespace irlog::git {

Captured run_git(Invocation invocation) {
  if (!find_program("git", environment("PATH")))
    throw Error("there is no git on the PATH", "install git: irlog reaches remotes through it");
  invocation.words.insert(invocation.words.begin(), "git");
  Captured answer = capture(invocation);
  stop_if_interrupted();
  return answer;
}

Invocation in_repository(const fs::path& repository) {
  Invocation invocation{.environment = {{"GIT_DIR", repository.string()}}};
  for (const char* variable :
       {"GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE",
        "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE"}) {
    invocation.environment[variable] = std::nullopt;
  }
  return invocation;
}

std::string complaint(const Captured& answer) {
  // A push that is refused has a line for each of its refs.
  constexpr std::size_t most_lines = 12;
  std::string text;
  std::size_t lines = 0;
  for (std::string_view line : lines_of(answer.errors)) {
    line = trimmed(line);
    if (line.starts_with("fatal: ")) line.remove_prefix(line.find(' ') + 1);
    if (line.empty() || line.starts_with("hint:") || ++lines > most_lines) continue;
    text.append(text.empty() ? "" : "\n  ").append(line);
  }
  return text.empty() ? "git ended with status " + std::to_string(answer.status) : without_credentials(text);
}

}  // namespace irlog::git
