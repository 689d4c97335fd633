#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "system/files.h"

namespace irlog {

/// What the user asked `record` for.
struct Selection {
  std::vector<std::string> functions;  ///< with none, all
  std::vector<std::string> modules;    ///< patterns, beyond the modules that the build names
  std::vector<std::string> watched;    ///< rules whose attempts to record

  [[nodiscard]] bool wants_function(std::string_view name) const;
};

/// What a hook tells `record`. The `text` of each kind is:
struct Report {
  enum class Kind : std::uint8_t {
    began,     ///< a name for some work; if it never ends, the run has a gap
    ended,     ///< that name
    recorded,  ///< the path of a unit file that this build made
    reused,    ///< likewise, that an earlier one made
    unseen,    ///< a module that should be in the run but was not compiled
    gap,       ///< why the run is not complete
    message,   ///< for the user to read now
    refusal,   ///< an error that kept a build from being recorded
    built,     ///< nothing; the command was one build, which compiled all it meant to
  };

  Kind kind;
  std::string text;
};

/// The folder through which `record` talks to its hooks, the processes that stand in for a build's
/// tools. Each hook is this same program, run through a link in the folder.
class Session {
 public:
  /// Sets up an empty folder.
  Session(fs::path folder, Selection selection);
  /// Joins the session that a hook's link lies in.
  explicit Session(const fs::path& link);

  [[nodiscard]] static bool is_hook(const fs::path& program);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] const Selection& selection() const { return selection_; }

  /// A folder for the search path, with the hooks that take the names of tools.
  [[nodiscard]] fs::path hooks_folder() const { return folder_ / "hooks"; }
  /// Makes the link if need be.
  fs::path hook(const std::string& name) const;  // NOLINT(modernize-use-nodiscard)
  /// `$PATH` as it would be without irlog.
  [[nodiscard]] std::string plain_search_path() const;

  /// Hooks hold a shared lock on this while they work, so that `record` can wait for them.
  [[nodiscard]] fs::path lock_file() const { return folder_ / "selection"; }

  /// Any number of hooks may report at once.
  void report(Report::Kind kind, std::string_view text = {}) const;
  /// What was reported since the last call.
  [[nodiscard]] std::vector<Report> collect();

 private:
  fs::path folder_;
  Selection selection_;
  Descriptor journal_;
  std::string unread_;
};

}  // namespace irlog
