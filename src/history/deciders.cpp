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
      for (const Edit& edit : history_.edits(commit)) {
        if (edit.before != edit.after && edit.before != NodeIndex::none)
          note_lost_uses(edit, commit, sweeper);
      }
      for (const Edit& edit : history_.edits(commit)) note(edit, commit, sweeper);
    }
    // A block's death bounds that of the values in it, and depends on none of them.
    for (const bool blocks : {true, false}) settle(blocks);
    Table<ValueId, CommitIndex> result;
    for (const Fate& fate : fates_) result.push_back(fate.removed == no_commit ? no_commit : fate.time);
    return result;
  }

 private:
  /// A use that went at `commit`, or earlier if its user was dead by then.
  struct LostUse {
    ValueId operand;
    CommitIndex commit;
  };

  /// An operand that a phi lost with an edge into its block.
  struct LostEdge {
    ValueId operand;
    ValueId block;
    CommitIndex commit;
    CommitIndex decided;  // the block's time then
  };

  struct Fate {
    CommitIndex time = 0;
    CommitIndex last_decision = 0;  // about the value itself
    CommitIndex removed = no_commit;
    ValueId block = ValueId::none;
    bool fixed = false;  // that decision ended it
    bool lost_use = false;
    std::vector<LostUse> dependants;
  };

  [[nodiscard]] Purpose purpose(NodeIndex node) const { return function_.dialect().purpose(history_, node); }

  /// A node that one firing made and another took is in no snapshot, so it is shown without operands. It
  /// kept them all the same.
  [[nodiscard]] CommitIndex last_use(const Edit& edit, CommitIndex commit) const {
    const Change& last = function_.changes(edit.value).back();
    const Commit& made = history_.commits[commit];
    const Commit& taken = history_.commits[last.commit];
    const bool unseen = made.evidence == Evidence::inferred && history_.operands(edit.after).empty() &&
                        last.edit->kind == EditKind::remove && taken.author.kind != AuthorKind::pass &&
                        taken.pass == made.pass;
    return unseen ? last.commit : commit;
  }

  void lose_use(ValueId operand, const Edit& edit, CommitIndex commit, bool sweeper) {
    Fate& fate = fates_[operand];
    fate.lost_use = true;
    const bool user_dies = function_.changes(edit.value).back().edit->kind == EditKind::remove;
    const bool by_pass = history_.commits[commit].author.kind == AuthorKind::pass;
    const ValueId home = fates_[edit.value].block;
    if (is_block(operand) && !is_block(edit.value) && home != ValueId::none) {
      // Where jumps are values, a sweeper takes one away with its block, and any other author by choice.
      if (sweeper) fates_[home].dependants.push_back({operand, commit});
      if (!sweeper) fate.time = std::max(fate.time, commit);
    } else if (edit.kind == EditKind::remove || (!sweeper && by_pass && user_dies && !is_block(edit.value))) {
      fates_[edit.value].dependants.push_back({operand, commit});
    } else if (!sweeper) {
      fate.time = std::max(fate.time, last_use(edit, commit));
    } else if (edit.substantial() && edit.block != ValueId::none) {
      lost_edges_.push_back({operand, edit.block, commit, fates_[edit.block].time});
    }
  }

  void note_lost_uses(const Edit& edit, CommitIndex commit, bool sweeper) {
    const Dialect& dialect = function_.dialect();
    const auto before = dialect.uses(history_, edit.before);
    const auto after =
        edit.after == NodeIndex::none ? std::span<const ValueId>{} : dialect.uses(history_, edit.after);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const bool kept =
          (i < after.size() && after[i] == before[i]) || std::ranges::find(after, before[i]) != after.end();
      if (!kept) lose_use(before[i], edit, commit, sweeper);
    }
  }

  void note_removal(const Edit& edit, CommitIndex commit, bool sweeper) {
    Fate& fate = fates_[edit.value];
    fate.removed = commit;
    if (purpose(edit.before) == Purpose::effect) fate.fixed = fate.lost_use = false;
    // A rule that removes a value has absorbed it. So has a pass, if nothing else explains it.
    const bool absorbed = history_.commits[commit].author.kind == AuthorKind::rule ||
                          edit.successor != ValueId::none ||
                          (!fate.lost_use && purpose(edit.before) != Purpose::none);
    if (!fate.fixed && !sweeper && absorbed) fate.last_decision = commit;
    // Otherwise its uses decide, whatever a pass did to it after it had lost them.
    fate.fixed = fate.fixed || !fate.lost_use || (!sweeper && absorbed);
    if (fate.fixed) fate.time = fate.last_decision;
  }

  void note(const Edit& edit, CommitIndex commit, bool sweeper) {
    if (edit.kind == EditKind::remove) return note_removal(edit, commit, sweeper);
    Fate& fate = fates_[edit.value];
    fate.removed = no_commit;
    fate.block = edit.block;
    if (edit.kind == EditKind::add) fate.time = fate.last_decision = commit;
    if (!edit.substantial()) return;
    if (!sweeper) {
      // A check goes on being one when its uses pass it by, until it is turned into something else.
      const bool disarmed = edit.before != NodeIndex::none && purpose(edit.before) == Purpose::effect &&
                            purpose(edit.after) != Purpose::effect;
      fate.last_decision = commit;
      fate.fixed = edit.kind == EditKind::replace || disarmed;
    } else if (edit.kind == EditKind::replace && edit.block != ValueId::none) {
      lost_edges_.push_back({edit.value, edit.block, commit, fates_[edit.block].time});
    }
  }

  [[nodiscard]] bool is_block(ValueId value) const { return history_.values[value].role == Role::block; }

  /// No value outlives a block that was unreachable. A block that was merged away held none by then.
  [[nodiscard]] CommitIndex limit(ValueId value) const {
    const Fate& fate = fates_[value];
    if (fate.block == ValueId::none || fates_[fate.block].removed > fate.removed) return fate.removed;
    return std::min(fate.removed, std::max(fates_[fate.block].time, function_.changes(value).front().commit));
  }

  void settle(bool blocks) {
    for (const LostEdge& edge : blocks ? std::span<const LostEdge>{} : lost_edges_) {
      const CommitIndex settled = fates_[edge.block].time;
      Fate& fate = fates_[edge.operand];
      if (!fate.fixed) fate.time = std::max(fate.time, settled < edge.commit ? settled : edge.decided);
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
      for (const auto [dependant, commit] : fate.dependants) {
        const CommitIndex time = std::min({fate.time, commit, limit(dependant)});
        if (fates_[dependant].fixed || time <= fates_[dependant].time) continue;
        fates_[dependant].time = time;
        if (is_block(dependant) == blocks) pending.emplace_back(time, dependant);
      }
    }
  }

  const Function& function_;
  const History& history_;
  Table<ValueId, Fate> fates_;
  std::vector<LostEdge> lost_edges_;
};

}  // namespace

Table<ValueId, CommitIndex> deciders(const Function& function) { return Deciders(function).run(); }

}  // namespace irlog
