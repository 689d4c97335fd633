#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compilers/go/build_cache.h"
#include "compilers/go/command_line.h"
#include "compilers/go/installation.h"
#include "compilers/go/plan.h"
#include "compilers/trial.h"

namespace irlog::go {

/// The recording of one `go` command.
///
/// The probe has the stock compiler's id, which keeps the outputs identical but means that Go cannot
/// tell the two apart. So the command gets a private `GOCACHE`, and recordings are kept beside it
/// under their action's id. Whatever Go skips and irlog has no recording of is compiled afterwards,
/// by a rehearsal: the same build, with its results thrown away.
class Build {
 public:
  /// `go` is the program, with the environment that it would have without irlog. Builds the probe if
  /// need be. `tool_hook` is the link that serves `run_tool`.
  Build(const Session& session, Invocation go, CommandLine command, Installation installation,
        fs::path tool_hook);

  /// Runs the user's command and returns its exit status.
  int run();
  /// Records without running it, for a command that runs anyway.
  void rehearse_all();

  /// Whether every package compiled, though the program or test that was run may have failed.
  [[nodiscard]] bool compiled_all() const { return compiled_all_; }

 private:
  [[nodiscard]] Invocation go_with(const std::vector<std::string>& words) const;
  [[nodiscard]] Invocation recorded(const std::string& verb, const fs::path& graph);
  void choose_packages();
  void choose_rules();
  void seed_cache();
  /// Compiles each wanted package anew, and leaves nothing of it that a later build would take.
  int run_trial(const fs::path& graph);
  void rehearse(const std::vector<std::string>& flags);
  void link_archives(const std::vector<Action>& actions, const std::vector<Action>& hidden);
  [[nodiscard]] bool recorded_here(const Action& action) const;
  /// Records those of `wanted` that Go skipped, and gives each the id under which it was recorded.
  void catch_up(const std::vector<Action>& actions, std::vector<Action>& wanted);
  void account_for(const fs::path& graph);

  const Session& session_;
  Invocation go_;
  CommandLine command_;
  Installation installation_;
  fs::path tool_hook_;
  fs::path home_;
  std::optional<Trial> trial_;
  fs::path work_;  // `home_`, or for a trial a folder that goes with the search
  BuildCache cache_;
  ScratchFolder scratch_;
  Plan plan_;
  bool compiled_all_ = false;
};

}  // namespace irlog::go
