// Blame the decider, not the sweeper.
//
// A value is dead from the moment that its last use goes. A use goes either by a decision, at a
// known commit, or because something else died: its user, or the edge that brought it to a phi.
// So each value's time of death is the latest of some commits and of some other values' times,
// which loops make circular. The times only grow, so they are raised until none changes.

#include "history/deciders.h"

#include <algorithm>

namespace irlog {
namespace {

class Deciders {
 public:
  explicit Deciders(const Function& function)
      : function_(function), history_(function.history()), fates_(history_.values.size()) {}

  Table<ValueId, CommitIndex> run() {
    for (CommitIndex commit = 0; commit <= history_.head(); ++commit) {
      const Author& author = history_.commits[commit].author;
      const bool sweeper =
          author.kind != AuthorKind::rule && function_.dialect().sweeps_up(history_.text(author.identity));
      for (const Edit& edit : history_.edits(commit)) note(edit, commit, sweeper);
    }
    // A block's death bounds that of the values in it, and depends on none of them.
    for (const bool blocks : {true, false}) settle(blocks);
    Table<ValueId, CommitIndex> result;
    for (const Fate& fate : fates_) result.push_back(fate.removed == no_commit ? no_commit : fate.time);
    return result;
  }

 private:
  struct Fate {
    CommitIndex time = 0;
    CommitIndex removed = no_commit;
    ValueId block = ValueId::none;
    bool fixed = false;  // a decision about the value itself ended it
    bool lost_use = false;
    std::vector<ValueId> dependants;
  };

  void lose_use(ValueId operand, const Edit& edit, CommitIndex commit, bool sweeper) {
    Fate& fate = fates_[operand];
    if (fate.fixed) return;
    fate.lost_use = true;
    // A phi's operand goes with an edge into the phi's block, which that block's time stands for.
    const bool with_edge = sweeper && edit.kind == EditKind::rewrite && edit.block != ValueId::none;
    if (edit.kind == EditKind::remove) {
      fates_[edit.value].dependants.push_back(operand);
    } else if (with_edge) {
      edge_losses_.emplace_back(operand, edit.block);
    } else if (!sweeper) {
      fate.time = std::max(fate.time, commit);
    }
  }

  void note(const Edit& edit, CommitIndex commit, bool sweeper) {
    Fate& fate = fates_[edit.value];
    if (edit.before != edit.after && edit.before != NodeIndex::none) {
      const auto after = edit.after == NodeIndex::none ? std::span<const ValueId>{}
                                                       : function_.dialect().uses(history_, edit.after);
      const auto before = function_.dialect().uses(history_, edit.before);
      for (std::size_t i = 0; i < before.size(); ++i) {
        const bool kept =
            (i < after.size() && after[i] == before[i]) || std::ranges::find(after, before[i]) != after.end();
        if (!kept) lose_use(before[i], edit, commit, sweeper);
      }
    }
    if (edit.kind == EditKind::remove) {
      fate.removed = commit;
      // A rule that removes a value has absorbed it. So has a pass, if nothing else explains it.
      const bool by_rule = history_.commits[commit].author.kind == AuthorKind::rule;
      if (!fate.fixed && !sweeper && (by_rule || edit.successor != ValueId::none || !fate.lost_use))
        fate.time = commit;
      return;
    }
    fate.removed = no_commit;
    fate.block = edit.block;
    if (!edit.substantial()) return;
    if (edit.kind == EditKind::add || !sweeper) fate.time = std::max(fate.time, commit);
    fate.fixed = edit.kind == EditKind::replace && !sweeper;
  }

  [[nodiscard]] bool is_block(ValueId value) const { return history_.values[value].role == Role::block; }

  /// No value outlives a block that was unreachable. A block that was merged away held none by then.
  [[nodiscard]] CommitIndex limit(ValueId value) const {
    const Fate& fate = fates_[value];
    if (fate.block == ValueId::none || fates_[fate.block].removed > fate.removed) return fate.removed;
    return std::min(fate.removed, std::max(fates_[fate.block].time, function_.changes(value).front().commit));
  }

  void settle(bool blocks) {
    if (!blocks) {
      for (const auto& [value, block] : edge_losses_) {
        if (!fates_[value].fixed) fates_[value].time = std::max(fates_[value].time, fates_[block].time);
      }
    }
    // Latest first: then the first time that reaches a value is nearly always its last.
    std::vector<std::pair<CommitIndex, ValueId>> pending;
    for (const ValueId value : history_.values.keys()) {
      if (is_block(value) != blocks || fates_[value].removed == no_commit) continue;
      fates_[value].time = std::min(fates_[value].time, limit(value));
      pending.emplace_back(fates_[value].time, value);
    }
    std::ranges::sort(pending);
    while (!pending.empty()) {
      const Fate& fate = fates_[pending.back().second];
      pending.pop_back();
      for (const ValueId dependant : fate.dependants) {
        const CommitIndex time = std::min(fate.time, limit(dependant));
        if (fates_[dependant].fixed || time <= fates_[dependant].time) continue;
        fates_[dependant].time = time;
        if (is_block(dependant) == blocks) pending.emplace_back(time, dependant);
      }
    }
  }

  const Function& function_;
  const History& history_;
  Table<ValueId, Fate> fates_;
  std::vector<std::pair<ValueId, ValueId>> edge_losses_;
};

}  // namespace

Table<ValueId, CommitIndex> deciders(const Function& function) { return Deciders(function).run(); }

}  // namespace irlog
