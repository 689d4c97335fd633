#pragma once

#include <string>
#include <vector>

#include "system/files.h"

namespace irlog::ghc {

/// Whether this cabal command builds the project.
[[nodiscard]] bool cabal_builds(const std::vector<std::string>& words);

/// Hides cabal's notes that the project's components are up to date, so that it asks GHC about each
/// one that it wants. GHC then knows every module, and compiles only those that it has to.
///
/// The notes that cabal has not written anew come back when this object ends.
class ForgottenBuilds {
 public:
  explicit ForgottenBuilds(const std::vector<std::string>& words);
  ForgottenBuilds(const ForgottenBuilds&) = delete;
  ForgottenBuilds& operator=(const ForgottenBuilds&) = delete;
  ~ForgottenBuilds();

 private:
  std::vector<fs::path> notes_;
};

}  // namespace irlog::ghc
