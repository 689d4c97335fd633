#pragma once

#include <string>
#include <vector>

#include "system/files.h"

namespace irlog::ocaml {

/// What one `ocamlopt` command does.
struct CommandLine {
  /// An implementation that it compiles.
  struct Source {
    std::string file;
    fs::path prefix;  ///< its outputs, without their extensions
  };

  std::vector<Source> sources;
  std::vector<fs::path> objects;   ///< the `.cmx` files that it links
  std::vector<std::string> flags;  ///< those that bear on how a source is compiled, and print nothing
  bool has_interfaces = false;

  [[nodiscard]] static CommandLine parse(const std::vector<std::string>& arguments);
};

}  // namespace irlog::ocaml
