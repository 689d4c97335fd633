#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compilers/session.h"
#include "irlog/store.h"

namespace irlog {

struct RecordOptions {
  fs::path store;  ///< made if there is something to put in it
  std::string name;
  Selection selection;
  std::optional<std::chrono::duration<double>> timeout;
  std::vector<std::string> command;
  /// For `bisect`: the folder of a `Trial`. All that the build prints then goes to standard error.
  fs::path trial;
};

struct Progress {
  std::chrono::seconds elapsed{};
  std::size_t units = 0;
  std::string working_on;
};

struct RecordListener {
  std::function<void(const std::string&)> message;
  std::function<void(const std::string&)> refusal;
  /// Several times a second.
  std::function<void(const Progress&)> progress;
};

struct RecordResult {
  int status = 0;  ///< the build's; 124 if it was stopped for its time
  std::optional<RunInfo> run;
  std::uint64_t bytes = 0;
  bool saw_compiler = false;
  std::vector<std::string> gaps;
};

/// Throws for what would keep the run from being stored, which should show before a long build, not after it.
void check_destination(const RecordOptions& options);

/// Runs the user's build, and stores what the compilers' hooks recorded of it as one run.
[[nodiscard]] RecordResult record(const RecordOptions& options, const RecordListener& listener);

}  // namespace irlog
