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
std::size_t column_width(std::vector<std::size_t>& cells) {
  constexpr std::size_t always_fits = 56;
  constexpr std::size_t widest = 80;
  std::ranges::sort(cells);
  const std::size_t limit = std::clamp(cells[cells.size() * 19 / 20], always_fits, widest);
  const auto too_long = std::ranges::upper_bound(cells, limit);
  return too_long == cells.begin() || *std::prev(too_long) == 0 ? std::min(cells.back(), limit)
                                                                : *std::prev(too_long);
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
  result.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    const char c = text.front();
    if (length > 0) {
      result.append(text.data(), length);
    } else if (c == '\t' || (c == '\n' && keep_newlines)) {
      result += c == '\t' ? "    " : "\n";
    } else {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

Styled& Styled::add(std::string_view text, Style style) {
  if (text.empty()) return *this;
  const std::string safe = harmless(text);
  bytes_.append({escape, static_cast<char>(style)}).append(safe);
  width_ += static_cast<std::size_t>(std::ranges::count_if(safe, [](char c) { return (c & 0xc0) != 0x80; }));
  return *this;
}

Styled& Styled::append(const Styled& more) {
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

void Output::line(const Styled& text) {
  std::string_view rest = text.bytes_;
  while (!rest.empty()) {
    const auto style = static_cast<std::size_t>(static_cast<unsigned char>(rest[1]));
    const std::string_view run = rest.substr(2, rest.find(escape, 2) - 2);
    if (coloured_ && style != 0) {
      buffer_.append("\x1b[").append(colour_codes.at(style)).append("m").append(run).append("\x1b[m");
    } else {
      buffer_ += run;
    }
    rest.remove_prefix(2 + run.size());
  }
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

void Columns::heading(std::initializer_list<std::string_view> titles) {
  std::vector<Styled>& cells = rows_.emplace_back();
  for (const std::string_view title : titles) cells.emplace_back(title, Style::heading);
}

void Columns::print(Output& out) {
  std::vector<std::vector<std::size_t>> columns;
  for (const std::vector<Styled>& cells : rows_) {
    if (cells.size() == 1) continue;
    columns.resize(std::max(columns.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) columns[i].push_back(cells[i].width());
  }
  std::vector<std::size_t> widths(columns.size());
  std::ranges::transform(columns, widths.begin(), column_width);
  for (const std::vector<Styled>& cells : rows_) {
    Styled line;
    std::size_t column = cells.size() == 1 ? 0 : indent_;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t width = cells.size() == 1 ? cells[i].width() : widths[i];
      if (cells[i].width() > 0) {
        const bool right = i < alignment_.size() && alignment_[i] == 'r';
        const std::size_t start = std::max(column + (right ? width - std::min(width, cells[i].width()) : 0),
                                           line.width() == 0 ? 0 : line.width() + 2);
        line.add(std::string(start - line.width(), ' ')).append(cells[i]);
      }
      if (width > 0) column += width + 2;
    }
    out.line(line);
  }
  rows_.clear();
}

void tell(std::string_view label, std::string_view text) {
  const std::string line = fmt::format("{}{}{}\n", label, label.empty() ? "" : ": ", harmless(text, true));
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace irlog
