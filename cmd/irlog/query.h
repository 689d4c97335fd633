#pragma once

#include <functional>
#include <memory>
#include <string>

#include "command.h"
#include "history/scope.h"
#include "render/output.h"

namespace irlog {

/// What every command that reads the store works with.
struct Query {
  QueryScope scope;
  Output out;

  /// Parses a value's name, and takes its `:FUNC` as the function.
  [[nodiscard]] ValueFinder value(const std::string& text);
  /// Throws if the value was never found, and otherwise tells of others of its name.
  static void conclude(const ValueFinder& finder);
};

/// Which of `--run` and `--func` a command takes.
enum class Takes : std::uint8_t { store, functions };

/// Whether a command has the options that shape results.
enum class Prints : std::uint8_t { results, nothing };

/// The options that shape results.
struct OutputOptions {
  std::string colour = "auto";
  bool json = false;
  bool no_colour = false;
  bool no_pager = false;

  void add_to(const Command& command);
  [[nodiscard]] Output open() const;
};

/// The one that `--store` named, or else the usual one.
[[nodiscard]] Store open_store(const std::string& named);

void add_store_option(const Command& command, std::string& store);

/// Gives `command` the options of all that read the store, and makes `action` its action.
void define_query(const Command& command, Takes takes, std::function<int(Query&)> action,
                  Prints prints = Prints::results);

}  // namespace irlog
