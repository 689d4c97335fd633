#include "render/parts.h"

#include <algorithm>

#include "model/text.h"

namespace irlog {
namespace {

constexpr std::size_t longest_source = 100;

using Words = std::vector<std::string_view>;

/// The places of the words that both lines have, in order: a longest common subsequence. A phi can
/// have thousands of operands, so past a limit only words in the same place count.
std::vector<std::pair<std::size_t, std::size_t>> common_words(const Words& a, const Words& b) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  if (a.size() * b.size() > 10'000) {
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
      if (a[i] == b[i]) pairs.emplace_back(i, i);
    }
    return pairs;
  }
  const std::size_t stride = b.size() + 1;
  std::vector<int> lengths((a.size() + 1) * stride);
  const auto length = [&](std::size_t i, std::size_t j) -> int& { return lengths[i * stride + j]; };
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      length(i, j) = a[i] == b[j] ? length(i + 1, j + 1) + 1 : std::max(length(i + 1, j), length(i, j + 1));
    }
  }
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    if (a[i] == b[j]) {
      pairs.emplace_back(i++, j++);
    } else {
      ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
    }
  }
  return pairs;
}

std::string_view spanning(const Words& words, std::size_t begin, std::size_t end) {
  if (begin >= end) return {};
  return {words[begin].data(),
          static_cast<std::size_t>(words[end - 1].data() + words[end - 1].size() - words[begin].data())};
}

}  // namespace

void write_author(JsonWriter& json, const AuthorInfo& author) {
  json.begin_object().field("kind", to_string(author.kind)).field("name", author.name);
  if (const Rule* rule = author.rule) {
    if (!rule->file.empty())
      json.field("file", rule->file)
          .field("first_line", rule->first_line)
          .field("last_line", rule->last_line);
    if (!rule->text.empty()) json.field("text", rule->text);
  }
  json.end_object();
}

AuthorInfo author_of(const Rule& rule) { return {AuthorKind::rule, rule.name(), &rule}; }

void write_position(JsonWriter& json, const Function& function, const Position& position) {
  json.optional("pos", position.text());
  if (position.file.empty()) return;
  json.field("file", position.file).field("column", position.column);
  if (position.caller == SiteId::none) return;
  json.key("inlined_at").begin_array();
  for (SiteId site = position.caller; site != SiteId::none; site = function.position(site).caller) {
    json.value(function.position(site).text());
  }
  json.end_array();
}

void write_texts(JsonWriter& json, std::string_view key, std::span<const std::string> texts) {
  json.key(key).begin_array();
  for (const std::string& text : texts) json.value(text);
  json.end_array();
}

void write_size(JsonWriter& json, const Size& size) {
  json.key("size").begin_object();
  for (const auto& [name, count] : size) json.field(name, count);
  json.end_object();
}

Styled styled_id(const Function& function, CommitIndex commit) {
  return {function.id(commit).abbreviated(), Style::id};
}

Styled styled_author(const Function& function, CommitIndex commit) {
  const AuthorInfo author = function.author(commit);
  Styled text = commit == 0 && author.kind == AuthorKind::pass
                    ? Styled("(input)", Style::faint)
                    : Styled(author.name, author.kind == AuthorKind::rule ? Style::author : Style::plain);
  if (function.history().commits[commit].evidence == Evidence::inferred)
    text.add(" (inferred)", Style::warning);
  return text;
}

Styled styled_place(const Function& function, const Position& position) {
  Position call = position;
  while (call.caller != SiteId::none) call = function.position(call.caller);
  Styled text(call.text(), Style::place);
  return position.caller == SiteId::none ? text
                                         : text.add(" > ", Style::faint).add(position.text(), Style::place);
}

Styled short_text(const Rule& rule) {
  constexpr std::size_t longest = 110;
  return rule.identity.size() <= longest ? rule.identity : rule.identity.substr(0, longest - 3) + "...";
}

void print_rule(Output& out, const Rule& rule) {
  for (const std::string_view line : lines_of(rule.text)) out.line(Styled("    ").add(line));
}

void print_function_heading(Output& out, const FunctionInfo& function) {
  out.gap();
  out.line(Styled(function.name, Style::heading)
               .add(function.finished ? "" : "  (the compiler did not finish it)", Style::warning));
}

Styled SourceMargin::next(const Position& position) {
  if (position.file.empty() || (position.file == file_ && position.line == line_)) return {};
  file_ = position.file;
  line_ = position.line;
  const std::string_view line = function_.source_line(position);
  if (line.empty()) return {};
  std::size_t end = std::min(line.size(), longest_source);
  while (end > 0 && end < line.size() && (line[end] & 0xc0) == 0x80) --end;
  return Styled("| ", Style::faint)
      .add(line.substr(0, end), Style::faint)
      .add(end < line.size() ? "..." : "", Style::faint);
}

void add_change(Columns& rows, std::string_view before, std::string_view after, WordMarks marks,
                std::initializer_list<Styled> beside) {
  bool first = true;
  const auto add_row = [&](const Styled& text) {
    // Every row has a second cell, so that none is taken for an aside.
    rows.cell(text).cell({}).row(std::span(beside.begin(), std::exchange(first, false) ? beside.size() : 0));
  };
  if (before == after) return add_row(Styled("  ").add(after));
  if (before.empty() || after.empty() || marks == WordMarks::none) {
    if (!before.empty()) add_row(Styled("- ", Style::removed).add(before, Style::removed));
    if (!after.empty()) add_row(Styled("+ ", Style::added).add(after, Style::added));
    return;
  }
  const Words a = split(before, ' ');
  const Words b = split(after, ' ');
  auto pairs = common_words(a, b);
  pairs.emplace_back(a.size(), b.size());
  Styled old_row("-", Style::removed);
  Styled new_row("+", Style::added);
  Styled both("~");
  std::size_t i = 0;
  std::size_t j = 0;
  for (const auto& [next_i, next_j] : pairs) {
    const std::string_view gone = spanning(a, i, next_i);
    const std::string_view come = spanning(b, j, next_j);
    if (!gone.empty() || !come.empty()) both.add(" ");
    if (!gone.empty()) {
      old_row.add(" ").add(gone, Style::removed_word);
      both.add("[-" + std::string(gone) + "-]", Style::removed);
    }
    if (!come.empty()) {
      new_row.add(" ").add(come, Style::added_word);
      both.add("{+" + std::string(come) + "+}", Style::added);
    }
    if (next_i == a.size()) break;
    old_row.add(" ").add(a[next_i], Style::removed);
    new_row.add(" ").add(a[next_i], Style::added);
    both.add(" ").add(a[next_i]);
    i = next_i + 1;
    j = next_j + 1;
  }
  if (marks == WordMarks::brackets) return add_row(both);
  add_row(old_row);
  add_row(new_row);
}

}  // namespace irlog
