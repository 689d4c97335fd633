#pragma once

#include <string>
#include <unordered_map>

#include "ingest/trace/line.h"
#include "irlog/recorder.h"
#include "irlog/rules.h"

namespace irlog::trace_format {

/// The rules that a trace's commits name: those of a `rules` event, or else all that have come up.
class RuleTable {
 public:
  /// A table that gains each rule as it is first named.
  RuleTable() = default;
  /// A table that has these rules and gains none.
  explicit RuleTable(Rulebook listed);
  [[nodiscard]] static RuleTable read(const Field& event);

  [[nodiscard]] bool listed() const { return listed_; }
  /// The rules so far. Only that of a listed table lasts beyond the next call.
  [[nodiscard]] const Rulebook& rulebook();
  /// The first rule of this `Rule::name`, or `none`.
  [[nodiscard]] RuleId named(const std::string& name) const;

  /// Who the keys `rule`, `step` or `author` of `object` name; without any of them, the pass.
  [[nodiscard]] Recorder::Step author(const Field& object, Symbol pass, Symbols& symbols);

  /// What a rule's `identity` is unless the trace says otherwise.
  [[nodiscard]] static std::string usual_identity(const Rule& rule);

 private:
  [[nodiscard]] RuleId find(const Field& reference);
  RuleId add(Rule rule);

  bool listed_ = false;
  Rulebook rulebook_;
  Table<RuleId, Rule> rules_;
  Table<RuleId, std::uint32_t> twins_;
  std::unordered_map<std::string, RuleId> by_name_;
  std::unordered_map<std::string, RuleId> by_name_and_identity_;
  std::unordered_map<std::string, std::uint32_t> identities_;  // how many rules have each
};

}  // namespace irlog::trace_format
