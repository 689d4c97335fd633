#pragma once

#include <string>

#include "irlog/id.h"
#include "irlog/store.h"
#include "system/process.h"

namespace irlog::go {

/// The toolchain that a `go` command uses here and now, after any switch that `go.mod` asks for.
struct Installation {
  fs::path root;
  fs::path tools;
  fs::path user_cache;
  fs::path module_cache;
  std::string version;
  std::string goos;
  std::string goarch;
  std::string goflags;

  /// `go` is the command, with its environment. Nothing if it cannot say.
  [[nodiscard]] static std::optional<Installation> ask(Invocation go);

  [[nodiscard]] Toolchain toolchain() const { return {"go", version, goos + '/' + goarch}; }
  [[nodiscard]] fs::path compiler_sources() const { return root / "src/cmd/compile"; }

  /// Changes when the compiler or any of its sources does.
  [[nodiscard]] Id fingerprint() const;
};

}  // namespace irlog::go
