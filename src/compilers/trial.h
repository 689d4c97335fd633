#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/files.h"

namespace irlog {

/// The folder through which `bisect` and the hooks of its builds talk. It lasts for the whole search.
class Trial {
 public:
  /// Names the folder in a build's environment.
  static constexpr const char* variable = "IRLOG_TRIAL";

  explicit Trial(fs::path folder) : folder_(std::move(folder)) {}
  /// Nothing unless this process is part of a build that `bisect` runs.
  [[nodiscard]] static std::optional<Trial> current();

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  /// What to switch off in this build, each in its compiler's own spelling. With none, the build is recorded.
  [[nodiscard]] std::vector<std::string> switches() const { return lines("switches"); }
  void set_switches(const std::vector<std::string>& switches) const;

  /// Lists that any number of hooks may add to at once.
  void add_line(const std::string& list, std::string_view line) const;
  [[nodiscard]] std::vector<std::string> lines(const std::string& list) const;

  /// For a hook, before the build writes this file: keeps it as it is now, or notes that there is none.
  void protect(const fs::path& output) const;
  /// Removes those files, so that no build tool finds them up to date.
  void clear_outputs() const;
  /// Puts them back as they first were, with their times.
  void restore_outputs() const;

 private:
  [[nodiscard]] fs::path copy_of(const fs::path& output) const;

  fs::path folder_;
};

}  // namespace irlog
