#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>
#include <vector>

#include "irlog/error.h"
#include "model/text.h"

namespace irlog {

using Lines = std::vector<std::string>;

/// The message and hint of the error that `action` throws, or nothing.
template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what() + ("\n" + error.hint());
  }
  return {};
}

}  // namespace irlog
