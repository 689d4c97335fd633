#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace irlog::go {

/// The arguments of a `go` command, taken apart as far as irlog needs.
struct CommandLine {
  std::string folder;  ///< from `-C`
  std::string verb;
  /// All after the verb, less the flags below, which irlog sets itself.
  std::vector<std::string> rest;
  std::optional<std::string> toolexec;
  std::string action_graph;

  std::vector<std::string> packages;
  std::vector<std::string> load_flags;     ///< those that decide what is compiled, and how
  std::vector<std::string> variant_flags;  ///< likewise, but which `go list` may not take
  std::string overlay;
  bool dry_run = false;
  bool other_compiler = false;

  [[nodiscard]] static CommandLine parse(const std::vector<std::string>& arguments);

  /// Takes from `GOFLAGS` what the command line did not set.
  void add_defaults(std::string_view goflags);

  /// Whether the command compiles with the compiler that irlog records.
  [[nodiscard]] bool compiles() const;
};

/// Splits `GOFLAGS` or a `-toolexec` value as `go` does: at spaces, with quotes around whole words.
[[nodiscard]] std::vector<std::string> split_quoted(std::string_view text);
[[nodiscard]] std::string quote(const std::string& word);

}  // namespace irlog::go
