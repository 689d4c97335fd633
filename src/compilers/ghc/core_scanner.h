#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "compilers/ghc/log_splitter.h"

namespace irlog::ghc {

/// A place in Core as GHC prints it. Each call first passes white space.
///
/// GHC's own names mix letters, symbols and brackets, as `$fShow[]_$c<*>` does. So a word ends only at
/// a space or a separator, or at a bracket that it did not open.
class CoreScanner {
 public:
  /// `text` is a part of the entry's.
  CoreScanner(const LogEntry& entry, std::string_view text) : entry_(entry), text_(text) {}

  /// Zero at the end.
  char next();
  /// The next word, or nothing if a bracket or a separator comes first.
  std::string_view peek();
  /// Throws if there is none.
  std::string_view word(std::string_view what);
  /// Passes the word, if it is next.
  bool accept(std::string_view word);
  bool accept(char mark);
  void expect(std::string_view word);
  void expect(char mark);

  /// A word, or all up to the bracket that matches the next.
  std::string_view item();
  /// All up to one of the words, or to a bracket or a `;` that is not its own.
  std::string_view until(std::initializer_list<std::string_view> words = {});
  /// All up to the character, and that too.
  std::string_view through(char end);
  /// The rest of this line, and those after it that are indented beyond `column`.
  std::string_view block(std::size_t column);
  [[nodiscard]] std::size_t column();
  /// What comes next, without passing it.
  [[nodiscard]] std::string_view rest();

  [[nodiscard]] Error expected(std::string_view what);

 private:
  [[nodiscard]] std::size_t end_of_quoted(std::size_t at) const;
  [[nodiscard]] std::size_t end_of_group(std::size_t at) const;
  [[nodiscard]] std::size_t end_of_word() const;
  std::string_view pass_to(std::size_t end);

  const LogEntry& entry_;
  std::string_view text_;
  std::size_t at_ = 0;
};

/// `<+>_s1` for `(<+>_s1)`. Any other name stays as it is.
[[nodiscard]] std::string_view bare_operator(std::string_view name);

/// `GHC.Types.Int` for `ghc-prim-0.7.0:GHC.Types.Int`.
[[nodiscard]] std::string_view without_package(std::string_view name);

}  // namespace irlog::ghc
