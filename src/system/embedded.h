#pragma once

#include <string_view>

namespace irlog {

/// A file that the build compiled into the program. See cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace irlog
