#include "driver/record.h"

#include <fmt/format.h>
#include <unistd.h>

#include "compilers/compiler.h"
#include "model/text.h"
#include "query.h"
#include "render/lists.h"

namespace irlog {
namespace {

struct Options {
  RecordOptions record;
  std::string store;
  std::optional<double> timeout;
  bool all = false;
};

/// On a terminal, one line that is redrawn. Elsewhere, a new line every few seconds.
class ProgressLine {
 public:
  void show(const Progress& progress) {
    const auto interval = std::chrono::seconds(terminal_ ? 1 : 5);
    // A program that the build runs should have the terminal to itself.
    if (progress.elapsed < shown_at_ + interval || progress.working_on.empty()) {
      if (progress.working_on.empty()) clear();
      return;
    }
    shown_at_ = progress.elapsed;
    const std::string text =
        harmless(fmt::format("Recording: {} done in {} s, now {}", counted(progress.units, "module"),
                             progress.elapsed.count(), progress.working_on.substr(0, 36)));
    // The cursor goes back to the start, so that what the build prints next covers the line.
    fmt::print(stderr, "{}{}", text, terminal_ ? "\x1b[K\r" : "\n");
    drawn_ = terminal_;
  }

  void clear() {
    if (std::exchange(drawn_, false)) fmt::print(stderr, "\x1b[K");
  }

 private:
  bool terminal_ = ::isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
  bool drawn_ = false;
  std::chrono::seconds shown_at_{};
};

std::string completing_command(const Options& options) {
  std::vector<std::string> words{"irlog", "record"};
  const auto add = [&](const char* flag, const std::vector<std::string>& values) {
    for (const std::string& value : values) words.insert(words.end(), {flag, value});
  };
  if (!options.store.empty()) add("--store", {options.store});
  add("-f", options.record.selection.functions);
  add("--module", options.record.selection.modules);
  add("--why", options.record.selection.watched);
  words.emplace_back("--");
  return shell_command(words) + ' ' + shell_command(options.record.command);
}

int run(Options& options) {
  RecordOptions& request = options.record;
  if (request.command.empty())
    throw UsageError("record needs a build command after --", "for instance: irlog record -- go build");
  if (options.timeout && !(*options.timeout > 0))
    throw UsageError("--timeout takes a number of seconds above 0");
  if (options.timeout) request.timeout = std::chrono::duration<double>(*options.timeout);
  if (options.all) request.selection.modules.emplace_back("*");
  request.store = options.store.empty() ? Store::discover().value_or(".irlog") : fs::path(options.store);

  ProgressLine progress;
  const auto say = [&](const char* label) {
    return [&progress, label](const std::string& text) {
      progress.clear();
      tell(label, text);
    };
  };
  const RecordResult result =
      record(request, {say(""), say("error"), [&](const Progress& now) { progress.show(now); }});
  progress.clear();

  if (!result.run) {
    if (!result.saw_compiler) {
      std::vector<std::string_view> commands;
      for (const Compiler& compiler : compilers()) commands.push_back(compiler.commands);
      tell("error", "the command ran no supported compiler, so nothing was stored");
      tell("hint", fmt::format("irlog records {}, also within scripts", fmt::join(commands, "; ")));
    } else {
      tell("error", "nothing was recorded, so nothing was stored" +
                        (result.gaps.empty() ? "" : ": " + result.gaps.front()));
    }
    return result.status == 0 ? 1 : result.status;
  }
  tell("", describe_recording("Recorded", *result.run, result.bytes));
  if (result.run->functions == 0 && result.run->complete() && !request.selection.functions.empty()) {
    tell("warning", fmt::format("no function matched -f {}", fmt::join(request.selection.functions, " or ")));
  }
  if (!result.run->complete()) {
    tell("warning", fmt::format("{} is incomplete: {}", result.run->name, fmt::join(result.gaps, "; ")));
    tell("hint", "to record all of it, once the build can finish: " + completing_command(options));
  }
  return result.status;
}

}  // namespace

void define_record(Command program, std::vector<std::string> build) {
  const auto options = std::make_shared<Options>();
  options->record.command = std::move(build);
  Selection& selection = options->record.selection;
  const Command command =
      program.subcommand("record", "Run a build, given after --, and record what its compiler does");
  command.option("--name", "RUN", options->record.name, "The run's name (default: run-1, run-2, ...)");
  command.option("-f,--func", "FUNC", selection.functions, "Only this function: a name, or a pattern with *");
  command.option("--module", "GLOB", selection.modules, "Also record the dependencies that match");
  command.flag("--all", options->all, "Also record every dependency");
  command.option("--why", "RULE", selection.watched, "Also record each attempt of this rule, check by check");
  command.option("--timeout", "SECONDS", options->timeout, "Stop the build then, and keep what was recorded");
  add_store_option(command, options->store);
  command.examples(
      "  irlog record -- go build ./...\n  irlog record -f Parse --why AMD64.rules:2088 -- go test "
      "-run=NONE");
  command.action([options] { return run(*options); });
}

}  // namespace irlog
