#pragma once

#include <exception>

namespace irlog {

/// Writes what ended a program to standard error, with its hint if it has one.
void tell_failure(const std::exception& failure);

}  // namespace irlog
