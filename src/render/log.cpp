#include "render/log.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "model/text.h"
#include "render/parts.h"
#include "render/why.h"

namespace irlog {
namespace {

void write_values(JsonWriter& json, std::string_view key, const History& history,
                  const std::vector<ValueId>& values) {
  if (values.empty()) return;
  json.key(key).begin_array();
  for (const ValueId value : values) json.value(history.name(value));
  json.end_array();
}

std::string some_names(const History& history, const std::vector<ValueId>& values) {
  constexpr std::size_t most = 6;
  std::string text;
  for (std::size_t i = 0; i < std::min(values.size(), most); ++i)
    text += (i == 0 ? "" : ", ") + history.name(values[i]);
  return values.size() > most ? fmt::format("{} and {} more", text, values.size() - most) : text;
}

std::uint32_t rules_in(const History& history, const FoldedCommits& folded) {
  return static_cast<std::uint32_t>(
      std::count_if(history.commits.begin() + folded.first, history.commits.begin() + folded.last + 1,
                    [](const Commit& commit) { return commit.author.kind == AuthorKind::rule; }));
}

class LogPrinter {
 public:
  LogPrinter(Output& out, const Function& function, const LogStyle& style)
      : out_(out), function_(function), history_(function.history()), style_(style) {}

  void print(const std::vector<LogItem>& items) {
    std::vector<std::span<const LogItem>> groups;
    for (const LogItem& item : items) {
      const bool joins = style_.fold_minor && !groups.empty() && minor(item) && minor(groups.back().back());
      if (joins) {
        groups.back() = {groups.back().data(), groups.back().size() + 1};
      } else {
        groups.emplace_back(&item, 1);
      }
    }
    if (!style_.reverse) std::ranges::reverse(groups);
    for (const auto group : groups) {
      if (group.size() > 1) {
        print_minor(group);
      } else {
        std::visit([&](const auto& item) { print_item(item); }, group.front());
      }
    }
    rows_.print(out_);
  }

 private:
  static bool minor(const LogItem& item) {
    const auto* entry = std::get_if<LogEntry>(&item);
    return entry != nullptr && entry->minor() && entry->merged.empty();
  }

  /// In the long form, a row stands alone between commits.
  void add_row(std::initializer_list<Styled> cells) {
    rows_.row(cells);
    if (style_.oneline) return;
    out_.gap();
    rows_.print(out_);
  }

  /// The edit that says most about a commit: for a rule, the one to the value that it fired on.
  [[nodiscard]] const Edit* leading_edit(const LogEntry& entry) const {
    if (entry.edits.empty()) return nullptr;
    if (history_.commits[entry.commit].author.kind != AuthorKind::pass) return entry.edits.front();
    return std::ranges::max(entry.edits, {}, [&](const Edit* edit) {
      const auto changes = function_.changes(edit->value);
      const bool lasts = changes.back().edit->kind != EditKind::remove;
      const bool rewritten = std::ranges::any_of(changes, [&](const Change& change) {
        return history_.commits[change.commit].author.kind == AuthorKind::rule;
      });
      return std::tuple(edit->substantial() && edit->kind != EditKind::add && edit->kind != EditKind::remove,
                        rewritten && edit->kind != EditKind::remove, edit->substantial(),
                        edit->kind != EditKind::remove, history_.values[edit->value].role != Role::block,
                        lasts, !history_.operands(edit->after).empty());
    });
  }

  /// What an edit did that its node's text does not show.
  [[nodiscard]] std::string remark(const Edit& edit, CommitIndex commit) const {
    if (edit.successor != ValueId::none) return "replaced by " + history_.name(edit.successor);
    if (edit.kind == EditKind::add || edit.kind == EditKind::remove) return {};
    const ValueId was_in = function_.changes(edit.value, commit - 1).back().edit->block;
    if (was_in != edit.block && edit.block != ValueId::none) return "moved to " + history_.name(edit.block);
    if (edit.follows == ValueId::none) return {};
    return edit.follows == ValueId::front ? "put first" : "put after " + history_.name(edit.follows);
  }

  void print_minor(std::span<const LogItem> group) {
    std::vector<std::string_view> passes;
    for (const LogItem& item : group) {
      const std::string_view pass = function_.pass(std::get<LogEntry>(item).commit);
      if (passes.empty() || passes.back() != pass) passes.push_back(pass);
    }
    const auto& last = std::get<LogEntry>(group.back());
    add_row({styled_id(function_, last.commit),
             {function_.pass(last.commit), Style::pass},
             {fmt::format("({} minor commits)", group.size()), Style::faint},
             function_.text(last.edits.front()->value, last.edits.front()->after),
             {fmt::format("({})", fmt::join(passes, ", ")), Style::faint}});
  }

