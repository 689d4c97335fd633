#pragma once

// The pieces that several commands print, each as text and as JSON.

#include <string_view>
#include <utility>

#include "irlog/function.h"
#include "render/output.h"

namespace irlog {

void write_author(JsonWriter& json, const AuthorInfo& author);
[[nodiscard]] AuthorInfo author_of(const Rule& rule);
/// `pos`, and where there is one, `file`, `column` and `inlined_at`.
void write_position(JsonWriter& json, const Function& function, const Position& position);
void write_texts(JsonWriter& json, std::string_view key, std::span<const std::string> texts);
void write_size(JsonWriter& json, const Size& size);

[[nodiscard]] Styled styled_id(const Function& function, CommitIndex commit);
/// With `(inferred)` where it is.
[[nodiscard]] Styled styled_author(const Function& function, CommitIndex commit);

/// With the call in the function's own code, if the position was inlined.
[[nodiscard]] Styled styled_place(const Function& function, const Position& position);

/// The rule on one line, cut short if need be.
[[nodiscard]] Styled short_text(const Rule& rule);
/// The rule as its file has it, indented.
void print_rule(Output& out, const Rule& rule);
void print_function_heading(Output& out, const FunctionInfo& function);

/// Shows each source line beside the first of the rows in a row that are from it.
class SourceMargin {
 public:
  explicit SourceMargin(const Function& function) : function_(function) {}

  [[nodiscard]] Styled next(const Position& position);

 private:
  const Function& function_;
  std::string_view file_;
  std::uint32_t line_ = 0;
};

/// How a change within a line is shown.
enum class WordMarks : std::uint8_t {
  none,
  colour,
  brackets,  ///< on one row, as `[-old-]{+new+}`
};
[[nodiscard]] inline WordMarks word_marks(const Output& out, bool word_diff) {
  return word_diff ? WordMarks::brackets : out.coloured() ? WordMarks::colour : WordMarks::none;
}

/// Adds a change of one node's text as `-` and `+` rows. The first gets `beside` as its further cells.
void add_change(Columns& rows, std::string_view before, std::string_view after, WordMarks marks,
                std::initializer_list<Styled> beside);

}  // namespace irlog
