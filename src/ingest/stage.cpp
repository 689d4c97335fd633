#include "ingest/stage.h"

#include <algorithm>
#include <utility>

#include "irlog/error.h"

namespace irlog {
namespace {

constexpr std::uint32_t unranked = UINT32_MAX;

/// Marks a longest increasing subsequence of `ranks`: the values that can stay where they are.
std::vector<bool> longest_increasing(const std::vector<std::uint32_t>& ranks) {
  std::vector<std::uint32_t> tails;
  std::vector<std::uint32_t> before(ranks.size(), unranked);
  for (std::uint32_t i = 0; i < ranks.size(); ++i) {
    if (ranks[i] == unranked) continue;
    const auto tail = std::partition_point(tails.begin(), tails.end(),
                                           [&](std::uint32_t t) { return ranks[t] < ranks[i]; });
    if (tail != tails.begin()) before[i] = *std::prev(tail);
    if (tail == tails.end()) {
      tails.push_back(i);
    } else {
      *tail = i;
    }
  }
  std::vector<bool> stays(ranks.size());
  for (std::uint32_t i = tails.empty() ? unranked : tails.back(); i != unranked; i = before[i])
    stays[i] = true;
  return stays;
}

}  // namespace

ValueId Stage::declare(const Value& value) {
  tracked_.emplace_back();
  return history_.values.add(value);
}

void Stage::require_declared(ValueId value) const {
  if (number(value) >= tracked_.size()) throw Error("a value was used that was never declared");
}

void Stage::require_alive(ValueId value, const char* action) const {
  require_declared(value);
  if (staged_node(value) == NodeIndex::none) {
    throw Error(std::string("cannot ") + action + ' ' + history_.name(value) + ": it does not exist");
  }
}

Edit& Stage::staged(ValueId value) {
  std::uint32_t& at = tracked_[value].staged;
  if (at == unstaged) {
    at = static_cast<std::uint32_t>(edits_.size());
    const NodeIndex node = tree_.node(value);
    edits_.push_back({.value = value, .before = node, .after = node, .block = tree_.block(value)});
  }
  return edits_[at];
}

void Stage::set(ValueId value, const Fields& fields, std::span<const ValueId> operands, ValueId block) {
  require_declared(value);
  if (block != ValueId::none) require_declared(block);
  for (const ValueId operand : operands) require_declared(operand);
  Edit& edit = staged(value);
  edit.block = block;
  Node node{fields, static_cast<std::uint32_t>(history_.operand_pool.size()),
            static_cast<std::uint32_t>(operands.size())};
  if (edit.before != NodeIndex::none && std::ranges::equal(operands, history_.operands(edit.before))) {
    edit.after = edit.before;
    if (fields == history_.nodes[edit.before]) return;
    node.first_operand = history_.nodes[edit.before].first_operand;
  } else {
    for (const ValueId operand : operands) history_.operand_pool.push_back(operand);
  }
  edit.after = history_.nodes.add(node);
}

ValueId Stage::representative(ValueId value) {
  ValueId last = value;
  while (tracked_[last].successor != ValueId::none) last = tracked_[last].successor;
  while (value != last) value = std::exchange(tracked_[value].successor, last);
  return last;
}

void Stage::link(ValueId value, ValueId successor) {
  staged(value).successor = successor;
  // Copies in unreachable code can form a ring, which a search must not follow.
  if (representative(successor) != value) tracked_[value].successor = successor;
}

void Stage::replace(ValueId value, ValueId successor) {
  require_alive(value, "replace");
  require_declared(successor);
  if (tracked_[value].successor == ValueId::none) link(value, successor);
}

void Stage::remove(ValueId value) {
  require_alive(value, "remove");
  Edit& edit = staged(value);
  edit.after = NodeIndex::none;
  edit.block = ValueId::none;
}

void Stage::order(ValueId block, std::span<const ValueId> values) {
  if (block != ValueId::none) require_declared(block);
  ordered_.insert(ordered_.end(), values.begin(), values.end());
  orders_.emplace_back(block, ordered_.size());
}

void Stage::forward(ValueId value) {
  require_alive(value, "forward");
  staged(value);
  tracked_[value].forwarded = true;
}

void Stage::place(ValueId value, ValueId previous) {
  require_alive(value, "order");
  Edit& edit = staged(value);
  if (edit.follows != ValueId::none) throw Error(history_.name(value) + " is ordered twice");
  edit.follows = previous;
  placed_.push_back(value);
}

bool Stage::only_operands_differ(const Edit& edit) const {
  if (edit.before == NodeIndex::none || edit.after == NodeIndex::none) return false;
  const Node& a = history_.nodes[edit.before];
  const Node& b = history_.nodes[edit.after];
  return a.op == b.op && a.type == b.type && a.attributes == b.attributes &&
         a.operand_count == b.operand_count;
}

void Stage::count_uses() {
  for (const Edit& edit : edits_) {
    for (const ValueId operand : history_.operands(edit.before)) --tracked_[operand].uses;
    for (const ValueId operand : history_.operands(edit.after)) ++tracked_[operand].uses;
  }
}

NodeIndex Stage::staged_node(ValueId value) const {
  return tracked_[value].staged == unstaged ? tree_.node(value) : edits_[tracked_[value].staged].after;
}

/// Whether `fresh` is new, and is computed from just the values that `old` was.
bool Stage::recomputes(ValueId fresh, ValueId old) const {
  const auto inputs = history_.operands(tree_.node(old));
  return !tree_.alive(fresh) && !inputs.empty() &&
         std::ranges::equal(inputs, history_.operands(staged_node(fresh)));
}

/// What an operand that is gone seems to have given way to, or `none`. Between two snapshots its user
/// may also have shuffled its operands, or taken one from another.
ValueId Stage::likely_heir(const Edit& edit, std::size_t operand) const {
  constexpr std::size_t most_compared = 16;
  const auto before = history_.operands(edit.before);
  const auto after = history_.operands(edit.after);
  ValueId heir = after[operand];
  if (recomputes(heir, before[operand])) return heir;
  const auto uses_it = [&](ValueId user) {
    return std::ranges::count(history_.operands(tree_.node(user)), after[operand]) > 0;
  };
  for (std::size_t i = 0; i < std::min(before.size(), most_compared); ++i) {
    if (before[i] == after[i] || before[i] == before[operand]) continue;
    if (recomputes(after[i], before[operand]) && !recomputes(after[i], before[i])) return after[i];
    if (before[i] == after[operand] || recomputes(after[operand], before[i]) ||
        (uses_it(before[i]) && !uses_it(before[operand]))) {
      heir = ValueId::none;
    }
  }
  return heir;
}

/// A pass such as CSE never says that it replaced a value: it only gives all its uses to another.
void Stage::find_replacements(Evidence evidence) {
  std::vector<ValueId> orphans;
  for (const Edit& edit : edits_) {
    if (edit.before == edit.after || !only_operands_differ(edit)) continue;
    const auto before = history_.operands(edit.before);
    const auto after = history_.operands(edit.after);
    for (std::size_t i = 0; i < before.size(); ++i) {
      Tracked& old = tracked_[before[i]];
      if (old.uses > 0 || old.successor != ValueId::none || !tree_.alive(before[i])) continue;
      const ValueId heir = evidence == Evidence::inferred ? likely_heir(edit, i) : after[i];
      if (heir == ValueId::none) continue;
      if (old.heir == ValueId::none) orphans.push_back(before[i]);
      old.heir = old.heir == ValueId::none || old.heir == heir ? heir : ValueId::front;
    }
  }
  for (const ValueId orphan : orphans) {
    const ValueId heir = std::exchange(tracked_[orphan].heir, ValueId::none);
    if (heir == ValueId::front) continue;
    link(orphan, heir);
    if (evidence == Evidence::inferred) replace_operands(orphan, heir);
  }
}

/// Where a pass replaced a value and its operand too, no user is left to show the operand's successor.
/// It is the new operand in its place, if that is computed from the same values.
void Stage::replace_operands(ValueId value, ValueId successor) {
  const auto before = history_.operands(tree_.node(value));
  const auto after = history_.operands(staged_node(successor));
  if (tree_.alive(successor) || before.size() != after.size()) return;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Tracked& old = tracked_[before[i]];
    const bool unclaimed = old.successor == ValueId::none && old.heir == ValueId::none;
    if (unclaimed && staged_node(before[i]) == NodeIndex::none && recomputes(after[i], before[i]))
      link(before[i], after[i]);
  }
}

