#include "irlog/function.h"

#include <algorithm>
#include <numeric>

#include "irlog/error.h"
#include "model/text.h"

namespace irlog {

std::string Position::text() const {
  return file.empty() ? "" : std::string(base_name(file)) + ':' + std::to_string(line);
}

Function::Function(const Run& run, const FunctionInfo& info, const Dialect& dialect)
    : run_(run),
      info_(info),
      dialect_(dialect),
      history_(run.history(info)),
      attachments_(run.attachments(info)) {
  if (attachments_.birthplaces.size() != history_.values.size()) {
    throw Error("the attachments of " + info.name + " are another history's",
                "'irlog fsck' checks the whole store");
  }
}

const std::vector<CommitIds>& Function::ids() const {
  if (ids_.empty()) ids_ = commit_ids(history_);
  return ids_;
}

RuleId Function::rule(CommitIndex commit) const {
  const Author& author = history_.commits[commit].author;
  if (author.kind != AuthorKind::rule) return RuleId::none;
  const std::vector<RuleChoice>& choices = attachments_.rule_choices;
  const auto choice = std::partition_point(choices.begin(), choices.end(),
                                           [&](const RuleChoice& c) { return c.commit < commit; });
  if (choice != choices.end() && choice->commit == commit)
    return rulebook().find(history_.text(author.identity), choice->twin);
  if (number(author.identity) >= rules_.size()) rules_.resize(number(author.identity) + 1, RuleId::none);
  RuleId& known = rules_[author.identity];
  if (known == RuleId::none) known = rulebook().find(history_.text(author.identity));
  return known;
}

AuthorInfo Function::author(CommitIndex commit) const {
  if (const RuleId id = rule(commit); id != RuleId::none)
    return {AuthorKind::rule, rulebook()[id].name(), &rulebook()[id]};
  const Author& author = history_.commits[commit].author;
  return {author.kind, std::string(history_.text(author.identity))};
}

std::string Function::text(ValueId value, NodeIndex node) const {
  return node == NodeIndex::none ? "" : dialect_.text(history_, value, node);
}

std::span<const Change> Function::changes(ValueId value) const {
  if (change_ends_.empty()) {
    change_ends_.resize(history_.values.size() + 2);
    for (const Edit& edit : history_.edit_pool) ++change_ends_[number(edit.value) + 2];
    std::partial_sum(change_ends_.begin(), change_ends_.end(), change_ends_.begin());
    changes_.resize(history_.edit_pool.size());
    for (CommitIndex commit = 0; commit <= history_.head(); ++commit) {
      for (const Edit& edit : history_.edits(commit))
        changes_[change_ends_[number(edit.value) + 1]++] = {commit, &edit};
    }
  }
  return {changes_.data() + change_ends_[number(value)], changes_.data() + change_ends_[number(value) + 1]};
}

std::span<const Change> Function::changes(ValueId value, CommitIndex commit) const {
  const auto all = changes(value);
  return {all.begin(),
          std::partition_point(all.begin(), all.end(), [&](const Change& c) { return c.commit <= commit; })};
}

NodeIndex Function::node(ValueId value, CommitIndex commit) const {
  const auto so_far = changes(value, commit);
  return so_far.empty() ? NodeIndex::none : so_far.back().edit->after;
}

Position Function::position(ValueId value, CommitIndex commit) const {
  SiteId site = attachments_.site(value, commit);
  if (site == SiteId::none && history_.values[value].role == Role::instruction && !changes(value).empty()) {
    const ValueId holder = changes(value).front().edit->block;
    if (holder != ValueId::none) site = attachments_.site(holder, commit);
  }
  return position(site);
}

Position Function::position(SiteId site) const {
  if (site == SiteId::none) return {};
  const Site& place = attachments_.sites[site];
  const Scope& scope = attachments_.scopes[place.scope];
  return {attachments_.text(scope.file), place.line, place.column, attachments_.text(scope.function),
          place.caller};
}

std::string_view Function::source_line(const Position& position) const {
  const std::vector<std::string_view>& lines = run_.source(*info_.unit, position.file);
  return position.line - 1 < lines.size() ? trimmed(lines[position.line - 1]) : "";
}

}  // namespace irlog
