#include "irlog/blame.h"

#include "history/deciders.h"

namespace irlog {

bool blamable(const History& history, const Edit& edit) {
  return edit.kind == EditKind::replace ? history.nodes[edit.before].op != history.nodes[edit.after].op
                                        : edit.substantial();
}

std::vector<Blame> blame(const Function& function, CommitIndex revision, bool all_edits) {
  const History& history = function.history();
  Table<ValueId, Blame> by_value(history.values.size());
  Tree tree(history);
  for (CommitIndex commit = 0; commit <= revision; ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      tree.apply(edit);
      if (edit.kind == EditKind::add) by_value[edit.value].born = commit;
      if (all_edits || blamable(history, edit)) by_value[edit.value].commit = commit;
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
        const NodeIndex before = change.edit->before;
        if (before == NodeIndex::none || function.dialect().purpose(history, before) == Purpose::none)
          continue;
        node = before;
        if (change.commit >= decided[edit.value]) break;
      }
      result.push_back({edit.value, node, 0, decided[edit.value], changes.front().commit, commit});
    }
  }
  return result;
}

}  // namespace irlog
