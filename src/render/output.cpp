#include "render/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "model/text.h"
#include "system/process.h"

namespace irlog {
namespace {

constexpr char escape = '\x1b';
constexpr std::array colour_codes{"",   "2",  "1",  "33",     "36",     "35",
                                  "34", "31", "32", "1;31;7", "1;32;7", "1;33"};

/// A few long cells push their own rows' next cells along, and not every row's.
std::size_t column_width(std::vector<std::uint32_t>& cells) {
  constexpr std::uint32_t always_fits = 56;
  constexpr std::uint32_t widest = 80;
  const auto usual = cells.begin() + static_cast<std::ptrdiff_t>(cells.size() * 19 / 20);
  std::ranges::nth_element(cells, usual);
  const std::uint32_t limit = std::clamp(*usual, always_fits, widest);
  std::uint32_t width = 0;
  for (const std::uint32_t cell : cells) width = std::max(width, cell <= limit ? cell : 0);
  return width > 0 ? width : std::min(std::ranges::max(cells), limit);
}

/// Returns the number of characters that it added.
std::size_t append_harmless(std::string& out, std::string_view text, bool keep_newlines) {
  std::size_t width = 0;
  for (;;) {
    const auto other =
        std::ranges::find_if(text, [](char c) { return static_cast<unsigned char>(c - ' ') > '~' - ' '; });
    const auto ascii = static_cast<std::size_t>(other - text.begin());
    out.append(text.data(), ascii);
    width += ascii;
    text.remove_prefix(ascii);
    if (text.empty()) return width;
    const std::size_t length = printable_length(text);
    const char c = text.front();
    const std::string spelled = length > 0  ? std::string(text.substr(0, length))
                                : c == '\t' ? "    "
                                : c == '\n' && keep_newlines
                                    ? "\n"
                                    : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    out += spelled;
    width += length > 0 ? 1 : spelled.size();
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

std::string pager_command() {
  for (const char* variable : {"IRLOG_PAGER", "PAGER"}) {
    if (const char* command = std::getenv(variable)) return command;
  }
  return find_program("less", environment("PATH")) ? "less" : "";
}

}  // namespace

std::string harmless(std::string_view text, bool keep_newlines) {
  std::string result;
  append_harmless(result, text, keep_newlines);
  return result;
}

Styled& Styled::add(std::string_view text, Style style) {
  if (text.empty()) return *this;
  if (style != style_) bytes_.append({escape, static_cast<char>('A' + static_cast<int>(style))});
  style_ = style;
  width_ += append_harmless(bytes_, text, false);
  return *this;
}

Styled& Styled::append(const Styled& more) {
  if (more.bytes_.empty()) return *this;
  if (style_ != Style::plain) bytes_.append({escape, 'A'});
  style_ = more.style_;
  bytes_ += more.bytes_;
  width_ += more.width_;
  return *this;
}

Output::Output(Format format, Colour colour, bool page)
    : format_(format),
      coloured_(colour == Colour::always ||
                (colour == Colour::automatic && ::isatty(STDOUT_FILENO) != 0 &&
                 environment("NO_COLOR").empty() && environment("TERM") != "dumb")),
      page_(page && format == Format::text && ::isatty(STDOUT_FILENO) != 0) {}

Output::~Output() {
  // What was printed before an error still comes out.
  std::fwrite(buffer_.data(), 1, buffer_.size(), pager_ != nullptr ? pager_ : stdout);
  std::fflush(stdout);
  if (pager_ != nullptr) ::pclose(pager_);
}

void Output::flush() {
  if (page_ && !buffer_.empty()) {
    page_ = false;
    ::setenv("LESS", "FRX", 0);
    // The user's own command, run by a shell as git runs it.
    if (const std::string command = pager_command(); !command.empty())
      pager_ = ::popen(command.c_str(), "w");  // NOLINT(cert-env33-c)
  }
  std::FILE* stream = pager_ != nullptr ? pager_ : stdout;
  const bool written =
      std::fwrite(buffer_.data(), 1, buffer_.size(), stream) == buffer_.size() && std::fflush(stream) == 0;
  buffer_.clear();
  if (!written) fail_with_errno("write", "the output");
}

void Output::end_line() {
  buffer_ += '\n';
  if (buffer_.size() >= 1 << 15) flush();
}

void Output::write(std::string_view styled) {
  for (std::size_t style = 0;; styled.remove_prefix(2)) {
    const std::string_view run = styled.substr(0, styled.find(escape));
    if (coloured_ && style != 0) {
      buffer_.append("\x1b[").append(colour_codes.at(style)).append("m").append(run).append("\x1b[m");
    } else {
      buffer_ += run;
    }
    styled.remove_prefix(run.size());
    if (styled.empty()) return;
    style = static_cast<std::size_t>(styled[1] - 'A');
  }
}

void Output::line(const Styled& text) {
  write(text.bytes_);
  after_text_ = text.width() > 0;
  end_line();
}

void Output::gap() {
  if (after_text_) line();
}

JsonWriter& Output::begin_record() {
  json_.clear();
  return json_.begin_object();
}

void Output::end_record() { record(json_.end_object().text()); }

void Output::record(std::string_view json) {
  buffer_ += json;
  end_line();
}

Columns& Columns::cell(const Styled& text) {
  bytes_ += text.bytes_;
  cells_.push_back(
      {static_cast<std::uint32_t>(text.bytes_.size()), static_cast<std::uint32_t>(text.width())});
  return *this;
}

void Columns::row(std::span<const Styled> cells) {
  for (const Styled& text : cells) cell(text);
  row_ends_.push_back(cells_.size());
}

void Columns::heading(std::initializer_list<std::string_view> titles) {
  for (const std::string_view title : titles) cell({title, Style::heading});
  row_ends_.push_back(cells_.size());
}

std::vector<std::size_t> Columns::widths() const {
  std::vector<std::vector<std::uint32_t>> columns;
  for (std::size_t row = 0, begin = 0; row < row_ends_.size(); begin = row_ends_[row++]) {
    const std::size_t count = row_ends_[row] - begin;
    if (count == 1) continue;
    if (columns.size() < count) columns.resize(count);
    for (std::size_t i = 0; i < count; ++i) columns[i].push_back(cells_[begin + i].width);
  }
  std::vector<std::size_t> result(columns.size());
  std::ranges::transform(columns, result.begin(), column_width);
  return result;
}

void Columns::print(Output& out) {
  const std::vector<std::size_t> widths = this->widths();
  std::string_view bytes = bytes_;
  for (std::size_t row = 0, begin = 0; row < row_ends_.size(); begin = row_ends_[row++]) {
    const std::size_t count = row_ends_[row] - begin;
    std::size_t column = count == 1 ? 0 : indent_;
    std::size_t written = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Cell& cell = cells_[begin + i];
      const std::size_t width = count == 1 ? cell.width : widths[i];
      if (cell.width > 0) {
        const bool right = i < alignment_.size() && alignment_[i] == 'r' && cell.width < width;
        const std::size_t start =
            std::max(column + (right ? width - cell.width : 0), written == 0 ? 0 : written + 2);
        out.buffer_.append(start - written, ' ');
        out.write(bytes.substr(0, cell.size));
        written = start + cell.width;
      }
      bytes.remove_prefix(cell.size);
      if (width > 0) column += width + 2;
    }
    out.after_text_ = written > 0;
    out.end_line();
  }
  bytes_.clear();
  cells_.clear();
  row_ends_.clear();
}

void tell(std::string_view label, std::string_view text) {
  const std::string line = fmt::format("{}{}{}\n", label, label.empty() ? "" : ": ", harmless(text, true));
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace irlog
