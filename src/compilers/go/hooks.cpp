// The ways into a Go build. The best is to stand in for `go` itself, which works when it is the
// command or is found through PATH. A script that names it by its path gets past that, but not past
// a -toolexec in GOFLAGS, from where irlog can see the command and rehearse it.

#include "compilers/go/hooks.h"

#include <unistd.h>

#include "compilers/go/build.h"
#include "compilers/go/compile.h"
#include "compilers/product.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog::go {
namespace {

const char* const path_hook = "go";
const char* const command_hook = "irlog-go-command";  // its first argument is the real `go`
const char* const tool_hook = "irlog-go-tool";        // its first argument is a plan
const char* const lookout_hook = "irlog-go-lookout";

std::string lookout_flag(const Session& session) {
  return quote("-toolexec=" + quote(session.hooks_folder() / lookout_hook));
}

/// GOFLAGS from the environment, else from where `go env -w` puts it, which ours would hide.
std::string users_goflags() {
  if (std::string flags = environment("GOFLAGS"); !flags.empty()) return flags;
  fs::path file = environment("GOENV");
  if (file.empty()) {
    const fs::path base = environment("XDG_CONFIG_HOME");
    file = (base.empty() ? fs::path(environment("HOME")) / ".config" : base) / "go/env";
  }
  const std::string settings = try_read_file(file).value_or("");
  for (const std::string_view line : lines_of(settings)) {
    if (line.starts_with("GOFLAGS=")) return std::string(line.substr(8));
  }
  return {};
}

/// `go` with the environment that it would have without irlog.
Invocation plain_go(const Session& session, const fs::path& program) {
  std::string flags = environment("GOFLAGS");
  const std::string ours = lookout_flag(session);
  if (const std::size_t at = flags.find(ours); at != std::string::npos) flags.erase(at, ours.size());
  Invocation go{{fs::absolute(program)}, {{"PATH", session.plain_search_path()}, {"GOFLAGS", std::nullopt}}};
  if (!trimmed(flags).empty()) go.environment["GOFLAGS"] = trimmed(flags);
  return go;
}

/// Runs `work` on the command's `Build`, and reports on it. Nothing if there is no build to record.
template <typename Work>
std::optional<int> with_build(const Session& session, const Invocation& go, CommandLine command,
                              const Work& work) {
  const auto installation = Installation::ask(go);
  if (!installation) return std::nullopt;
  command.add_defaults(installation->goflags);
  // Taken for the user's own, it would start a rehearsal within each rehearsal.
  if (command.toolexec && contains(*command.toolexec, lookout_hook)) command.toolexec.reset();
  if (!command.compiles()) return std::nullopt;
  return work_on(session, "go " + command.verb, [&] {
    Build build(session, go, command, *installation, session.hooks_folder() / tool_hook);
    return work(build);
  });
}

int stand_in(const Session& session, const std::string& name, const std::vector<std::string>& arguments,
             bool whole_command) {
  const auto program = find_program(name, session.plain_search_path());
  if (!program) throw Error("cannot run " + name + ": no such program");
  const Invocation go = plain_go(session, *program);
  const CommandLine command = CommandLine::parse(arguments);
  const fs::path folder = fs::current_path();
  if (command.compiles() && (command.folder.empty() || ::chdir(command.folder.c_str()) == 0)) {
    const auto status = with_build(session, go, command, [&](Build& build) {
      const int result = build.run();
      const bool runs = command.verb == "run" || command.verb == "test";
      if (whole_command && runs && build.compiled_all()) session.report(Report::Kind::built);
      return result;
    });
    if (status) return *status;
    fs::current_path(folder);
  }
  // `go generate` and its kin keep irlog's environment, since they may run builds of their own.
  Invocation unchanged = command.dry_run ? go : Invocation{go.words};
  unchanged.words.insert(unchanged.words.end(), arguments.begin(), arguments.end());
  become(unchanged);
}

/// Go asks the compiler for its version once in every build, even one with nothing to do.
[[noreturn]] void look_out(const Session& session, const std::vector<std::string>& words) {
  if (words.size() == 2 && base_name(words[0]) == "compile" && words[1] == "-V=full") {
    const fs::path parent = "/proc/" + std::to_string(::getppid());
    const std::string line = read_file(parent / "cmdline");
    const std::vector<std::string_view> arguments = split(line, '\0');
    const CommandLine command = CommandLine::parse({arguments.begin() + 1, arguments.end() - 1});
    if (command.compiles() && Trial::current()) {
      session.report(Report::Kind::refusal, "bisect cannot get into a script that names go by its path");
    } else if (command.compiles()) {
      with_build(session, plain_go(session, fs::read_symlink(parent / "exe")), command, [](Build& build) {
        build.rehearse_all();
        return 0;
      });
    }
  }
  become({words});
}

}  // namespace

void intercept(const Session& session, Invocation& build) {
  session.hook(tool_hook);
  // A build must not find a `go` that the machine does not have.
  if (find_program("go", environment("PATH"))) session.hook(path_hook);
  if (const std::string flags = users_goflags(); !contains(flags, "-toolexec")) {
    if (session.folder().native().find_first_of("'\"") != std::string::npos) {
      throw Error("Go cannot be given a path with a quote in it: " + session.folder().string(),
                  "set TMPDIR to another folder");
    }
    session.hook(lookout_hook);
    build.environment["GOFLAGS"] = std::string(trimmed(flags + ' ' + lookout_flag(session)));
  }
  if (base_name(build.words.front()) == "go")
    build.words.insert(build.words.begin(), session.hook(command_hook));
}

std::optional<int> serve(const Session& session, const std::string& hook,
                         std::vector<std::string> arguments) {
  if (hook == path_hook) return stand_in(session, hook, arguments, false);
  if (arguments.empty()) return std::nullopt;
  if (hook == lookout_hook) look_out(session, arguments);
  const std::string first = arguments.front();
  arguments.erase(arguments.begin());
  if (hook == command_hook) return stand_in(session, first, arguments, true);
  if (hook == tool_hook && !arguments.empty())
    return run_tool(session, Plan::load(first), std::move(arguments));
  return std::nullopt;
}

}  // namespace irlog::go
