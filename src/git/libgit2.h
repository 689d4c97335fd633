#pragma once

#include <git2.h>

#include <memory>
#include <string>

#include "irlog/error.h"

namespace irlog::git {

/// Call it before any function of libgit2.
inline void start_libgit2() {
  static const int started = git_libgit2_init();
  if (started < 0) throw Error("libgit2 cannot start");
}

/// Throws libgit2's last error if `result` says that there was one.
inline void check(int result) {
  if (result >= 0) return;
  const git_error* error = git_error_last();
  throw Error(error != nullptr ? error->message : "libgit2 failed with code " + std::to_string(result));
}

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

/// Calls a function of libgit2 that puts a new object into its first argument.
template <typename Object, typename Make, typename... Arguments>
[[nodiscard]] Owned<Object> make(void (*free)(Object*), Make function, Arguments... arguments) {
  Object* object = nullptr;
  check(function(&object, arguments...));
  return {object, free};
}

}  // namespace irlog::git
