#pragma once

#include <string_view>

#include "irlog/revision.h"
#include "model/text.h"

namespace irlog {

/// Whether a user's word names a pass, with or without the settings that follow it in brackets.
[[nodiscard]] inline bool names_pass(std::string_view typed, std::string_view pass) {
  return same_name(typed, pass) || same_name(typed, trimmed(pass.substr(0, pass.find('('))));
}

}  // namespace irlog
