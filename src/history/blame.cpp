#include "irlog/blame.h"

#include "history/deciders.h"

namespace irlog {

std::vector<Blame> blame(const Function& function, CommitIndex revision, bool all_edits) {
  const History& history = function.history();
  Table<ValueId, Blame> by_value(history.values.size());
  Tree tree(history);
  for (CommitIndex commit = 0; commit <= revision; ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      tree.apply(edit);
      if (edit.kind == EditKind::add) by_value[edit.value].born = commit;
      if (all_edits || edit.substantial()) by_value[edit.value].commit = commit;
    }
  }
  std::vector<Blame> result;
  for (const auto [value, depth] : listing(tree)) {
    result.push_back({value, tree.node(value), depth, by_value[value].commit, by_value[value].born});
  }
  return result;
}

std::vector<Blame> blame_removed(const Function& function, CommitIndex revision) {
  const History& history = function.history();
  const Table<ValueId, CommitIndex> decided = deciders(function);
  std::vector<Blame> result;
  for (CommitIndex commit = 0; commit <= revision; ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      const auto changes = function.changes(edit.value);
      if (edit.kind != EditKind::remove || changes.back().edit != &edit) continue;
      // What a pass turns a value into in order to be rid of it says nothing of what it was.
      NodeIndex node = edit.before;
      for (const Change& change : changes) {
        if (change.commit != decided[edit.value] || change.edit->before == NodeIndex::none) continue;
        node = change.edit->before;
      }
      result.push_back({edit.value, node, 0, decided[edit.value], changes.front().commit, commit});
    }
  }
  return result;
}

}  // namespace irlog
