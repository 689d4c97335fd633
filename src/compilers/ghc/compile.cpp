#include "compilers/ghc/compile.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>

#include "compilers/divert.h"
#include "compilers/ghc/backend_log.h"
#include "compilers/ghc/core_log.h"
#include "compilers/ghc/probe_reader.h"
#include "compilers/probe_channel.h"
#include "compilers/product.h"
#include "model/names.h"

namespace irlog::ghc {
namespace {

Invocation invocation(const std::string& program, std::vector<std::string> arguments,
                      const std::vector<std::string>& more = {}) {
  // In front, since the arguments may end among those for GHC's runtime.
  arguments.insert(arguments.begin(), more.begin(), more.end());
  arguments.insert(arguments.begin(), program);
  return undiverted(std::move(arguments));
}

Invocation writing_to(const std::string& file, Invocation command) {
  command.words.insert(command.words.begin(), {"/bin/sh", "-c", R"(exec "$@" >"$0" 2>&1)", file});
  return command;
}

/// After a compile whose output the user did not see.
int compile_again(const std::string& ghc, const CommandLine& command) {
  return Child(invocation(ghc, command.arguments, {"-fforce-recomp"})).wait();
}

/// cabal compiles a library once for each way of linking it, and the first is enough.
bool is_wanted(const Session& session, const CommandLine& command, std::string_view unit,
               const std::string& module) {
  const auto names_it = [&](const std::string& pattern) { return glob_matches(pattern, module); };
  if (is_dependency(unit) && std::ranges::none_of(session.selection().modules, names_it)) return false;
  const std::string key =
      fmt::format("{} {} {} {}", fs::current_path().native(), command.value_of("-odir"), unit, module);
  const fs::path first_way = session.folder() / ("way-" + Id::of(key).hex());
  if (!fs::exists(first_way)) write_file(first_way, command.value_of("-osuf"));
  return read_file(first_way) == command.value_of("-osuf");
}

/// Records one run of the probe.
class Compile {
 public:
  Compile(const Session& session, const CommandLine& command)
      : session_(session), command_(command), folder_(session.folder()), channel_(folder_.path()) {
    const fs::path answers = folder_.path() / "answers";
    if (::mkfifo(answers.c_str(), 0600) != 0) fail_with_errno("make", answers);
    answers_ = Descriptor(answers, O_RDWR);
    std::string watched;
    for (const std::string& name : session.selection().watched) watched += name + '\n';
    write_file(folder_.path() / "watched", watched);
  }

  /// Nothing if the probe left the command to GHC.
  std::optional<int> run(const Invocation& probe) {
    const int status = channel_.run(
        probe, [this](std::uint32_t stream, std::string_view records) { receive(stream, records); });
    return channel_.connected() || caught_signal() != 0 ? std::optional(status) : std::nullopt;
  }

  /// Once the objects are as they will stay.
  void finish(int status) {
    for (auto& [stream, module] : modules_) {
      if (module.reader) guard(module, [&] { end(module); });
      if (!module.wanted) continue;
      if (!module.result) {
        module.product.reuse(session_);
      } else if (module.result->faults.empty() && (status == 0 || is_newer(module.product))) {
        module.product.keep(session_, module.result->units);
      }
      // With --make, GHC itself names every module that is still a part of the build.
      if (command_.has("-c")) module.product.expect_again(session_);
    }
  }

 private:
  struct Module {
    Product product;
    bool wanted = false;
    std::optional<Imported> result;
    std::unique_ptr<ProbeReader> reader;
  };

  [[nodiscard]] bool is_newer(const Product& product) const {
    std::error_code absent;
    return fs::last_write_time(product.files.front(), absent) >=
           fs::last_write_time(folder_.path() / "watched");
  }

  /// The build goes on whatever happens to a module's recording.
  void guard(Module& module, const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      session_.report(Report::Kind::gap,
                      fmt::format("{} could not be recorded: {}", module.product.module, error.what()));
      if (module.reader) session_.report(Report::Kind::ended, module.product.module);
      module.reader.reset();
      module.wanted = false;
    }
  }