  void print_item(const FoldedCommits& folded) {
    const std::uint32_t rules = rules_in(history_, folded);
    const std::uint32_t others = folded.last - folded.first + 1 - rules;
    std::string text = rules == 0 ? "" : counted(rules, "rule") + " applied";
    if (others > 0) text += rules == 0 ? counted(others, "step") : ", " + counted(others, "other step");
    if (!style_.oneline) out_.gap();
    rows_.aside({"   ... " + text, Style::faint});
    if (!style_.oneline) rows_.print(out_);
  }

  void print_item(const MissedRule& missed) {
    const Answer& answer = missed.answer;
    add_row({{"not applied", Style::warning},
             {answer.pass, Style::pass},
             {missed.rule->name(), Style::author},
             function_.text(answer.value, function_.node(answer.value, answer.commit)),
             styled_reason(function_, answer, true)});
  }

  void print_item(const LogEntry& entry) {
    if (style_.oneline) {
      rows_.row({styled_id(function_, entry.commit),
                 {function_.pass(entry.commit), Style::pass},
                 styled_author(function_, entry.commit),
                 subject(entry),
                 {aside(entry), Style::faint}});
      if (style_.patch || style_.stat) rows_.print(out_);
    } else {
      print_header(entry);
    }
    if (style_.stat) out_.line({"  " + tally(entry), Style::faint});
    if (style_.patch) {
      print_patch(entry);
    } else if (!style_.oneline && !style_.stat) {
      out_.line(Styled("  ").append(subject(entry)).add("  ").add(aside(entry), Style::faint));
    }
  }

  [[nodiscard]] Styled subject(const LogEntry& entry) const {
    const Edit* edit = leading_edit(entry);
    if (edit == nullptr) {
      return {entry.doomed.empty() ? "(no change)" : "leaves " + some_names(history_, entry.doomed) + " dead",
              Style::faint};
    }
    if (edit->kind == EditKind::remove)
      return {"- " + function_.text(edit->value, edit->before), Style::removed};
    return function_.text(edit->value, edit->after);
  }

  [[nodiscard]] std::string aside(const LogEntry& entry) const {
    std::vector<std::string> notes;
    const Edit* leading = leading_edit(entry);
    if (leading != nullptr) notes.push_back(remark(*leading, entry.commit));
    // A rule's other edits are part of what it did to the value. A pass's are not.
    const bool whole = history_.commits[entry.commit].author.kind != AuthorKind::pass;
    const LogEntry all = whole ? entry_of(history_, entry.commit) : LogEntry{};
    std::uint32_t added = 0;
    std::uint32_t removed = 0;
    std::uint32_t changed = 0;
    for (const Edit* edit : (whole ? all : entry).edits) {
      if (edit != leading)
        ++(edit->kind == EditKind::add ? added : edit->kind == EditKind::remove ? removed : changed);
    }
    if (added > 0) notes.push_back('+' + counted(added, "value"));
    if (removed > 0) notes.push_back('-' + counted(removed, "value"));
    if (changed > 0) notes.push_back(with_commas(changed) + " more changed");
    if (!entry.doomed.empty() && leading != nullptr)
      notes.push_back("leaves " + some_names(history_, entry.doomed) + " dead");
    if (!entry.merged.empty()) notes.push_back("merged in: " + some_names(history_, entry.merged));
    std::erase(notes, "");
    return notes.empty() ? "" : fmt::format("({})", fmt::join(notes, ", "));
  }

  [[nodiscard]] static std::string tally(const LogEntry& entry) {
    std::map<EditKind, std::uint32_t> counts;
    for (const Edit* edit : entry.edits) ++counts[edit->kind];
    std::string text = counted(entry.edits.size(), "edit");
    for (const auto& [kind, count] : counts) {
      text += fmt::format("{} {} {}", kind == counts.begin()->first ? ":" : ",", with_commas(count),
                          to_string(kind));
    }
    return text;
  }

