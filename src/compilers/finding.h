#pragma once

#include <string>
#include <vector>

namespace irlog {

/// What `irlog doctor` says of one installation of a compiler, or of the lack of any.
struct Finding {
  std::string program;  ///< its path; empty if there is none on the PATH
  std::string version;
  std::vector<std::string> records;  ///< what `record` gets from it, such as `each pass`
  std::vector<std::string> advice;   ///< what to install, and what that would add
};

}  // namespace irlog