void Stage::arrange(ValueId block, std::span<const ValueId> values) {
  std::uint32_t rank = 0;
  for (ValueId value = tree_.first(block); value != ValueId::none; value = tree_.next(value)) {
    tracked_[value].rank = rank++;
  }
  std::vector<bool> stays;
  if (rank > 0) {
    std::vector<std::uint32_t> ranks;
    for (const ValueId value : values) {
      require_declared(value);
      const bool here = tree_.previous(value) != ValueId::none && tree_.block(value) == block;
      ranks.push_back(here ? tracked_[value].rank : unranked);
    }
    stays = longest_increasing(ranks);
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    require_alive(values[i], "order");
    if (rank > 0 && stays[i]) continue;
    if (staged(values[i]).block != block) {
      throw Error(history_.name(values[i]) + " is ordered in a block that does not hold it");
    }
    place(values[i], i == 0 ? ValueId::front : values[i - 1]);
  }
}

EditKind Stage::kind_of(const Edit& edit, const Recorder::Step& step) {
  if (edit.before == NodeIndex::none) return EditKind::add;
  if (edit.after == NodeIndex::none) return EditKind::remove;
  if (edit.successor != ValueId::none) return EditKind::replace;
  if (!only_operands_differ(edit)) return EditKind::rewrite;
  const auto before = history_.operands(edit.before);
  const auto after = history_.operands(edit.after);
  bool forwarded = false;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] == after[i]) continue;
    if (tracked_[edit.value].forwarded) return EditKind::forward;
    if (step.author.kind == AuthorKind::rule) return EditKind::rewrite;
    if (!step.operands_stand_in && representative(before[i]) != representative(after[i])) {
      return EditKind::rewrite;
    }
    forwarded = true;
  }
  if (forwarded) return EditKind::forward;
  const bool moved = edit.follows != ValueId::none || edit.block != tree_.block(edit.value);
  return moved ? EditKind::move : EditKind::annotate;
}

