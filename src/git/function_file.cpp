#include "git/function_file.h"

#include <ranges>

#include "history/remark.h"
#include "render/output.h"

namespace irlog::git {
namespace {

/// Without a limit, a file would grow with the square of its depth.
constexpr std::uint32_t deepest_indent = 20;

std::uint32_t depth_of(const Tree& tree, ValueId value) {
  std::uint32_t depth = 0;
  for (ValueId holder = tree.block(value); depth < deepest_indent && tree.alive(holder);
       holder = tree.block(holder)) {
    ++depth;
  }
  return depth;
}

}  // namespace

FunctionFile::FunctionFile(const Function& function)
    : function_(function),
      history_(function.history()),
      ends_(static_cast<ValueId>(history_.values.size())),
      slots_(history_.values.size() + 1),
      displaced_by_(history_.values.size(), no_commit),
      displaced_(history_.commits.size()) {
  Tree tree(history_);
  for (CommitIndex commit = 0; commit <= history_.head(); ++commit) {
    note_displaced(tree, commit);
    replay(tree, commit);
  }
  slots_[ends_].previous = slots_[ends_].next = ends_;
  for (const Listed& listed : listing(tree)) insert(listed.value, slots_[ends_].previous);
  render();
}

void FunctionFile::note_displaced(const Tree& before, CommitIndex commit) {
  bool any = false;
  for (const Edit& edit : history_.edits(commit)) {
    const bool stays = edit.kind != EditKind::remove && edit.follows == ValueId::none &&
                       edit.block == before.block(edit.value);
    if (stays || edit.kind == EditKind::add) continue;
    displaced_by_[edit.value] = commit;
    any = true;
  }
  if (!any) return;
  ValueId previous = ends_;
  for (const Listed& listed : listing(before)) {
    if (displaced_by_[listed.value] == commit) displaced_[commit].push_back({listed.value, previous});
    previous = listed.value;
  }
}

FunctionFile::Line FunctionFile::new_line(const Tree& after, const Edit& edit, CommitIndex commit) {
  const std::uint32_t depth = depth_of(after, edit.value);
  std::string text(std::size_t{2} * depth, ' ');
  text += function_.text(edit.value, edit.after);
  const std::string said = history_.same(edit.before, edit.after) ? remark(function_, edit, commit) : "";
  if (!said.empty()) text += "  ; " + said;
  text = harmless(text);
  for (Symbol line = texts_.intern(text + '\n');; line = texts_.intern(text + '\n')) {
    taken_.resize(texts_.size());
    if (!taken_[line]) {
      taken_[line] = true;
      return {line, depth};
    }
    text += "  ; edit " + std::to_string(&edit - history_.edit_pool.data());
  }
}

void FunctionFile::replay(Tree& tree, CommitIndex commit) {
  tree.advance(commit);
  for (const Edit& edit : history_.edits(commit)) {
    lines_before_.push_back(slots_[edit.value].line);
    set_line(edit.value, edit.after == NodeIndex::none ? Line{} : new_line(tree, edit, commit));
  }
  for (const Line& line : std::span(lines_before_).last(history_.commits[commit].edit_count)) {
    if (line.text != Symbol::empty) taken_[line.text] = false;
  }
}

void FunctionFile::set_line(ValueId value, Line line) {
  slots_[value].line = line;
  slots_[value].piece = {Piece::fresh, texts_.text(line.text).size()};
}

void FunctionFile::insert(ValueId value, ValueId after) {
  Slot& slot = slots_[value];
  slot.previous = after;
  slot.next = slots_[after].next;
  slots_[slot.previous].next = slots_[slot.next].previous = value;
}

void FunctionFile::erase(ValueId value) {
  if (!in_file(value)) return;
  Slot& slot = slots_[value];
  slots_[slot.previous].next = slot.next;
  slots_[slot.next].previous = slot.previous;
  slot.previous = ValueId::none;
}

void FunctionFile::undo(CommitIndex commit) {
  for (const Edit& edit : std::views::reverse(history_.edits(commit))) {
    set_line(edit.value, lines_before_.back());
    lines_before_.pop_back();
    if (edit.kind == EditKind::add) erase(edit.value);
  }
  const auto next_is_deeper = [&](ValueId at, ValueId value) {
    return slots_[slots_[at].next].line.depth > slots_[value].line.depth;
  };
  // One that still holds other lines stays above them.
  for (const Displaced& displaced : std::views::reverse(displaced_[commit])) {
    if (in_file(displaced.value) && !next_is_deeper(displaced.value, displaced.value)) erase(displaced.value);
  }
  for (auto [value, after] : displaced_[commit]) {
    if (in_file(value)) continue;
    if (!in_file(after)) after = slots_[ends_].previous;
    while (next_is_deeper(after, value)) after = slots_[after].next;
    insert(value, after);
  }
  render();
}

void FunctionFile::render() {
  pieces_.clear();
  spare_.clear();
  Piece copy{0, 0};
  const auto end_copy = [&](std::size_t next_from) {
    if (copy.size > 0) pieces_.push_back(copy);
    spare_.append(text_, copy.from, copy.size);
    copy = {next_from, 0};
  };
  for (ValueId value = slots_[ends_].next; value != ends_; value = slots_[value].next) {
    Piece& piece = slots_[value].piece;
    if (piece.from == Piece::fresh) {
      end_copy(0);
      pieces_.push_back(piece);
      piece.from = spare_.size();
      spare_ += texts_.text(slots_[value].line.text);
      continue;
    }
    if (piece.from != copy.from + copy.size) end_copy(piece.from);
    piece.from = spare_.size() + copy.size;
    copy.size += piece.size;
  }
  end_copy(0);
  text_.swap(spare_);
}

}  // namespace irlog::git
