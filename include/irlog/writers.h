#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "irlog/dialect.h"
#include "irlog/recorder.h"
#include "irlog/store.h"

namespace irlog {

/// Writes the recordings of one compilation unit to a file that stands alone, and that any number
/// of runs can take in later.
class UnitWriter {
 public:
  /// The file is begun in `folder`, and appears only in `finish`. The rulebook and the dialect must
  /// outlive the writer.
  UnitWriter(const std::filesystem::path& folder, std::string module, Toolchain toolchain,
             const Rulebook& rulebook, const Dialect& dialect);
  ~UnitWriter();

  /// Says that the recordings hold every attempt of this rule.
  void watch(RuleId rule);
  void add(const Recording& recording, bool finished);
  void add_fact(Fact fact);
  void set_sizes(std::vector<PassSize> sizes);
  /// `name` is as the recordings' scopes have it.
  void add_source(const std::string& name, const std::optional<std::string>& text);
  /// `path` must be on the file system of `folder`.
  void finish(const std::filesystem::path& path);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Adds a run to a store. Nothing is visible, and nothing earlier is at risk, before `finish`.
class RunWriter {
 public:
  explicit RunWriter(const Store& store);
  ~RunWriter();

  /// Throws if `name` cannot be a run's, or if the store has a run of that name.
  static void check_name(const std::optional<Store>& store, std::string_view name);

  /// Takes in a file that a `UnitWriter` made, apart from what the store has already.
  void add(const std::filesystem::path& unit);
  /// Fills in the toolchain, the counts of functions and commits and, if it is empty, the name.
  RunInfo finish(RunInfo info);
  /// How much the store grew.
  [[nodiscard]] std::uint64_t bytes_written() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace irlog
