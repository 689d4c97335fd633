#pragma once

#include "compilers/go/installation.h"
#include "compilers/session.h"
#include "irlog/rules.h"

namespace irlog::go {

/// An instrumented compiler in the cache, with the rules that it was built from.
struct Probe {
  fs::path folder;

  /// Builds it in `home`, the toolchain's part of the cache, unless it is there. Throws if the
  /// toolchain cannot be instrumented.
  [[nodiscard]] static Probe obtain(const Session& session, const Installation& installation,
                                    const fs::path& home);

  /// It has the stock name, by which a user's `-toolexec` may know it.
  [[nodiscard]] fs::path program() const { return folder / "compile"; }
  [[nodiscard]] fs::path rules_file() const { return folder / "rules"; }
  [[nodiscard]] Rulebook rulebook() const;
};

}  // namespace irlog::go