  void print_header(const LogEntry& entry) {
    const AuthorInfo author = function_.author(entry.commit);
    out_.gap();
    out_.line(Styled("commit " + function_.id(entry.commit).hex(), Style::id)
                  .add("  ")
                  .add(function_.info().name, Style::heading));
    out_.line(Styled("Author: ").append(styled_author(function_, entry.commit)));
    out_.line(Styled("Pass:   ").add(function_.pass(entry.commit), Style::pass));
    out_.gap();
    if (author.rule != nullptr) print_rule(out_, *author.rule);
    for (const Note& note : function_.attachments().notes) {
      if (note.commit != entry.commit) continue;
      for (const std::string_view line : lines_of(function_.attachments().text(note.text)))
        out_.line(Styled("    ").add(line));
    }
    out_.gap();
  }

  void print_patch(const LogEntry& entry) {
    Columns rows({}, 2);
    SourceMargin margin(function_);
    for (const Edit* edit : entry.edits) {
      const Position position = function_.position(edit->value, entry.commit);
      add_change(rows, function_.text(edit->value, edit->before), function_.text(edit->value, edit->after),
                 word_marks(out_, style_.word_diff),
                 {{remark(*edit, entry.commit), Style::faint},
                  styled_place(function_, position),
                  margin.next(position)});
    }
    rows.print(out_);
    if (!entry.doomed.empty()) {
      out_.line({"  This leaves " + some_names(history_, entry.doomed) + " dead.", Style::warning});
    }
    if (!entry.merged.empty())
      out_.line({"  Merged in: " + some_names(history_, entry.merged), Style::faint});
    const std::size_t others = history_.commits[entry.commit].edit_count - entry.edits.size();
    if (others > 0) {
      out_.line({fmt::format("  ({}: irlog show {})", counted(others, "other edit"),
                             function_.id(entry.commit).abbreviated()),
                 Style::faint});
    }
  }

  Output& out_;
  const Function& function_;
  const History& history_;
  const LogStyle& style_;
  Columns rows_;
};

void write_item(JsonWriter& json, const Function& function, const LogItem& item) {
  if (const auto* entry = std::get_if<LogEntry>(&item)) return write_commit(json, function, *entry);
  if (const auto* missed = std::get_if<MissedRule>(&item)) {
    write_answer(json, function, missed->answer);
    return write_author(json.key("rule"), author_of(*missed->rule));
  }
  const auto& folded = std::get<FoldedCommits>(item);
  json.field("func", function.info().name).field("folded", folded.last - folded.first + 1);
  json.field("rules", rules_in(function.history(), folded));
  json.field("first", function.id(folded.first).hex()).field("last", function.id(folded.last).hex());
}

}  // namespace

void write_commit(JsonWriter& json, const Function& function, const LogEntry& entry) {
  const History& history = function.history();
  const CommitIndex commit = entry.commit;
  json.field("id", function.id(commit).hex())
      .optional("parent", commit == 0 ? "" : function.id(commit - 1).hex());
  json.field("tree", function.ids()[commit].tree.hex())
      .field("func", function.info().name)
      .field("pass", function.pass(commit));
  write_author(json.key("author"), function.author(commit));
  json.field("evidence", to_string(history.commits[commit].evidence)).key("edits").begin_array();
  for (const Edit* edit : entry.edits) {
    json.begin_object().field("kind", to_string(edit->kind)).field("value", history.name(edit->value));
    json.optional("before", function.text(edit->value, edit->before))
        .optional("after", function.text(edit->value, edit->after));
    write_position(json, function, function.position(edit->value, commit));
    if (edit->block != ValueId::none) json.field("block", history.name(edit->block));
    if (edit->follows != ValueId::none)
      json.optional("follows", edit->follows == ValueId::front ? "" : history.name(edit->follows));
    if (edit->successor != ValueId::none) json.field("successor", history.name(edit->successor));
    json.end_object();
  }
  json.end_array();
  write_values(json, "merged", history, entry.merged);
  write_values(json, "leaves_dead", history, entry.doomed);
}

void print_log(Output& out, const Function& function, const std::vector<LogItem>& items,
               const LogStyle& style, Evidence origin) {
  if (items.empty()) return;
  if (out.json()) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      JsonWriter& json = out.begin_record();
      write_item(json, function, items[style.reverse ? i : items.size() - 1 - i]);
      if (origin == Evidence::inferred) json.field("origin", to_string(origin));
      out.end_record();
    }
    return;
  }
  if (style.oneline && style.headings) print_function_heading(out, function.info());
  if (origin == Evidence::inferred)
    out.line({"That the value came from " + function.info().name + " is inferred.", Style::warning});
  LogPrinter(out, function, style).print(items);
}

}  // namespace irlog
