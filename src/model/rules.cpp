#include "irlog/rules.h"

#include <algorithm>

#include "irlog/error.h"
#include "irlog/id.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog {
namespace {

struct Place {
  std::string_view file;
  std::optional<std::uint32_t> line;
};

Place place_of(std::string_view name) {
  const std::size_t colon = name.rfind(':');
  if (parse_count(name)) return {{}, parse_count(name)};
  if (colon == std::string_view::npos) return {base_name(name), std::nullopt};
  return {base_name(name.substr(0, colon)), parse_count(name.substr(colon + 1))};
}

}  // namespace

Rulebook::Rulebook(Table<RuleId, Rule> rules, std::vector<OpInfo> ops)
    : rules_(std::move(rules)), ops_(std::move(ops)) {
  const auto by_name = [](const OpInfo& a, const OpInfo& b) { return a.name < b.name; };
  if (!std::ranges::is_sorted(ops_, by_name)) std::ranges::stable_sort(ops_, by_name);
  for (const RuleId rule : rules_.keys()) by_identity_.emplace_back(Id::of(rules_[rule].identity).low, rule);
  std::ranges::sort(by_identity_);
}

const OpInfo* Rulebook::op(std::string_view name) const {
  const auto found =
      std::partition_point(ops_.begin(), ops_.end(), [&](const OpInfo& op) { return op.name < name; });
  return found != ops_.end() && found->name == name ? &*found : nullptr;
}

std::size_t Rulebook::first_with(std::string_view identity) const {
  const std::pair wanted(Id::of(identity).low, RuleId{});
  return std::lower_bound(by_identity_.begin(), by_identity_.end(), wanted) - by_identity_.begin();
}

RuleId Rulebook::find(std::string_view identity, std::uint32_t twin) const {
  const std::size_t at = first_with(identity) + twin;
  const bool found = at < by_identity_.size() && rules_[by_identity_[at].second].identity == identity;
  return found ? by_identity_[at].second : RuleId::none;
}

std::uint32_t Rulebook::twin(RuleId rule) const {
  const std::size_t first = first_with(rules_[rule].identity);
  std::uint32_t twin = 0;
  while (by_identity_[first + twin].second != rule) ++twin;
  return twin;
}

RuleId Rulebook::named(std::string_view name) const {
  const auto [file, line] = place_of(name);
  for (const RuleId id : rules_.keys()) {
    const Rule& rule = rules_[id];
    if (!name.empty() && rule.label == name) return id;
    if (line && rule.first_line <= *line && *line <= rule.last_line && rule.file == file) return id;
  }
  return RuleId::none;
}

RuleId Rulebook::resolve(std::string_view name) const {
  if (const RuleId rule = named(name); rule != RuleId::none) return rule;
  const Place place = place_of(name);
  std::vector<std::string> files;
  std::vector<std::string> labels;
  for (const Rule& rule : rules_) {
    if (!rule.label.empty()) labels.push_back(rule.label);
    if (files.empty() || files.back() != rule.file) files.push_back(rule.file);
  }
  if (!labels.empty()) throw Error("no rule '" + std::string(name) + '\'', did_you_mean(name, labels));
  const std::string message = "no rule at '" + std::string(name) + '\'';
  if (files.empty()) throw Error(message, "this compiler reported no rules");

  // Without a line, what was typed may be part of a rule's text.
  const std::string file = nearest(place.file, files).front();
  std::vector<std::pair<std::uint32_t, const Rule*>> near;
  for (const Rule& rule : rules_) {
    if (!place.line && contains(rule.identity, name)) near.emplace_back(0, &rule);
    if (!place.file.empty() && rule.file != file) continue;
    const std::uint32_t line = place.line.value_or(0);
    near.emplace_back(line < rule.first_line ? rule.first_line - line : line - std::min(line, rule.last_line),
                      &rule);
  }
  std::ranges::stable_sort(near, [](const auto& a, const auto& b) { return a.first < b.first; });
  near.resize(std::min<std::size_t>(near.size(), 4));
  std::ranges::sort(near, [](const auto& a, const auto& b) { return a.second < b.second; });
  std::string hint = "a rule is FILE:LINE; the nearest are";
  for (const auto& [distance, rule] : near) {
    hint += "\n  " + rule->name() + "  " + rule->identity.substr(0, 90) +
            (rule->identity.size() > 90 ? "..." : "");
  }
  throw Error(message, hint);
}

}  // namespace irlog
