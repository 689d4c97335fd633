#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compilers/go/plan.h"

namespace irlog::go {

/// Finds the source files that positions name, whatever `-trimpath` and `-overlay` made of them.
class Sources {
 public:
  struct File {
    std::string name;  ///< the same wherever the sources and the toolchain lie
    std::optional<std::string> text;
  };

  /// `arguments` are the compiler's.
  Sources(const Plan& plan, const std::vector<std::string>& arguments);

  [[nodiscard]] File find(std::string_view reported) const;

 private:
  [[nodiscard]] fs::path locate(std::string_view reported) const;
  [[nodiscard]] std::string name_of(const fs::path& path) const;

  const Plan& plan_;
  std::map<std::string, fs::path, std::less<>> inputs_;  // by the name that the compiler gives them
  std::map<fs::path, fs::path> overlay_;
};

}  // namespace irlog::go
