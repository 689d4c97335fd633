#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "git/pack_file.h"
#include "irlog/function.h"

namespace irlog::git {

/// A function as a text file with a line for each node, at each commit from the head backward.
///
/// Git knows no edits, only the difference between two files. It finds exactly a commit's edits
/// because three things hold:
///
/// - No two lines of a file are the same.
/// - An edited value's line is none that the file had before. Where its node is the same, as after
///   a move, the line says what happened.
/// - The other lines keep their order. So a block that moves cannot take its values along, and
///   stands with them from the start where it will be. That is why this works backward: the head
///   is always in the order of its `listing`.
class FunctionFile {
 public:
  /// Begins at the head. The function must outlive it.
  explicit FunctionFile(const Function& function);

  [[nodiscard]] std::string_view text() const { return text_; }
  /// How `text` is made from what it was before the last `undo`.
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }

  /// Goes back to before `commit`, which must be the last that was not undone.
  void undo(CommitIndex commit);

 private:
  struct Line {
    Symbol text = Symbol::empty;
    std::uint32_t depth = 0;
  };
  /// A value's place in the file, as a link of a ring.
  struct Slot {
    Line line;
    ValueId previous = ValueId::none;  // `none` while it is not in the file
    ValueId next = ValueId::none;
    Piece piece;  // in `text_`
  };
  /// A value that a commit removed or moved, and the one that it came after until then.
  struct Displaced {
    ValueId value;
    ValueId after;
  };

  void note_displaced(const Tree& before, CommitIndex commit);
  [[nodiscard]] Line new_line(const Tree& after, const Edit& edit, CommitIndex commit);
  void replay(Tree& tree, CommitIndex commit);

  [[nodiscard]] bool in_file(ValueId value) const { return slots_[value].previous != ValueId::none; }
  void set_line(ValueId value, Line line);
  void insert(ValueId value, ValueId after);
  void erase(ValueId value);
  void render();

  const Function& function_;
  const History& history_;
  const ValueId ends_;  // a slot beyond the values', at which the ring begins and ends
  Symbols texts_;
  Table<Symbol, bool> taken_;
  Table<ValueId, Slot> slots_;
  Table<ValueId, CommitIndex> displaced_by_;
  std::vector<Line> lines_before_;                 // for each edit
  std::vector<std::vector<Displaced>> displaced_;  // for each commit, in reading order
  std::string text_;
  std::string spare_;
  std::vector<Piece> pieces_;
};

}  // namespace irlog::git
