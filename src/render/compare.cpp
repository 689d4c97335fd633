#include "render/compare.h"

#include <fmt/format.h>

#include <ranges>

#include "model/text.h"
#include "render/log.h"
#include "render/parts.h"

namespace irlog {
namespace {

using Status = Divergence::Status;

std::string_view name_of(Status status) {
  return std::array{"changed", "added", "removed"}.at(number(status));
}

const std::string& name_of(const Divergence& function) {
  return function.functions.at(function.functions[1] != nullptr ? 1 : 0)->name;
}

std::vector<std::pair<std::string_view, std::int64_t>> named(const Totals& change) {
  std::vector<std::pair<std::string_view, std::int64_t>> all{{"size", change.size}};
  for (std::size_t kind = 0; kind < cost_kind_count; ++kind)
    all.emplace_back(to_string(static_cast<CostKind>(kind)), change.costs.at(kind));
  all.emplace_back("inlined", change.inlined);
  return all;
}

Styled styled_change(const Totals& change) {
  Styled text;
  for (const auto& [name, count] : named(change)) {
    if (count != 0)
      text.add(text.width() == 0 ? "" : ", ")
          .add(name)
          .add(fmt::format(" {:+}", count), count > 0 ? Style::removed : Style::added);
  }
  return text.width() == 0 ? Styled("the same size and costs", Style::faint) : text;
}

void write_function(Output& out, const Divergence& function) {
  JsonWriter json;
  json.begin_object().field("func", name_of(function)).field("status", name_of(function.status));
  json.optional("pass", function.passes.at(function.cause))
      .optional("parted_by", function.authors.at(function.cause));
  json.field("evidence", to_string(Evidence::inferred))
      .field("impact", function.impact)
      .key("change")
      .begin_object();
  for (const auto& [name, count] : named(function.change)) json.field(name, count);
  const auto side = [&](std::size_t which) {
    return function.details.at(which).empty() ? "null" : function.details.at(which);
  };
  out.record(fmt::format(R"({},"a":{},"b":{}}})", json.end_object().text(), side(0), side(1)));
}

void print_commits(Output& out, QueryScope& scope, const Both<Target>& targets,
                   const Divergence& divergence) {
  Columns rows("", 4);
  for (const std::size_t side : {0, 1}) {
    const Run& run = *targets.at(side).run;
    const CommitIndex commit = divergence.parting.commits.at(side);
    if (commit == no_commit) {
      rows.row({run.info().name, {"(none)", Style::faint}});
      continue;
    }
    const Function& function = scope.load(run, *divergence.functions.at(side));
    const std::span<const Edit> edits = function.history().edits(commit);
    Styled what(counted(edits.size(), "edit"), Style::faint);
    Position at;
    if (!edits.empty() && (edits.size() == 1 || function.author(commit).kind == AuthorKind::rule)) {
      const Edit& edit = edits.front();
      what = edit.after == NodeIndex::none ? "- " + function.text(edit.value, edit.before)
                                           : function.text(edit.value, edit.after);
      at = function.position(edit.value, commit);
    }
    rows.row({run.info().name,
              styled_id(function, commit),
              {function.pass(commit), Style::pass},
              styled_author(function, commit),
              styled_place(function, at),
              what});
  }
  rows.print(out);
}

void print_rest(Output& out, std::size_t count, std::size_t shown, std::string_view noun) {
  if (count > shown) out.line({"  and " + counted(count - shown, "more " + std::string(noun)), Style::faint});
}

void print_group(Output& out, QueryScope& scope, const Both<Target>& targets, const DivergenceGroup& group,
                 std::size_t most) {
  const Divergence& first = group.functions.front();
  const std::string& author = first.authors.at(first.cause);
  const std::string& pass = first.passes.at(first.cause);
  const bool from_start = first.parting.commits.at(first.cause) == 0;
  out.gap();
  out.line(Styled(first.status != Status::changed ? std::string(name_of(first.status))
                  : from_start                    ? "Different from the start"
                               : "Parted by " + author + (author == pass ? "" : " in " + pass),
                  Style::heading)
               .add(first.status == Status::changed ? " (inferred)" : "", Style::warning)
               .add(": " + counted(group.functions.size(), "function") + ", ")
               .append(styled_change(group.change)));
  for (const Divergence& function : group.functions | std::views::take(most)) {
    out.line(Styled("  ").add(name_of(function)).add("  ").append(styled_change(function.change)));
    if (function.status == Status::changed) print_commits(out, scope, targets, function);
  }
  print_rest(out, group.functions.size(), most, "function");
}

void print_rules(Output& out, const Both<Target>& targets, std::span<const RuleChange> rules,
                 std::size_t most) {
  if (rules.empty()) return;
  out.gap();
  out.line({"Rules that fired more or less", Style::heading});
  Columns rows("rr", 2);
  rows.heading({targets[0].run->info().name, targets[1].run->info().name, "RULE", "TEXT"});
  for (const auto& [rule, fired] : rules | std::views::take(most))
    rows.row(
        {with_commas(fired[0]), with_commas(fired[1]), {rule->name(), Style::author}, short_text(*rule)});
  rows.print(out);
  print_rest(out, rules.size(), most, "rule");
}

}  // namespace

std::string commit_as_json(const Function& function, CommitIndex commit) {
  JsonWriter json;
  write_commit(json.begin_object(), function, entry_of(function.history(), commit));
  return json.end_object().text();
}

void print_comparison(Output& out, QueryScope& scope, const Both<Target>& targets,
                      const Comparison& comparison, bool all) {
  std::array<std::size_t, 3> counts{};
  for (const DivergenceGroup& group : comparison.groups) {
    counts.at(number(group.functions.front().status)) += group.functions.size();
    for (const Divergence& function : out.json() ? std::span(group.functions) : std::span<const Divergence>())
      write_function(out, function);
  }
  if (out.json()) return;
  if (comparison.groups.empty())
    return out.line("The final code is the same in " + counted(comparison.equal, "function"));
  out.line(
      Styled(fmt::format("{} changed, {} added, {} removed, {} the same: ", counted(counts[0], "function"),
                         with_commas(counts[1]), with_commas(counts[2]), with_commas(comparison.equal)))
          .append(styled_change(comparison.change)));
  const std::size_t most = all ? UINT32_MAX : 8;
  std::size_t changed = 0;
  for (const DivergenceGroup& group : comparison.groups) {
    if (group.functions.front().status != Status::changed || ++changed <= most)
      print_group(out, scope, targets, group, all ? most : 3);
  }
  if (changed > most) out.gap();
  print_rest(out, changed, most, "author");
  print_rules(out, targets, comparison.rules, most);
}

}  // namespace irlog
