#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "ingest/format.h"
#include "ingest/trace/edited_function.h"
#include "ingest/trace/exact_function.h"
#include "irlog/snapshot.h"
#include "irlog/writers.h"

namespace irlog::trace_format {

/// Reads the events of one module, and writes its unit.
///
/// Where the rules are listed, each function is written as it ends. Otherwise all wait for the last rule.
class ModuleReader {
 public:
  /// `unit` has the module's name, its toolchain, and what else its `module` event said.
  ModuleReader(Unit unit, Line& line, RuleTable& rules, Imported& result, DialectOf dialect_of);

  /// Whether a function has been named.
  [[nodiscard]] bool begun() const { return !current_.empty() || !ordinals_.empty() || matcher_; }

  // One for each kind of event.
  void commit(const Field& event);
  void pass(const Field& event);
  void decision(const Field& event);
  void end(const Field& event);
  void snapshot(const Field& event);
  void history(const Field& event);
  void attachments(const Field& event);

  /// `whole` says whether the functions that are still open count as finished.
  void finish(const std::map<std::string, std::optional<std::string>>& sources, bool whole);

 private:
  /// The event's `func`, or else the last that was given.
  const std::string& function_name(const Field& event);
  [[nodiscard]] EditedFunction& open_function(const Field& place, const std::string& name);
  void refuse_mixing(const Field& place, const std::string& name, bool snapshots) const;
  void close_edited(EditedFunction& function, bool finished);
  void close_exact(bool finished);
  void keep(std::optional<Recording> recording, bool finished);
  UnitWriter& writer();

  Unit unit_;
  Context context_;
  Imported& result_;
  const Dialect& dialect_;
  std::string current_;
  std::map<std::string, EditedFunction, std::less<>> edited_;
  std::optional<ExactFunction> exact_;
  std::optional<SnapshotMatcher> matcher_;
  std::map<std::string, std::set<std::uint32_t>> ordinals_;  // of the functions that are not snapshots
  std::vector<std::pair<Recording, bool>> waiting_;
  std::optional<UnitWriter> writer_;
};

}  // namespace irlog::trace_format
