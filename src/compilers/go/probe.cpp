#include "compilers/go/probe.h"

#include <fmt/format.h>

#include <algorithm>

#include "compilers/cache.h"
#include "compilers/go/costs.h"
#include "compilers/go/instrument.h"
#include "compilers/preparation.h"
#include "compilers/trial.h"
#include "irlog/error.h"
#include "model/json_writer.h"
#include "model/text.h"
#include "store/tables.h"

namespace irlog::go {
namespace {

bool present(const Probe& probe) { return refresh(probe.program()) && refresh(probe.rules_file()); }

void publish(const fs::path& path, std::string_view bytes) {
  PendingFile file(path.parent_path());
  file.write(bytes);
  file.publish(path, true);
}

Invocation build_command(const Installation& installation, const fs::path& scratch) {
  Invocation go{{installation.root / "bin/go", "build", "-overlay", scratch / "overlay.json",
                 "-buildvcs=false", "-gcflags=all=-dwarf=false", "-ldflags=-w", "-o", scratch / "compile"}};
  // Go 1.21 brought a profile for the compiler, with which building it takes several times as long.
  if (fs::exists(installation.compiler_sources() / "default.pgo")) go.words.emplace_back("-pgo=off");
  go.words.emplace_back("cmd/compile");
  for (const char* name : {"GOOS", "GOARCH", "GOAMD64", "GO386", "GOARM", "GOARM64", "GOEXPERIMENT",
                           "GOFLAGS", "GOFIPS140", "GOSSAFUNC", "GOSSADIR", "GOCACHEPROG", "GO111MODULE"}) {
    go.environment[name] = std::nullopt;
  }
  go.environment.insert({{"GOROOT", installation.root},
                         {"GOCACHE", cache_folder() / "go/probe-builds"},
                         // Go refuses to overlay files in its module cache, where it downloads toolchains.
                         {"GOMODCACHE", scratch / "modules"},
                         {"GOENV", "off"},
                         {"GOWORK", "off"},
                         {"GOTOOLCHAIN", "local"},
                         {"CGO_ENABLED", "0"}});
  // From within GOROOT, Go would spell paths without their symbolic links, and miss the overlay.
  go.folder = scratch;
  return go;
}

void build(const Installation& installation, const Instrumented& sources, const Probe& probe) {
  const ScratchFolder scratch(probe.folder);
  JsonWriter overlay;
  overlay.begin_object().key("Replace").begin_object();
  for (const auto& [name, text] : sources.files) {
    const fs::path copy = scratch.path() / Id::of(name).hex();
    write_file(copy, text);
    overlay.field((installation.compiler_sources() / "internal" / name).native(), copy.native());
  }
  write_file(scratch.path() / "overlay.json", overlay.end_object().end_object().text());
  write_file(scratch.path() / "go.mod", "module probe\n");
  const Captured result = capture(build_command(installation, scratch.path()));
  if (result.status != 0) {
    throw Error(caught_signal() != 0
                    ? "interrupted"
                    : "its instrumented compiler does not build:\n" + std::string(trimmed(result.errors)));
  }
  if (!contains(MappedFile(scratch.path() / "compile").bytes(), "IRLOG_PROBE_FOLDER"))
    throw Error("go build ignored the overlay");
  publish(probe.rules_file(), encode(sources.rulebook));
  fs::rename(scratch.path() / "compile", probe.program());
}

}  // namespace

Probe Probe::obtain(const Session& session, const Installation& installation, const fs::path& home) {
  // Instrumenting takes too long to do each time, so a note says which probe this irlog made of it.
  const bool report_failures =
      Trial::current() ||
      std::ranges::any_of(session.selection().watched, [](const std::string& name) { return name != prove; });
  const fs::path note =
      home /
      ("probe-for-" +
       Id::of(fmt::format("{} {} {}", stamp_of(own_program()), installation.goarch, report_failures)).hex());
  if (const auto name = try_read_file(note); name && present({home / *name})) return {home / *name};

  try {
    const Instrumented sources =
        instrument(installation.compiler_sources() / "internal", installation.goarch, report_failures);
    Id content = Id::of(encode(sources.rulebook));
    for (const auto& [name, text] : sources.files) content += Id::of(name + text);
    Probe probe{home / ("probe-" + content.hex())};
    fs::create_directories(probe.folder);
    const Lock preparing = begin_preparing(session);
    const Lock lock(probe.folder, Lock::Mode::exclusive);
    if (!present(probe)) {
      session.report(
          Report::Kind::message,
          fmt::format("Building the probe for {} on {}{}. This is needed once, and takes up to a minute.",
                      installation.version, installation.goarch,
                      report_failures ? ", for --why and bisect" : ""));
      build(installation, sources, probe);
    }
    publish(note, probe.folder.filename().native());
    return probe;
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot record {} in {}: {}", installation.version, installation.root.native(),
                            cause.what()),
                cause.hint().empty() ? "irlog is tested with Go 1.19, 1.22 and 1.26" : cause.hint());
  }
}

Rulebook Probe::rulebook() const { return decode_rulebook(read_file(rules_file())); }

}  // namespace irlog::go
