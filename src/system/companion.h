#pragma once

#include <string_view>

#include "irlog/error.h"
#include "system/process.h"

namespace irlog {

/// One of the programs that irlog hands over to, so that its queries do not load their libraries.
/// Throws if it is not beside this one.
[[nodiscard]] inline std::string companion(std::string_view name) {
  const fs::path path = own_program().parent_path() / name;
  if (!fs::exists(path)) throw Error(path.string() + " is missing", "install it beside irlog");
  return path.string();
}

}  // namespace irlog
