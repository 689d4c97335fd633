#pragma once

#include <cstdint>
#include <functional>

#include "history/scope.h"

namespace irlog::view {

/// Serves the runs of `scope` on 127.0.0.1 until the process ends. With port 0 the system picks one.
/// Calls `listening` with the port once requests can be made. Throws if the port cannot be had.
void serve(QueryScope& scope, std::uint16_t port, const std::function<void(int)>& listening);

}  // namespace irlog::view
