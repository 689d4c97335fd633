#include "history/matcher.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "model/text.h"

namespace irlog {
namespace {

using Binding = Match::Binding;

std::string_view name_of(const Binding& binding) {
  if (binding.field == nullptr) return binding.part->variable;
  return binding.field->kind == FieldPattern::Kind::variable ? std::string_view(binding.field->text) : "";
}

const Binding* bound(std::span<const Binding> bindings, std::string_view name) {
  const auto found = std::ranges::find(bindings, name, name_of);
  return name.empty() || found == bindings.end() ? nullptr : &*found;
}

}  // namespace

bool Matcher::has_root(const RulePattern& pattern, ValueId value, NodeIndex node) const {
  return node != NodeIndex::none && history_.text(history_.nodes[node].op) == pattern.root.op &&
         history_.values[value].role == (pattern.for_block ? Role::block : Role::value);
}

std::optional<std::string> Matcher::text_of(const Binding& binding) const {
  if (binding.field == nullptr) return history_.name(binding.value);
  return function_.dialect().field(history_, binding.node, binding.field->field);
}

bool Matcher::miss(Match::Miss kind, const Binding& missed, std::uint32_t passed) {
  if (into_the_past_ || (best_.pattern != nullptr && passed <= best_.passed)) return false;
  best_ = {pattern_, passed, kind, missed};
  if (kind != Match::Miss::op) best_.bindings = bindings_;
  return false;
}

/// Takes the next task and all after it. On failure, tasks and bindings are as they were.
bool Matcher::solve(std::uint32_t passed) {
  if (tasks_.empty()) {
    best_ = {pattern_, passed, Match::Miss::none, {}, bindings_};
    return true;
  }
  const Task task = tasks_.back();
  tasks_.pop_back();
  const NodeIndex node = function_.node(task.value, task.commit);
  const Binding binding{task.part, nullptr, task.value, node};
  const std::size_t had = bindings_.size();
  const Binding* earlier = bound(bindings_, task.part->variable);
  bool solved = false;
  if (earlier != nullptr && earlier->value != task.value) {
    miss(Match::Miss::same_value, binding, passed);
  } else if (task.part->op.empty()) {
    passed += earlier != nullptr ? 1 : 0;
    bindings_.push_back(binding);
    solved = solve(passed);
  } else if (node != NodeIndex::none && history_.text(history_.nodes[node].op) == task.part->op) {
    // The compiler does not check the root's op: it comes to the rule by way of it.
    solved = solve_node(task, node, passed + (task.user == ValueId::none ? 0 : 1));
  } else {
    solved = into_the_past_ ? solve_in_the_past(task, passed) : miss(Match::Miss::op, binding, passed);
  }
  if (solved) return true;
  bindings_.resize(had);
  tasks_.push_back(task);
  return false;
}

bool Matcher::solve_node(const Task& task, NodeIndex node, std::uint32_t passed) {
  const Pattern& part = *task.part;
  bindings_.push_back({&part, nullptr, task.value, node});
  const auto operands = history_.operands(node);
  if (operands.size() < part.operands.size() ||
      (!part.more_operands && operands.size() > part.operands.size())) {
    return miss(Match::Miss::operand_count, bindings_.back(), passed);
  }
  passed += part.more_operands ? 0 : 1;
  for (const FieldPattern& field : part.fields) {
    const Binding binding{&part, &field, task.value, node};
    const Binding* earlier = bound(bindings_, name_of(binding));
    if (earlier != nullptr || field.kind == FieldPattern::Kind::literal) {
      const auto wanted = earlier != nullptr ? text_of(*earlier) : field.text;
      const auto actual = text_of(binding);
      if (wanted && actual && wanted != actual) return miss(Match::Miss::field, binding, passed);
    }
    passed += earlier != nullptr || field.kind != FieldPattern::Kind::variable ? 1 : 0;
    bindings_.push_back(binding);
  }
  const std::size_t had = tasks_.size();
  for (std::size_t swap = 0; swap < (part.commutative ? 2 : 1); ++swap) {
    for (std::size_t i = part.operands.size(); i-- > 0;) {
      const std::size_t slot = i < 2 ? i ^ swap : i;
      tasks_.push_back({&part.operands[i], operands[slot], task.commit, task.value, slot});
    }
    if (solve(passed)) return true;
    tasks_.resize(had);
  }
  return false;
}

/// Looks for a time when this operand had the op, before a rule rewrote it. The operand may have
/// been another value then, which that rule replaced.
bool Matcher::solve_in_the_past(const Task& task, std::uint32_t passed) {
  std::vector<ValueId> values{task.value};
  const auto changes = function_.changes(task.user, task.commit);
  for (const Change& change : std::views::reverse(changes)) {
    const auto before = history_.operands(change.edit->before);
    if (task.slot >= before.size() ||
        (change.edit->substantial() && !std::ranges::equal(before, history_.operands(change.edit->after))))
      break;
    if (before[task.slot] != values.back()) values.push_back(before[task.slot]);
  }
  for (const ValueId value : values) {
    for (const Change& change : function_.changes(value, task.commit)) {
      const Edit& edit = *change.edit;
      if (history_.commits[change.commit].author.kind != AuthorKind::rule || edit.before == NodeIndex::none ||
          history_.text(history_.nodes[edit.before].op) != task.part->op ||
          (edit.after != NodeIndex::none &&
           history_.nodes[edit.after].op == history_.nodes[edit.before].op)) {
        continue;
      }
      const std::size_t had = bindings_.size();
      if (solve_node({task.part, value, change.commit - 1, task.user, task.slot}, edit.before, passed)) {
        best_.undone = std::min(best_.undone, change.commit);
        return true;
      }
      bindings_.resize(had);
    }
  }
  return false;
}

Match Matcher::match(std::span<const RulePattern> patterns, ValueId value, CommitIndex commit) {
  best_ = {};
  const NodeIndex node = function_.node(value, commit);
  for (const RulePattern& pattern : patterns) {
    if (!has_root(pattern, value, node)) continue;
    pattern_ = &pattern;
    tasks_.assign(1, {&pattern.root, value, commit, ValueId::none, 0});
    bindings_.clear();
    if (solve(0)) break;
  }
  return std::move(best_);
}

CommitIndex Matcher::pre_emption(std::span<const RulePattern> patterns, ValueId value, CommitIndex commit) {
  into_the_past_ = true;
  const Match found = match(patterns, value, commit);
  into_the_past_ = false;
  return found.undone;
}

std::uint32_t Matcher::likeness(const Pattern& part, ValueId value, CommitIndex commit) const {
  const NodeIndex node = function_.node(value, commit);
  if (node == NodeIndex::none || history_.text(history_.nodes[node].op) != part.op) return 0;
  const auto operands = history_.operands(node);
  const std::size_t count = std::min(operands.size(), part.operands.size());
  std::uint32_t best = 0;
  for (std::size_t swap = 0; swap < (part.commutative && count > 1 ? 2 : 1); ++swap) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < count; ++i)
      sum += likeness(part.operands[i], operands[i < 2 ? i ^ swap : i], commit);
    best = std::max(best, sum);
  }
  return 1 + best +
         static_cast<std::uint32_t>(std::ranges::count_if(part.fields, [&](const FieldPattern& field) {
           return field.kind == FieldPattern::Kind::literal &&
                  text_of({&part, &field, value, node}) == field.text;
         }));
}

