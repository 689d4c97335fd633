#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/index.h"

namespace irlog {

struct Rule {
  std::string file;  ///< base name; empty if it is not known
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  std::string text;      ///< as the file has it
  std::string identity;  ///< the text without comments and layout: the same across versions
  std::string set;       ///< the rules of one set are tried together, in the rulebook's order
  std::string label;     ///< its name, where the compiler's rules have names

  /// The label, or else `FILE:LINE` with the first line.
  [[nodiscard]] std::string name() const {
    return label.empty() ? file + ':' + std::to_string(first_line) : label;
  }
};

/// What a dialect needs to know of an op to read the rules that name it.
struct OpInfo {
  std::string name;
  std::string traits;  ///< words that only the dialect interprets
};

/// Every rule that a compiler could have applied to one unit, fired or not.
class Rulebook {
 public:
  Rulebook() = default;
  Rulebook(Table<RuleId, Rule> rules, std::vector<OpInfo> ops);

  [[nodiscard]] const Table<RuleId, Rule>& rules() const { return rules_; }
  [[nodiscard]] const Rule& operator[](RuleId rule) const { return rules_[rule]; }
  /// Sorted by name.
  [[nodiscard]] const std::vector<OpInfo>& ops() const { return ops_; }
  [[nodiscard]] const OpInfo* op(std::string_view name) const;

  /// The rule with this identity, or `none`. Where several have it, `twin` says which.
  [[nodiscard]] RuleId find(std::string_view identity, std::uint32_t twin = 0) const;
  /// How many earlier rules have this one's identity.
  [[nodiscard]] std::uint32_t twin(RuleId rule) const;

  /// The rule that a label names, or `FILE:LINE` with any of its lines, or `none`.
  [[nodiscard]] RuleId named(std::string_view name) const;
  /// Like `named`, but throws an error that lists the nearest rules.
  [[nodiscard]] RuleId resolve(std::string_view name) const;

 private:
  [[nodiscard]] std::size_t first_with(std::string_view identity) const;

  Table<RuleId, Rule> rules_;
  std::vector<OpInfo> ops_;
  std::vector<std::pair<std::uint64_t, RuleId>> by_identity_;  // sorted hashes
};

}  // namespace irlog
