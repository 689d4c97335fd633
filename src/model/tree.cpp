#include "irlog/tree.h"

#include "irlog/error.h"

namespace irlog {

Tree::Tree(const History& history) : history_(&history), entries_(history.values.size()) {}

Tree::Tree(const History& history, CommitIndex commit) : Tree(history) { advance(commit); }

void Tree::advance(CommitIndex commit) {
  for (; applied_ <= commit; ++applied_) {
    for (const Edit& edit : history_->edits(applied_)) apply(edit);
  }
}

ValueId& Tree::link_after(ValueId previous, ValueId block) {
  if (previous != ValueId::front) return entries_[previous].next;
  return block == ValueId::none ? first_ : entries_[block].first;
}

void Tree::apply(const Edit& edit) {
  if (entries_.size() < history_->values.size()) entries_.resize(history_->values.size());
  Entry& entry = entries_[edit.value];
  const bool stays =
      edit.follows == ValueId::none && edit.block == entry.block && edit.after != NodeIndex::none;
  if (!stays && entry.previous != ValueId::none) {
    link_after(entry.previous, entry.block) = entry.next;
    if (entry.next != ValueId::none) entries_[entry.next].previous = entry.previous;
    entry.previous = entry.next = ValueId::none;
  }
  if (edit.kind == EditKind::add) ++counts_[number(history_->values[edit.value].role)];
  if (edit.kind == EditKind::remove) --counts_[number(history_->values[edit.value].role)];
  entry.node = edit.after;
  entry.block = edit.block;
  if (edit.follows == ValueId::none) return;

  if (edit.follows != ValueId::front &&
      (previous(edit.follows) == ValueId::none || block(edit.follows) != edit.block)) {
    throw Error(history_->name(edit.value) + " is put after " + history_->name(edit.follows) +
                ", which has no place in its block");
  }
  ValueId& link = link_after(edit.follows, edit.block);
  entry.previous = edit.follows;
  entry.next = link;
  if (link != ValueId::none) entries_[link].previous = edit.value;
  link = edit.value;
}

}  // namespace irlog
