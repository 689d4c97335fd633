#include "render/ir.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text.h"
#include "render/parts.h"

namespace irlog {
namespace {

void write_node(JsonWriter& json, const Function& function, ValueId value, NodeIndex node,
                CommitIndex commit) {
  json.field("func", function.info().name).field("value", function.history().name(value));
  json.field("node", node_id(function.history(), node).hex()).field("text", function.text(value, node));
  write_position(json, function, function.position(value, commit));
}

void write_blame(JsonWriter& json, const Function& function, const Blame& line, CommitIndex revision) {
  write_node(json, function, line.value, line.node, revision);
  json.field("commit", function.id(line.commit).hex()).field("pass", function.pass(line.commit));
  write_author(json.key("author"), function.author(line.commit));
  write_author(json.key("born"), function.author(line.born));
  json.field("evidence", to_string(function.history().commits[line.commit].evidence));
  if (line.swept == no_commit) return;
  json.key("swept")
      .begin_object()
      .field("commit", function.id(line.swept).hex())
      .field("pass", function.pass(line.swept));
  write_author(json.key("author"), function.author(line.swept));
  json.end_object();
}

Styled indented(std::uint32_t depth, std::string_view text, Style style = Style::plain) {
  return Styled(std::string(std::size_t{2} * depth, ' ')).add(text, style);
}

/// `a > b > c`, without the middle of a long chain.
Styled styled_authors(const std::vector<AuthorInfo>& authors) {
  Styled text;
  for (std::size_t i = 0; i < authors.size(); ++i) {
    const bool left_out = authors.size() > 4 && i >= 2 && i + 1 < authors.size();
    if (left_out && i > 2) continue;
    text.add(i == 0 ? "" : " > ", Style::faint);
    if (left_out) {
      text.add(fmt::format("({} more)", authors.size() - 3), Style::faint);
    } else {
      text.add(authors[i].name, authors[i].kind == AuthorKind::rule ? Style::author : Style::plain);
    }
  }
  return text;
}

}  // namespace

void print_tree(Output& out, const Function& function, CommitIndex commit) {
  const History& history = function.history();
  const Tree tree(history, commit);
  const std::vector<Listed> lines = listing(tree);
  if (out.json()) {
    for (const auto [value, depth] : lines) {
      JsonWriter& json = out.begin_record();
      write_node(json, function, value, tree.node(value), commit);
      json.optional("block", tree.block(value) == ValueId::none ? "" : history.name(tree.block(value)));
      out.end_record();
    }
    return;
  }
  out.gap();
  out.line(Styled(function.info().name, Style::heading)
               .add("  ")
               .append(styled_id(function, commit))
               .add("  ")
               .add(function.pass(commit), Style::pass));
  Columns rows;
  SourceMargin margin(function);
  const auto add_row = [&](ValueId value, Styled text) {
    const Position position = function.position(value, commit);
    rows.row({std::move(text), styled_place(function, position), margin.next(position)});
  };
  if (const std::vector<PrintedLine> printed = function.dialect().print(tree); !printed.empty()) {
    for (const PrintedLine& line : printed) {
      if (line.value == ValueId::none || function.position(line.value, commit).file.empty()) {
        rows.aside(Styled(line.text));
      } else {
        add_row(line.value, Styled(line.text));
      }
    }
    return rows.print(out);
  }
  ValueId open = ValueId::none;
  std::string exit;
  const auto close_block = [&] {
    if (!exit.empty()) add_row(open, indented(1, std::exchange(exit, {})));
  };
  for (const auto [value, depth] : lines) {
    const Role role = history.values[value].role;
    // A block's own instructions are those of its exit.
    if (depth == 0 || (depth == 1 && role == Role::instruction)) close_block();
    if (role == Role::block) {
      std::string header;
      std::tie(header, exit) = function.dialect().block_lines(history, value, tree.node(value));
      rows.aside(indented(depth, header, Style::heading));
      open = value;
    } else if (role == Role::instruction) {
      rows.row({indented(2, function.text(value, tree.node(value)), Style::added), {}});
    } else {
      add_row(value, indented(depth, function.text(value, tree.node(value))));
    }
  }
  close_block();
  rows.print(out);
}

void print_blame(Output& out, const Function& function, std::span<const Blame> lines, CommitIndex revision) {
  Columns rows;
  SourceMargin margin(function);
  for (const Blame& line : lines) {
    if (out.json()) {
      write_blame(out.begin_record(), function, line, revision);
      out.end_record();
      continue;
    }
    Styled authors;
    Styled sweeper;
    if (line.swept == no_commit) {
      if (line.born != 0 && line.born != line.commit)
        authors.append(styled_author(function, line.born)).add(" > ", Style::faint);
    } else if (line.swept != line.commit) {
      sweeper.add("swept up by " + function.author(line.swept).name, Style::faint);
    }
    const Position position = function.position(line.value, revision);
    const Role role = function.history().values[line.value].role;
    rows.row({styled_id(function, line.commit), authors.append(styled_author(function, line.commit)),
              styled_place(function, position),
              indented(line.depth, function.text(line.value, line.node),
                       role == Role::block ? Style::heading : Style::plain),
              sweeper, role == Role::block && line.swept == no_commit ? Styled() : margin.next(position)});
  }
  rows.print(out);
}

void print_diff(Output& out, const Snapshot& a, const Snapshot& b, std::span<const Difference> differences,
                bool word_diff) {
  if (differences.empty()) return;
  if (out.json()) {
    for (const Difference& difference : differences) {
      JsonWriter& json = out.begin_record();
      json.field("func", b.function->info().name)
          .field("kind", to_string(difference.kind))
          .field("value", difference.value);
      json.optional("before", difference.before)
          .optional("after", difference.after)
          .key("authors")
          .begin_array();
      for (const AuthorInfo& author : difference.authors) write_author(json, author);
      json.end_array().field("evidence", to_string(difference.evidence)).field("block", difference.block);
      write_position(json, *(difference.after.empty() ? a : b).function, difference.position);
      out.end_record();
    }
    return;
  }
  out.gap();
  for (const Snapshot* side : {&a, &b}) {
    out.line(Styled((side == &a ? "--- " : "+++ ") + side->function->info().name, Style::heading)
                 .add("  ")
                 .append(styled_id(*side->function, side->commit))
                 .add("  ")
                 .add(side->function->pass(side->commit), Style::pass));
  }
  Columns rows;
  SourceMargin old_margin(*a.function);
  SourceMargin new_margin(*b.function);
  const std::string* block = nullptr;
  for (const Difference& difference : differences) {
    if (block == nullptr || *block != difference.block)
      rows.aside({"@@ " + difference.block + " @@", Style::pass});
    block = &difference.block;
    Styled authors = styled_authors(difference.authors);
    if (difference.evidence == Evidence::inferred) authors.add(" (inferred)", Style::warning);
    if (!difference.moved_from.empty()) {
      authors.add(" (moved from " + difference.moved_from + ')', Style::faint);
    } else if (difference.before == difference.after) {
      authors.add(difference.kind == EditKind::replace ? " (replaced)" : " (reordered)", Style::faint);
    }
    SourceMargin& margin = difference.after.empty() && a.function != b.function ? old_margin : new_margin;
    add_change(rows, difference.before, difference.after, word_marks(out, word_diff),
               {authors, {difference.position.text(), Style::place}, margin.next(difference.position)});
  }
  rows.print(out);
}

void DiffStat::add(const FunctionInfo& function, std::span<const Difference> differences) {
  if (differences.empty()) return;
  Counts& counts = functions_.emplace_back(Counts{function.name});
  for (const Difference& difference : differences) {
    ++(difference.kind == EditKind::add      ? counts.added
       : difference.kind == EditKind::remove ? counts.removed
                                             : counts.changed);
  }
}

void DiffStat::print() {
  constexpr std::uint64_t bar = 40;
  std::uint64_t most = bar;
  for (const Counts& counts : functions_) most = std::max(most, counts.all());
  Columns rows("lrl");
  Counts total;
  for (const Counts& counts : functions_) {
    if (out_.json()) {
      out_.begin_record()
          .field("func", counts.name)
          .field("added", counts.added)
          .field("removed", counts.removed)
          .field("changed", counts.changed);
      out_.end_record();
      continue;
    }
    const auto marks = [&](std::uint64_t count, char mark) {
      return std::string((count * bar + most - 1) / most, mark);
    };
    rows.row({counts.name, with_commas(counts.all()),
              Styled(marks(counts.added, '+'), Style::added)
                  .add(marks(counts.changed, '~'), Style::id)
                  .add(marks(counts.removed, '-'), Style::removed)});
    total = {{}, total.added + counts.added, total.removed + counts.removed, total.changed + counts.changed};
  }
  if (out_.json() || functions_.empty()) return;
  rows.print(out_);
  out_.line(fmt::format("{} changed: {} added (+), {} changed (~), {} removed (-)",
                        counted(functions_.size(), "function"), counted(total.added, "node"),
                        with_commas(total.changed), with_commas(total.removed)));
}

}  // namespace irlog