std::string Matcher::check(const Match& match) const {
  const Binding& missed = match.missed;
  const std::string name = match.miss == Match::Miss::none ? "" : history_.name(missed.value);
  switch (match.miss) {
    case Match::Miss::op:
      return fmt::format("{}.Op == {}", name, missed.part->op);
    case Match::Miss::operand_count:
      return fmt::format("len({}.Args) {} {}", name,
                         missed.part->more_operands ? ">=" : "==", missed.part->operands.size());
    case Match::Miss::field:
      return fmt::format("{}.{} == {}", name, missed.field->field, missed.field->text);
    case Match::Miss::same_value:
      return fmt::format("{} == {}", name, missed.part->variable);
    case Match::Miss::none:
      break;
  }
  std::vector<std::string> open;
  for (const Binding& binding : match.bindings) {
    if (binding.field == nullptr || binding.field->kind != FieldPattern::Kind::expression) continue;
    open.push_back(
        fmt::format("{}.{} == {}", history_.name(binding.value), binding.field->field, binding.field->text));
  }
  open.insert(open.end(), match.pattern->conditions.begin(), match.pattern->conditions.end());
  return fmt::to_string(fmt::join(open, " && "));
}

std::string Matcher::saw(const Match& match) const {
  const Binding& missed = match.missed;
  std::vector<std::string> seen;
  if (match.miss == Match::Miss::op || match.miss == Match::Miss::operand_count) {
    return missed.node == NodeIndex::none ? history_.name(missed.value) + " was removed"
                                          : function_.text(missed.value, missed.node);
  }
  if (match.miss == Match::Miss::field) {
    seen.push_back(fmt::format("{}.{} = {}", history_.name(missed.value), missed.field->field,
                               text_of(missed).value_or("?")));
  }
  const std::string failed = check(match);
  for (const Binding& binding : match.bindings) {
    const std::string_view name = name_of(binding);
    if (bound(match.bindings, name) != &binding || !(failed.empty() || mentions(failed, name))) continue;
    seen.push_back(fmt::format("{} = {}", name, text_of(binding).value_or("?")));
    if (binding.field == nullptr && binding.node != NodeIndex::none) {
      seen.back() += fmt::format(" ({})", history_.text(history_.nodes[binding.node].op));
    }
  }
  return fmt::to_string(fmt::join(seen, ", "));
}

}  // namespace irlog
