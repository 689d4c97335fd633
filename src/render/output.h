#pragma once

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/json_writer.h"

namespace irlog {

enum class Style : std::uint8_t {
  plain,
  faint,
  heading,
  id,
  pass,
  author,
  place,
  removed,
  added,
  removed_word,
  added_word,
  warning,
};

/// `text` with control characters and bad UTF-8 spelled out, so that a terminal acts on none of it.
[[nodiscard]] std::string harmless(std::string_view text, bool keep_newlines = false);

/// Part of a line of text output.
class Styled {
 public:
  Styled() = default;
  // NOLINTBEGIN(google-explicit-constructor): any text is a plain cell
  Styled(std::string_view text, Style style = Style::plain) { add(text, style); }
  Styled(const std::string& text) { add(text); }
  Styled(const char* text) { add(text); }
  // NOLINTEND(google-explicit-constructor)

  Styled& add(std::string_view text, Style style = Style::plain);
  Styled& append(const Styled& more);

  [[nodiscard]] std::size_t width() const { return width_; }

 private:
  friend class Columns;
  friend class Output;

  std::string bytes_;           // ESC and a letter change the style; the text itself has no ESC
  Style style_ = Style::plain;  // at the end
  std::size_t width_ = 0;
};

/// Where results go: standard output, through a pager and in colour if that is a terminal.
class Output {
 public:
  enum class Format : std::uint8_t { text, json };
  enum class Colour : std::uint8_t { automatic, always, never };

  Output(Format format, Colour colour, bool page);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] bool json() const { return format_ == Format::json; }
  [[nodiscard]] bool coloured() const { return coloured_; }

  void line(const Styled& text = {});
  /// An empty line, unless this is the start or the last line was one.
  void gap();

  /// Begins a line of JSON, inside its object.
  JsonWriter& begin_record();
  void end_record();
  /// A whole line of JSON.
  void record(std::string_view json);

  /// Throws if the output could not be written.
  void flush();

 private:
  friend class Columns;

  void write(std::string_view styled);
  void end_line();

  Format format_;
  bool coloured_;
  bool page_;
  bool after_text_ = false;
  std::FILE* pager_ = nullptr;
  std::string buffer_;
  JsonWriter json_;
};

/// Rows whose cells line up. A column that is empty in every row takes no room.
class Columns {
 public:
  /// One letter for each column: `l` or `r` for its alignment. Later ones align left.
  explicit Columns(std::string_view alignment = {}, std::size_t indent = 0)
      : alignment_(alignment), indent_(indent) {}

  void row(std::span<const Styled> cells);
  void row(std::initializer_list<Styled> cells) { row(std::span(cells.begin(), cells.size())); }
  /// A cell in front of those of the next `row`.
  Columns& cell(const Styled& text);
  /// A line among the rows that has no say in their widths.
  void aside(const Styled& text) { row(std::span(&text, 1)); }
  void heading(std::initializer_list<std::string_view> titles);

  /// Prints the rows and forgets them.
  void print(Output& out);

 private:
  struct Cell {
    std::uint32_t size;
    std::uint32_t width;
  };

  [[nodiscard]] std::vector<std::size_t> widths() const;

  std::string_view alignment_;
  std::size_t indent_;
  std::string bytes_;
  std::vector<Cell> cells_;
  std::vector<std::size_t> row_ends_;
};

/// Writes `LABEL: TEXT` to standard error.
void tell(std::string_view label, std::string_view text);

}  // namespace irlog
