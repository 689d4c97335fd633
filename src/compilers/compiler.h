#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/finding.h"
#include "compilers/session.h"
#include "ingest/format.h"
#include "irlog/dialect.h"
#include "system/process.h"

namespace irlog {

struct Cure;
struct Experiment;

/// All that the rest of irlog knows of one compiler.
struct Compiler {
  std::string_view name;
  /// The commands that it records, for messages.
  std::string_view commands;
  /// Changes the user's build, or its environment, so that this compiler's hooks get in.
  void (*intercept)(const Session& session, Invocation& build);
  /// Runs the hook of this name and returns its exit status, or nothing if it is not this compiler's.
  std::optional<int> (*serve)(const Session& session, const std::string& hook,
                              std::vector<std::string> arguments);
  /// Looks at the installations on the PATH, without building anything. Never empty.
  std::vector<Finding> (*examine)();
  /// What cures the program, the last step first; nothing if there is no cure. Null if its steps cannot be
  /// switched off.
  std::vector<Cure> (*bisect)(const Experiment& experiment) = nullptr;
};

[[nodiscard]] std::span<const Compiler> compilers();

/// All that `irlog import` reads, in the order in which to try them.
[[nodiscard]] std::span<const Format> formats();

/// If `words` begins with a hook's link, runs that hook and returns its exit status.
[[nodiscard]] std::optional<int> serve_hook(const std::vector<std::string>& words);

}  // namespace irlog
