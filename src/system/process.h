#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "system/files.h"

namespace irlog {

/// Empty if it is not set.
[[nodiscard]] std::string environment(const char* name);

/// The program that a shell would run for `name` with this search path.
[[nodiscard]] std::optional<fs::path> find_program(const std::string& name, std::string_view path);

/// This program's own file.
[[nodiscard]] fs::path own_program();

struct Invocation {
  std::vector<std::string> words;
  /// Changes to this process's environment; nothing unsets a variable.
  std::map<std::string, std::optional<std::string>> environment = {};
  fs::path folder = {};  ///< where to run it, if not here
};

/// From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT do not end this process. They are passed on to
/// the running `Child`, whose end this process then sees and can tidy up after.
void outlast_signals();
/// The last of those signals that came, or 0.
[[nodiscard]] int caught_signal();

/// A child process. Only one runs at a time.
class Child {
 public:
  struct Options {
    int output = -1;         ///< a descriptor for its standard output, if not ours
    int errors = -1;         ///< likewise for standard error
    bool own_group = false;  ///< signals then reach all that it starts
  };

  /// Throws if the program cannot be started.
  Child(const Invocation& invocation, const Options& options);
  explicit Child(const Invocation& invocation) : Child(invocation, Options()) {}

  /// Its exit status as a shell reports it: 128 and the signal, if one ended it.
  int wait();
  /// Nothing if it still runs after `limit`, or when a signal comes.
  std::optional<int> wait_for(std::chrono::milliseconds limit);
  void send(int signal) const;

 private:
  std::optional<int> reap(int flags);

  pid_t pid_ = 0;
  pid_t target_ = 0;
};

struct Captured {
  int status = 0;
  std::string output;
  std::string errors;
};
[[nodiscard]] Captured capture(const Invocation& invocation);

/// Becomes the program. Returns only by throwing.
[[noreturn]] void become(const Invocation& invocation);

}  // namespace irlog
