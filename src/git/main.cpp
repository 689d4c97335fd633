// What `irlog` hands over to, once it has checked its options:
//
//   irlog-git export STORE RUN FUNC DIR
//   irlog-git push STORE REMOTE RUN...
//   irlog-git fetch STORE REMOTE PREFIX [RUN...]
//   irlog-git source

#include <fmt/format.h>

#include "git/export.h"
#include "git/fetch.h"
#include "git/push.h"
#include "git/source.h"
#include "model/secrets.h"
#include "model/text.h"
#include "render/failure.h"
#include "render/lists.h"
#include "system/memory.h"
#include "system/process.h"

namespace irlog::git {
namespace {

using Words = std::vector<std::string>;

void run_export(const Words& words) {
  QueryScope scope(Store::open(words[0]), words[1], words[2], dialect_of);
  const Target target = scope.target();
  const std::string head = export_repository(target, words[3], dialect_of);
  std::uint64_t commits = 0;
  for (const FunctionInfo* function : target.functions) commits += function->commits;
  for (const std::string& note : scope.notes()) tell("note", note);
  tell("", fmt::format("Exported {} to {}: {}, {}", target.run->info().name, words[3],
                       counted(target.functions.size(), "function"), counted(commits, "commit")));
  tell("hint", "try '" + shell_command({"git", "-C", words[3], "blame", head, "--", head + ".ir"}) + '\'');
}

void run_push(const Words& words) {
  const std::string remote = without_credentials(words[1]);
  tell("note", "a run includes the source text of the code that it recorded");
  for (const Pushed& pushed : push(Store::open(words[0]), {words.begin() + 2, words.end()}, words[1])) {
    tell("", pushed.was_there ? remote + " has " + pushed.run.name + " already"
                              : describe_recording("Pushed", pushed.run, pushed.bytes));
  }
}

void run_fetch(const Words& words) {
  const FetchResult result = fetch({words[0], words[1], words[2], {words.begin() + 3, words.end()}});
  for (const Arrivals::Added& added : result.added)
    tell("", describe_recording("Fetched", added.run, added.bytes));
  if (result.added.empty())
    tell("", without_credentials(words[1]) + (result.remote_runs == 0 ? " has no runs" : " has no new runs"));
}

void run(const std::string& command, const Words& words) {
  if (command == "export" && words.size() == 4) return run_export(words);
  if (command == "push" && words.size() >= 3) return run_push(words);
  if (command == "fetch" && words.size() >= 3) return run_fetch(words);
  if (command != "source") throw Error("irlog-git is not meant to be run by hand", "run 'irlog git export'");
  const SourceState state = read_source_state();
  fmt::print("{} {}\n", state.commit, state.dirty ? "dirty" : "clean");
}

}  // namespace
}  // namespace irlog::git

int main(int argc, char** argv) {
  irlog::tune_allocator();
  irlog::outlast_signals();
  try {
    irlog::git::run(argc > 1 ? argv[1] : "", {argv + std::min(argc, 2), argv + argc});
    return 0;
  } catch (const std::exception& failure) {
    irlog::tell_failure(failure);
    return irlog::caught_signal() == 0 ? 1 : 128 + irlog::caught_signal();
  }
}
