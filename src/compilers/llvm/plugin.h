#pragma once

#include <string>
#include <vector>

#include "compilers/llvm/command_line.h"
#include "compilers/session.h"

namespace irlog::llvm {

/// The pass plugin for one clang or opt.
struct Plugin {
  /// Builds it into the cache if need be. If it cannot be had, tells the user why, once.
  [[nodiscard]] static Plugin obtain(const Session& session, const CommandLine& command);

  /// The option that loads it.
  [[nodiscard]] std::string option(Tool tool) const;

  std::string version;  ///< LLVM's; empty if the program only has the name of one of its tools
  fs::path file;        ///< empty if there is none
  fs::path libraries;   ///< see `Installation`
};

/// What builds the plugin, or nothing.
[[nodiscard]] fs::path plugin_compiler(const fs::path& program);

}  // namespace irlog::llvm
