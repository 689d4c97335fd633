#include "compilers/llvm/hooks.h"

#include <algorithm>
#include <iterator>

#include "compilers/divert.h"
#include "compilers/llvm/bisect.h"
#include "compilers/llvm/compile.h"
#include "compilers/llvm/linked_objects.h"

namespace irlog::llvm {
namespace {

constexpr const char* clang_hook = "irlog-clang";
constexpr const char* opt_hook = "irlog-opt";
constexpr const char* archiver_hook = "irlog-ar";
constexpr const char* linker_hook = "irlog-ld";

fs::path root_file(const Session& session) { return session.folder() / "llvm-root"; }

/// Keeps what a tool of a trial is about to write.
void protect_outputs(const Trial& trial, const std::string& hook, const std::vector<std::string>& words) {
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (hook == archiver_hook ? words[i].ends_with(".a") : words[i - 1] == "-o")
      return trial.protect(words[i]);
  }
}

}  // namespace

void intercept(const Session& session, Invocation& build) {
  write_file(root_file(session), fs::current_path().native());
  for (const char* name : {"clang", "clang++", "clang-[0-9]*", "clang++-[0-9]*"})
    divert(session, build, name, clang_hook);
  for (const char* name : {"opt", "opt-[0-9]*"}) divert(session, build, name, opt_hook);
  for (const char* name : {"ar", "*-ar"}) divert(session, build, name, archiver_hook);
  if (build.environment.contains(Trial::variable)) {
    for (const char* name : {"ld", "ld.*", "*-ld", "*-ld.*", "lld", "mold"})
      divert(session, build, name, linker_hook);
    // A cache must not keep what a trial made.
    build.environment.insert({{"CCACHE_DISABLE", "1"}});
  }
  // A compiler cache then runs the compiler just as it would on a miss, and on this machine.
  build.environment.insert(
      {{"CCACHE_RECACHE", "1"}, {"SCCACHE_RECACHE", "1"}, {"DISTCC_HOSTS", "localhost"}, {"ICECC", "no"}});
}

std::optional<int> serve(const Session& session, const std::string& hook,
                         std::vector<std::string> arguments) {
  const std::optional<Trial> trial = Trial::current();
  if (trial && (hook == archiver_hook || hook == linker_hook)) {
    protect_outputs(*trial, hook, arguments);
    become(undiverted(std::move(arguments)));
  }
  if (hook == archiver_hook) {
    std::vector<std::string> objects;
    std::ranges::copy_if(arguments, std::back_inserter(objects),
                         [](const std::string& word) { return is_linked(word) && !word.ends_with(".a"); });
    account_for(session, objects);
    become(undiverted(std::move(arguments)));
  }
  if (hook != clang_hook && hook != opt_hook) return std::nullopt;
  const CommandLine command(hook == clang_hook ? Tool::clang : Tool::opt, std::move(arguments));
  const auto is_test = [](const std::string& file) {
    return is_configuration_test(fs::absolute(file).native());
  };
  if (trial) {
    const std::string plain_output = command.suffix.empty() && !command.linked.empty() ? "a.out" : "";
    std::vector<std::string> outputs{command.output.empty() ? plain_output : command.output};
    for (const std::string& source : command.sources) outputs.push_back(command.output_of(source));
    for (const std::string& output : outputs) {
      if (!output.empty() && output != "-") trial->protect(output);
    }
    if (!trial->switches().empty() && !std::ranges::all_of(command.sources, is_test))
      return compile_limited(*trial, command);
  }
  if (!trial && std::ranges::none_of(command.linked, is_test)) account_for(session, command.linked);
  if (std::ranges::all_of(command.sources, is_test)) become(undiverted(command.words));
  return record_compile(session, command, read_file(root_file(session)));
}

}  // namespace irlog::llvm
