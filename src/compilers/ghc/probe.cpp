#include "compilers/ghc/probe.h"

#include <fmt/format.h>

#include "compilers/cache.h"
#include "compilers/divert.h"
#include "compilers/preparation.h"
#include "irlog/error.h"
#include "irlog/id.h"
#include "model/text.h"
#include "system/embedded.h"

namespace irlog {
std::vector<EmbeddedFile> ghc_probe_sources();
}

namespace irlog::ghc {
namespace {

Captured run(std::vector<std::string> ghc, const std::vector<std::string>& arguments,
             const fs::path& folder) {
  ghc.insert(ghc.end(), arguments.begin(), arguments.end());
  Invocation invocation = undiverted(std::move(ghc));
  invocation.folder = folder;
  return capture(invocation);
}

/// The runtime is set up as GHC's own is, with room for the plugin's garbage. Template Haskell loads code in
/// the way that GHC was linked.
Captured build(const std::vector<std::string>& ghc, const fs::path& program) {
  const ScratchFolder scratch(program.parent_path());
  for (const EmbeddedFile& file : ghc_probe_sources()) write_file(scratch.path() / file.name, file.bytes);
  const bool dynamic = contains(run(ghc, {"--info"}, scratch.path()).output, R"(("GHC Dynamic","YES"))");
  Captured result = run(ghc,
                        {"--make", "-v0", "-O", "-package-env", "-", "-no-user-package-db", "-package", "ghc",
                         "-threaded", dynamic ? "-dynamic" : "-static", "-rtsopts=all", "-optl-s",
                         "-with-rtsopts=-H -A16M -K512M -I5 -T", "Main.hs", "trace.c", "-o", "program"},
                        scratch.path());
  if (result.status == 0) fs::rename(scratch.path() / "program", program);
  return result;
}

}  // namespace

std::optional<fs::path> obtain_probe(const Session& session, const fs::path& ghc,
                                     const CommandLine& command) {
  std::vector<std::string> words = command.library_flags();
  words.insert(words.begin(), fs::canonical(ghc));
  std::string key = stamp_of(words.front()) + shell_command(words);
  for (const EmbeddedFile& file : ghc_probe_sources()) key += file.bytes;
  const std::string name = "probe-" + Id::of(key).hex();
  // GHC's messages begin with the program's name.
  fs::path program = cache_folder() / "ghc" / name / ghc.filename();
  if (refresh(program)) return program;

  fs::create_directories(program.parent_path());
  const Lock preparing = begin_preparing(session);
  const Lock lock(program.parent_path(), Lock::Mode::exclusive);
  const fs::path failed = session.folder() / name;
  if (refresh(program)) return program;
  if (fs::exists(failed)) return std::nullopt;
  const std::string version(trimmed(run(words, {"--numeric-version"}, {}).output));
  session.report(
      Report::Kind::message,
      fmt::format("Building the plugin for GHC {}. This is needed once, and takes up to a minute.", version));
  const Captured result = build(words, program);
  if (result.status == 0) return program;
  if (caught_signal() != 0) throw Error("interrupted while building the plugin for GHC " + version);
  write_file(failed, "");
  session.report(
      Report::Kind::message,
      fmt::format("The plugin does not build on GHC {}, so irlog reads GHC's text dumps, which is slower. "
                  "GHC said: {}",
                  version, squeezed(result.errors).substr(0, 200)));
  return std::nullopt;
}

}  // namespace irlog::ghc