  void receive(std::uint32_t stream, std::string_view records) {
    ByteReader in(records);
    Module& module = modules_[stream];
    if (records.starts_with('V')) {
      in.raw(1);
      toolchain_ = {"ghc", std::string(read_string(in)), std::string(read_string(in))};
    } else if (records.starts_with('M') && module.product.files.empty()) {
      char answer = 'n';
      guard(module, [&] { answer = introduce(module, in); });
      answers_.write({&answer, 1}, folder_.path() / "answers");
    } else if (module.wanted && (module.reader || !module.result)) {
      guard(module, [&] { read(module, in); });
    }
  }

  char introduce(Module& module, ByteReader& in) {
    in.raw(1);
    module.product.module = read_string(in);
    const std::string_view unit = read_string(in);
    while (!in.done()) module.product.files.push_back(fs::absolute(read_string(in)));
    module.wanted = is_wanted(session_, command_, unit, module.product.module);
    return !module.wanted ? 'n' : module.product.is_kept(session_) ? 'k' : 'r';
  }

  void read(Module& module, ByteReader& in) {
    if (!module.result) {
      session_.report(Report::Kind::began, module.product.module);
      module.reader =
          std::make_unique<ProbeReader>(module.product.module, module.product.files.at(1), toolchain_,
                                        session_.selection(), module.result.emplace(new_units()));
    }
    if (module.reader->read(in)) end(module);
  }

  void end(Module& module) {
    module.reader->finish();
    module.reader.reset();
    if (module.result) report_units(session_, *module.result);
    session_.report(Report::Kind::ended, module.product.module);
  }

  const Session& session_;
  const CommandLine& command_;
  ScratchFolder folder_;
  ProbeChannel channel_;
  Descriptor answers_;
  Toolchain toolchain_;
  std::map<std::uint32_t, Module> modules_;
};

void read_dumps(const Session& session, const CommandLine& command, const fs::path& log) {
  Imported result = new_units();
  const auto backend = backend_log_reader(result);
  const auto core = core_log_reader([&](LoggedModule module) {
    module.unit.keep_only([&](std::string_view name) { return session.selection().wants_function(name); });
    for (const std::string& file : module.unit.files()) module.unit.add_source(file, try_read_file(file));
    std::move(module.unit).write(result.folder, result.next_unit(), {"ghc", module.version}, module.finished);
  });
  Input input(log);
  LogSplitter splitter(input);
  const std::string unit = command.value_of("-this-unit-id");
  try {
    while (const auto entry = splitter.next()) {
      if (!is_wanted(session, command, unit, entry->module)) continue;
      core->read(*entry);
      backend->read(*entry);
    }
  } catch (const Error& error) {
    result.faults.emplace_back(error.what());
  }
  core->finish();
  backend->finish();
  if (!session.selection().watched.empty())
    result.warnings.emplace_back(
        "--why needs the plugin, so what 'irlog why' says of this build is inferred");
  report_units(session, result);
}

}  // namespace

int compile_with_probe(const Session& session, const fs::path& probe, const std::string& ghc,
                       const CommandLine& command) {
  Compile compile(session, command);
  const bool twice = command.asks_for_our_dumps();
  auto status = compile.run(twice ? writing_to("/dev/null", invocation(probe, command.without_dumps()))
                                  : invocation(probe, command.arguments));
  if (!status) return Child(invocation(ghc, command.arguments)).wait();
  if (twice && caught_signal() == 0) status = compile_again(ghc, command);
  compile.finish(*status);
  return *status;
}

int compile_with_dumps(const Session& session, const std::string& ghc, const CommandLine& command) {
  const ScratchFolder folder(session.folder());
  std::vector<std::string> arguments = command.without_dumps();
  std::erase_if(arguments, [](const std::string& word) { return word.starts_with("-j"); });
  Invocation dumping =
      invocation(ghc, arguments,
                 {"-fforce-recomp", "-dverbose-core2core", "-ddump-simpl-iterations", "-ddump-rule-rewrites",
                  "-ddump-inlinings", "-ddump-stg-final", "-ddump-asm-regalloc-stages"});
  dumping.environment["LC_ALL"] = "C.UTF-8";
  const int status = Child(writing_to(folder.path() / "log", dumping)).wait();
  read_dumps(session, command, folder.path() / "log");
  return caught_signal() != 0 ? status : compile_again(ghc, command);
}

}  // namespace irlog::ghc
