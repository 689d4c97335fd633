#include "ingest/trace/rule_table.h"

#include "ingest/trace/spelling.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::trace_format {
namespace {

Rule read_rule(const Field& field) {
  Rule rule{.file = std::string(base_name(field["file"].text())),
            .first_line = field["line"].count(),
            .text = field["text"].string(),
            .set = field["set"].string()};
  rule.last_line = field["last_line"].count(rule.first_line);
  rule.label = rule.file.empty() ? field.at("name").text() : field["name"].text();
  const Field identity = field["identity"];
  rule.identity = identity ? identity.string() : RuleTable::usual_identity(rule);
  return rule;
}

std::string name_and_identity(const Rule& rule) { return rule.name() + '\0' + rule.identity; }

}  // namespace

RuleTable::RuleTable(Rulebook listed) : listed_(true), rulebook_(std::move(listed)) {
  for (const Rule& rule : rulebook_.rules()) add(rule);
}

RuleTable RuleTable::read(const Field& event) {
  Table<RuleId, Rule> rules;
  for (const Field& rule : event.at("rules").items()) rules.push_back(read_rule(rule));
  std::vector<OpInfo> ops;
  for (const Field& op : event["ops"].items()) ops.push_back({op.at("name").string(), op["traits"].string()});
  return RuleTable({std::move(rules), std::move(ops)});
}

std::string RuleTable::usual_identity(const Rule& rule) {
  return rule.text.empty() ? rule.name() : squeezed(rule.text);
}

const Rulebook& RuleTable::rulebook() {
  if (rulebook_.rules().size() < rules_.size()) rulebook_ = {rules_, {}};
  return rulebook_;
}

RuleId RuleTable::named(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? RuleId::none : found->second;
}

RuleId RuleTable::add(Rule rule) {
  const RuleId id = twins_.add(identities_[rule.identity]++);
  by_name_.try_emplace(rule.name(), id);
  by_name_and_identity_.try_emplace(name_and_identity(rule), id);
  rules_.push_back(std::move(rule));
  return id;
}

RuleId RuleTable::find(const Field& reference) {
  if (listed_ && reference.type() == Field::Type::integer)
    return static_cast<RuleId>(reference.index(rules_.size()));
  Rule rule;
  if (reference.type() == Field::Type::object) {
    rule = read_rule(reference);
    const auto found = by_name_and_identity_.find(name_and_identity(rule));
    if (found != by_name_and_identity_.end()) return found->second;
  } else {
    rule.label = rule.identity = reference.text();
    if (rule.label.empty()) throw reference.fault("a rule's name cannot be empty");
    if (const RuleId id = named(rule.label); id != RuleId::none) return id;
  }
  if (!listed_) return add(std::move(rule));
  std::vector<std::string> names;
  for (const Rule& known : rules_) names.push_back(known.name());
  throw reference.fault("the 'rules' event has no such rule as '" + rule.name() + '\'',
                        did_you_mean(rule.name(), names));
}

Recorder::Step RuleTable::author(const Field& object, Symbol pass, Symbols& symbols) {
  const Field rule = object["rule"];
  const Field step = object["step"];
  const Field author = object["author"];
  if ((rule && (step || author)) || (step && author))
    throw(step ? step : author).fault("give only one of rule, step and author");
  if (rule) {
    const RuleId id = find(rule);
    return {.author = {AuthorKind::rule, symbols.intern(rules_[id].identity)}, .twin = twins_[id]};
  }
  if (step) return {{AuthorKind::step, symbols.intern(step.text())}};
  if (!author) return {{AuthorKind::pass, pass}};
  return {.author = {read_word(author.at("kind"), AuthorKind{}), symbols.intern(author.at("name").text())},
          .twin = author["twin"].count()};
}

}  // namespace irlog::trace_format
