#pragma once

#include "compilers/session.h"

namespace irlog {

/// Hold this while building a probe. That time is irlog's, so it does not count towards `--timeout`.
[[nodiscard]] inline Lock begin_preparing(const Session& session) {
  return {session.hooks_folder(), Lock::Mode::shared};
}

[[nodiscard]] inline bool is_preparing(const Session& session) {
  return !Lock::attempt(session.hooks_folder(), Lock::Mode::exclusive);
}

}  // namespace irlog
