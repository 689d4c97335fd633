#pragma once

#include <string>
#include <utility>
#include <vector>

#include "system/files.h"

namespace irlog::git {

/// Keys and values of git's configuration, in order.
using Settings = std::vector<std::pair<std::string, std::string>>;

/// Where a remote is and how the user's git would reach it. Only `shown` and `prefix` are free of secrets.
struct Address {
  enum class Use : std::uint8_t { fetch, push };

  /// What `settings` call the remote.
  static constexpr const char* alias = "irlog-remote";

  /// `typed` is a path, a URL, or the name of a remote of the repository around the working directory.
  /// `elsewhere` is the repository from which it will be reached.
  [[nodiscard]] static Address resolve(const std::string& typed, Use use, const fs::path& elsewhere);

  std::string shown;
  std::string prefix;  ///< what its runs are named after
  Settings settings;   ///< those that hold here, but would not in `elsewhere`
  fs::path folder;     ///< where a relative path begins; empty for the working directory
};

}  // namespace irlog::git
