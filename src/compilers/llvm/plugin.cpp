#include "compilers/llvm/plugin.h"

#include <set>

#include "compilers/cache.h"
#include "compilers/divert.h"
#include "compilers/llvm/installation.h"
#include "compilers/llvm/probe/records.h"
#include "compilers/preparation.h"
#include "model/text.h"
#include "system/bytes.h"
#include "system/embedded.h"

namespace irlog {
std::vector<EmbeddedFile> llvm_probe_sources();
}

namespace irlog::llvm {
namespace {

/// People who work on LLVM link it often, and change these seldom.
Id content_of(const Installation& installation) {
  std::set<std::string> stamps;
  for (const fs::path& folder : installation.headers) {
    for (const char* part : {"ADT", "Analysis", "Config", "IR", "Passes", "Support"}) {
      std::error_code absent;
      for (const fs::directory_entry& entry : fs::directory_iterator(folder / "llvm" / part, absent))
        stamps.insert(stamp_of(entry.path()));
    }
  }
  Id content;
  for (const std::string& stamp : stamps) content += Id::of(stamp);
  for (const EmbeddedFile& source : llvm_probe_sources()) content += Id::of(source.bytes);
  return content;
}

std::string first_error(const Captured& result) {
  const std::vector<std::string_view> lines = lines_of(result.errors);
  for (const std::string_view line : lines) {
    if (contains(line, "error")) return std::string(line);
  }
  return lines.empty() ? "it gave no reason" : std::string(lines.front());
}

void build(const Installation& installation, const fs::path& file) {
  const fs::path compiler = plugin_compiler(installation.program);
  if (compiler.empty()) throw Error("there is no C++ compiler to build its plugin with", "install g++");
  const ScratchFolder scratch(file.parent_path());
  for (const EmbeddedFile& source : llvm_probe_sources())
    write_file(scratch.path() / source.name, source.bytes);
  // LLVM unloads a plugin while values still have handles into it.
  Invocation command =
      undiverted({compiler, "-std=c++17", "-O2", "-DNDEBUG", "-w", "-fPIC", "-shared", "-fno-rtti",
                  "-fno-exceptions", "-fvisibility-inlines-hidden", "-Wl,-z,nodelete",
                  scratch.path() / "plugin.cpp", "-o", scratch.path() / "plugin.so"});
  for (const fs::path& folder : installation.headers) command.words.push_back("-I" + folder.native());
  const Captured result = capture(command);
  if (result.status != 0)
    throw Error("its plugin does not build: " + first_error(result), "irlog is tested with LLVM 14 and 19");
  fs::rename(scratch.path() / "plugin.so", file);
}

/// The user's build must not be the one to find that it does not.
void require_loading(const Plugin& plugin, const CommandLine& command) {
  const ScratchFolder folder;
  Invocation trial =
      command.tool == Tool::clang
          ? undiverted({command.words.front(), "-S", "-emit-llvm", "-xc", "/dev/null", "-o", "-"})
          : undiverted({command.words.front(), "-passes=verify", "-disable-output", "/dev/null"});
  trial.words.push_back(plugin.option(command.tool));
  trial.environment[probe::folder_variable] = folder.path();
  const Captured result = capture(trial);
  if (result.status != 0 || fs::is_empty(folder.path())) {
    throw Error("it does not load plugins: " + first_error(result),
                "build LLVM with LLVM_ENABLE_PLUGINS, and with the C++ library that 'c++' uses");
  }
}

Plugin make(const Session& session, const CommandLine& command, const fs::path& home) {
  const Installation installation(command.words.front());
  Plugin plugin{installation.version, {}, installation.libraries};
  if (plugin.version.empty()) return plugin;
  try {
    if (installation.headers.empty()) throw Error("its headers are missing", installation.advice());
    plugin.file = home / ("plugin-" + content_of(installation).hex() + ".so");
    if (!refresh(plugin.file)) {
      session.report(Report::Kind::message, "Building the plugin for LLVM " + plugin.version +
                                                ". This is needed once, and takes up to a minute.");
      build(installation, plugin.file);
    }
    require_loading(plugin, command);
  } catch (const Error& cause) {
    if (caught_signal() != 0) throw Error("stopped while the plugin for LLVM was being built");
    plugin.file.clear();
    session.report(Report::Kind::message, "Recording " + installation.program.native() +
                                              " through -print-changed, which is slower, names "
                                              "no folds and infers lineage, because " +
                                              cause.what() + "\nhint: " + cause.hint());
  }
  return plugin;
}

std::optional<Plugin> recall(const fs::path& note) {
  const auto bytes = try_read_file(note);
  if (!bytes) return std::nullopt;
  ByteReader in(*bytes);
  Plugin plugin{std::string(in.text()), in.text(), in.text()};
  if (!plugin.file.empty() && !refresh(plugin.file)) return std::nullopt;
  return plugin;
}

}  // namespace

Plugin Plugin::obtain(const Session& session, const CommandLine& command) {
  const fs::path home = cache_folder() / "llvm";
  const std::string note =
      "plugin-for-" + Id::of(stamp_of(own_program()) + stamp_of(fs::canonical(command.words.front()))).hex();
  const auto known = [&] {
    const auto lasting = recall(home / note);
    return lasting ? lasting : recall(session.folder() / note);
  };
  if (auto plugin = known()) return *plugin;
  fs::create_directories(home);
  const Lock preparing = begin_preparing(session);
  const Lock lock(home, Lock::Mode::exclusive);
  if (auto plugin = known()) return *plugin;
  Plugin plugin = make(session, command, home);
  ByteWriter out;
  for (const std::string& text : {plugin.version, plugin.file.native(), plugin.libraries.native()})
    out.text(text);
  // What is missing now may be installed before the next recording.
  const fs::path folder = plugin.file.empty() ? session.folder() : home;
  PendingFile file(folder);
  file.write(out.bytes());
  file.publish(folder / note, true);
  return plugin;
}

std::string Plugin::option(Tool tool) const {
  return (tool == Tool::clang ? "-fpass-plugin=" : "-load-pass-plugin=") + file.native();
}

fs::path plugin_compiler(const fs::path& program) {
  // The clang that is being recorded comes last: it may be the one that miscompiles.
  if (const auto found = find_program("c++", environment("PATH"))) return *found;
  return find_program("clang++", program.parent_path().native()).value_or("");
}

}  // namespace irlog::llvm