void Stage::emit(Edit edit, const Recorder::Step& step) {
  edit.kind = kind_of(edit, step);
  const bool absent = edit.before == NodeIndex::none && edit.after == NodeIndex::none;
  if (absent || (edit.kind == EditKind::annotate && edit.before == edit.after)) return;
  if (edit.kind == EditKind::rewrite) tracked_[edit.value].successor = ValueId::none;
  if (edit.kind == EditKind::add) edit.successor = ValueId::none;
  tree_.apply(edit);
  history_.edit_pool.push_back(edit);
}

void Stage::shrink() {
  const bool gone = tree_.count(Role::value) + tree_.count(Role::block) + tree_.count(Role::instruction) == 0;
  tree_ = gone ? Tree(history_) : Tree(tree_);
  tracked_.shrink_to_fit();
  edits_.shrink_to_fit();
  orders_.shrink_to_fit();
  ordered_.shrink_to_fit();
  placed_.shrink_to_fit();
}

void Stage::flush(const Recorder::Step& step) {
  count_uses();
  if (step.author.kind != AuthorKind::rule) find_replacements(step.evidence);
  std::size_t begin = 0;
  for (const auto& [block, end] : orders_) {
    arrange(block, std::span(ordered_).subspan(begin, end - begin));
    begin = end;
  }
  for (const Edit& edit : edits_) {
    if (edit.follows == ValueId::none) emit(edit, step);
  }
  // Each must find the one that it follows already in place.
  for (const ValueId value : placed_) emit(edits_[tracked_[value].staged], step);

  for (const Edit& edit : edits_) {
    tracked_[edit.value].staged = unstaged;
    tracked_[edit.value].forwarded = false;
  }
  edits_.clear();
  orders_.clear();
  ordered_.clear();
  placed_.clear();
}

}  // namespace irlog
