#include "compilers/ghc/log_splitter.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/text.h"

namespace irlog::ghc {
namespace {

constexpr std::string_view title_start = "==================== ";
constexpr std::string_view title_end = " ====================";
constexpr std::string_view banner = "Glasgow Haskell Compiler, Version ";

std::string_view between(std::string_view text, std::string_view start, std::string_view ends) {
  const std::size_t at = text.find(start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find_first_of(ends));
}

bool is_indented(std::string_view line) { return line.empty() || line.front() == ' '; }

bool is_time_stamp(std::string_view line) {
  return line.ends_with(" UTC") && line.size() > 4 && line[4] == '-' && parse_count(line.substr(0, 4));
}

bool says_compiling(std::string_view line) {
  return line.starts_with('[') && contains(line.substr(0, 32), "] Compiling ");
}

bool is_message(std::string_view line) {
  if (is_indented(line)) return false;
  const std::string_view words = line.substr(0, line.find('"'));
  return line.starts_with("*** ") || line.starts_with("!!! ") || line.starts_with(banner) ||
         line.starts_with("Linking ") || says_compiling(line) || contains(words, ": warning:") ||
         contains(words, ": error:");
}

/// Newer compilers say how the binding is treated before they name it.
std::string_view binder_in(std::string_view line) {
  const std::vector<std::string_view> words = split(trimmed(line), ' ');
  return words.size() > 2 && !words[2].starts_with('[') ? words[2] : words.size() > 1 ? words[1] : "";
}

}  // namespace

Error LogEntry::error(std::size_t place, const std::string& cause) const {
  // The last line's ending may be ours, and not the file's.
  place = std::min(place, text.empty() ? 0 : text.size() - 1);
  const auto lines =
      static_cast<std::uint64_t>(std::ranges::count(std::string_view(text).substr(0, place), '\n'));
  return Error(fmt::format("{}:{} (byte {}): {}", file, line + lines + (text.empty() ? 0 : 1),
                           offset + place + (crlf ? lines : 0), cause));
}

bool LogSplitter::recognises(std::string_view start) {
  return std::ranges::any_of(lines_of(start), [](std::string_view line) {
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    return line.starts_with(banner) || line == "Rule fired" ||
           (line.starts_with(title_start) && trimmed(line).ends_with(title_end));
  });
}

LogEntry LogSplitter::entry(LogEntry::Kind kind, std::string_view title) const {
  return {.kind = kind,
          .title = std::string(title),
          .module = module_,
          .version = version_,
          .file = input_.name(),
          .line = input_.line_number(),
          .offset = input_.offset(),
          .crlf = crlf_};
}

// Some compilers wrap a long title.
std::string LogSplitter::section_title(std::string_view line) {
  std::string title(trimmed(line.substr(title_start.size())));
  while (!title.ends_with(title_end) && input_.peek(1) == " ")
    title.append(" ").append(trimmed(input_.line().value_or("")));
  if (title.ends_with(title_end)) title.resize(title.size() - title_end.size());
  return title;
}

std::optional<LogEntry> LogSplitter::progress(std::string_view line) {
  if (line.starts_with(banner)) version_ = between(line, banner, ",");
  const bool compiling = says_compiling(line);
  const bool in_pass = line.starts_with("*** ") && line.ends_with("]:");
  const std::string_view module = compiling ? between(line, "] Compiling ", " ")
                                  : in_pass ? between(line, " [", "]")
                                            : "";
  if (module.empty() || (!compiling && module == module_)) return std::nullopt;
  module_ = module;
  return entry(LogEntry::Kind::module, compiling ? between(line, "( ", ",") : "");
}

std::optional<LogEntry> LogSplitter::entry_begun_by(std::string_view line) {
  using Kind = LogEntry::Kind;
  const auto after_colon = [&] {
    return contains(line, ":") ? trimmed(line.substr(line.find(':') + 1)) : "";
  };
  if (is_indented(line)) return std::nullopt;
  if (line.starts_with(title_start)) return entry(Kind::section, section_title(line));
  if (line.starts_with("SimplBind")) return entry(Kind::binding, binder_in(line));
  if (line.starts_with("Rule fired")) return entry(Kind::rule, after_colon());
  if (line.starts_with("Inlining done:")) return entry(Kind::inlining, after_colon());
  return progress(line);
}

void LogSplitter::extend(LogEntry& entry, std::string_view line) const {
  if (entry.text.empty() && is_time_stamp(line)) {
    entry.line = input_.line_number();
    entry.offset = input_.offset();
    return;
  }
  if (entry.text.size() > Input::limit)
    throw input_.error(fmt::format("this dump is longer than {} MB", Input::limit >> 20));
  entry.text.append(line).push_back('\n');
}

std::optional<LogEntry> LogSplitter::next() {
  for (std::uint64_t start = input_.offset(); const auto line = input_.line(); start = input_.offset()) {
    crlf_ = input_.offset() - start == line->size() + 2;
    const bool ends =
        is_message(*line) || (current_ && current_->kind != LogEntry::Kind::section && !is_indented(*line));
    std::optional<LogEntry> begun = entry_begun_by(*line);
    if (begun || ends) {
      if (auto done = std::exchange(current_, std::move(begun))) return done;
    } else if (current_) {
      extend(*current_, *line);
    }
  }
  if (std::exchange(ended_, true)) return std::nullopt;
  if (!current_) current_ = entry(LogEntry::Kind::end, {});
  current_->last = true;
  return std::exchange(current_, std::nullopt);
}

}  // namespace irlog::ghc
