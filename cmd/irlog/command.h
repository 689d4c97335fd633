#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "irlog/error.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace irlog {

/// The command line is wrong in itself, whatever the store holds. The exit status is 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// One command's options and action. It keeps CLI11, which is slow to compile, in one file.
class Command {
 public:
  using Action = std::function<int()>;

  /// Defines the commands, parses `words`, runs the action, and returns the exit status.
  static int run(std::vector<std::string> words, const std::function<void(Command)>& define);

  [[nodiscard]] Command subcommand(const std::string& name, const std::string& description) const;

  void flag(const std::string& names, bool& target, const std::string& help) const;
  /// With `names` such as `REV`, a positional argument.
  void option(const std::string& names, const std::string& placeholder, std::string& target,
              const std::string& help) const;
  void option(const std::string& names, const std::string& placeholder, std::optional<std::uint32_t>& target,
              const std::string& help) const;
  void option(const std::string& names, const std::string& placeholder, std::optional<double>& target,
              const std::string& help) const;
  /// It may be given many times.
  void option(const std::string& names, const std::string& placeholder, std::vector<std::string>& target,
              const std::string& help) const;
  void examples(const std::string& text) const;

  void action(Action action) const;

 private:
  Command(CLI::App& app, Action& chosen) : app_(&app), chosen_(&chosen) {}

  CLI::App* app_;
  Action* chosen_;
};

void define_record(Command program, std::vector<std::string> build);
void define_runs(Command program);
void define_ls(Command program);
void define_passes(Command program);
void define_log(Command program);
void define_blame(Command program);
void define_diff(Command program);
void define_show(Command program);
void define_cat(Command program);
void define_why(Command program);
void define_stats(Command program);
void define_view(Command program);
void define_html(Command program);
void define_fsck(Command program);
void define_import(Command program);
void define_export(Command program);
void define_inlining(Command program);
void define_git(Command program);
void define_push(Command program);
void define_fetch(Command program);
void define_doctor(Command program);
void define_costs(Command program);
void define_compare(Command program);
void define_bisect(Command program, std::vector<std::string> build);
void define_sql(Command program);

void define_stats_size(Command stats);
void define_stats_stg(Command stats);
void define_stats_regalloc(Command stats);

}  // namespace irlog
