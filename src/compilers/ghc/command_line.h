#pragma once

#include <string>
#include <vector>

namespace irlog::ghc {

/// What GHC's arguments ask for.
struct CommandLine {
  std::vector<std::string> arguments;

  /// Whether it may turn Haskell into code, other than that of cabal's own `Setup.hs`.
  [[nodiscard]] bool compiles() const;
  /// Whether the user wants to see output that recording takes or alters.
  [[nodiscard]] bool asks_for_our_dumps() const;
  /// Without the flags that print dumps, or that choose their form or place.
  [[nodiscard]] std::vector<std::string> without_dumps() const;
  [[nodiscard]] bool has(std::string_view flag) const;
  /// The word after the last such flag, or nothing.
  [[nodiscard]] std::string value_of(std::string_view flag) const;
  /// The flag that tells GHC where its libraries are, if there is one.
  [[nodiscard]] std::vector<std::string> library_flags() const;
};

/// Whether a unit is one that cabal builds into its store, as against a part of the project.
[[nodiscard]] bool is_dependency(std::string_view unit);

}  // namespace irlog::ghc
