#pragma once

#include <string_view>

#include "compilers/ghc/log_splitter.h"

namespace irlog::ghc {

/// Reads the words of an STG dump. Layout means nothing in one, so every call skips white space.
class StgScanner {
 public:
  explicit StgScanner(const LogEntry& entry) : entry_(entry), text_(entry.text) {}

  /// The text from the next word on.
  [[nodiscard]] std::string_view rest();
  /// The next character, or 0 at the end.
  [[nodiscard]] char peek() { return rest().empty() ? '\0' : text_[at_]; }

  /// A name or a literal: `GHC.Types.[]`, `(#,#)`, `';'#`. Throws if there is none.
  std::string_view word(std::string_view expected);
  /// Whether a word comes next, and not punctuation or a list.
  [[nodiscard]] bool at_word();

  /// Passes a punctuation mark, if it comes next.
  bool take(char mark);
  /// Passes some words, if they come next and with single spaces between them.
  bool take(std::string_view words);
  void expect(char mark);

  /// Passes `[Occ=Once1]`, if there is such a thing.
  void skip_notes();
  /// Passes a binder's notes and type, and the `=` after them.
  void skip_signature();
  /// Passes `src<M.hs:3:1-9>`, `scc<f>` and the like. Returns what is within the last `src<>`.
  std::string_view skip_ticks();
  void skip_line();

  [[nodiscard]] Error error(std::string_view expected) const;

 private:
  /// Where the string or character literal that begins at `start` ends.
  [[nodiscard]] std::size_t end_of_literal(std::size_t start) const;
  /// Passes one character, or a whole literal, and returns by how much that deepens the brackets.
  int pass_in_signature();

  const LogEntry& entry_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace irlog::ghc
