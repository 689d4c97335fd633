#include "render/costs.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

#include "model/text.h"
#include "render/parts.h"

namespace irlog {
namespace {

constexpr std::size_t most_functions = 10;
constexpr std::size_t most_in_section = 8;

void write_cost(JsonWriter& json, const ListedCost& cost, Fate fate) {
  json.field("func", cost.function->name).field("kind", to_string(cost.kind));
  json.optional("pos", cost.stack.empty() ? "" : cost.stack.front().text());
  if (!cost.stack.empty())
    json.field("file", cost.stack.front().file).field("column", cost.stack.front().column);
  if (cost.stack.size() > 1) {
    json.key("inlined_at").begin_array();
    for (const SourcePlace& call : std::span(cost.stack).subspan(1)) json.value(call.text());
    json.end_array();
  }
  cost.loop_depth ? json.field("loop_depth", *cost.loop_depth) : json.field("loop_depth", nullptr);
  json.optional("what", cost.what).optional("reason", cost.reason).optional("value", cost.name);
  json.optional("commit", cost.id ? cost.id->hex() : "").optional("pass", cost.pass).key("author");
  if (cost.author.name.empty()) {
    json.value(nullptr);
  } else {
    write_author(json, cost.author);
  }
  json.field("evidence", to_string(cost.evidence)).field("removed", fate == Fate::removed);
}

Styled styled_stack(const ListedCost& cost) {
  Styled text;
  for (const SourcePlace& place : std::views::reverse(cost.stack))
    text.add(text.width() == 0 ? "" : " > ", Style::faint).add(place.text(), Style::place);
  return text;
}

Styled styled_maker(const ListedCost& cost) {
  if (cost.commit == 0) return {"(input)", Style::faint};
  Styled text(cost.pass, Style::pass);
  if (cost.author.name != cost.pass) text.add(" ").add(cost.author.name, Style::author);
  return text.add(cost.evidence == Evidence::inferred ? " (inferred)" : "", Style::warning);
}

void add_cost(Columns& rows, const ListedCost& cost, Fate fate) {
  // Some callees, such as those of templates, have names that would fill the screen.
  constexpr std::size_t longest = 70;
  const bool inlined = fate == Fate::removed && cost.kind == CostKind::not_inlined;
  rows.row({cost.loop_depth ? std::to_string(*cost.loop_depth) : "-",
            {inlined ? "call" : to_string(cost.kind), fate == Fate::removed ? Style::added : Style::removed},
            styled_stack(cost),
            cost.function->name,
            cost.name,
            {cost.id ? cost.id->abbreviated() : "", Style::id},
            styled_maker(cost),
            cost.what.size() <= longest ? cost.what : cost.what.substr(0, longest - 3) + "..."});
  for (const std::string_view line : lines_of(cost.reason))
    rows.aside(Styled("       ").add(line, Style::faint));
}

void print_section(Output& out, std::string_view title, const std::vector<const ListedCost*>& costs,
                   Fate fate) {
  if (costs.empty()) return;
  out.gap();
  out.line({title, Style::heading});
  Columns rows("r", 2);
  for (const ListedCost* cost : costs | std::views::take(most_in_section)) add_cost(rows, *cost, fate);
  rows.print(out);
  if (costs.size() > most_in_section) {
    out.line({"  and " + with_commas(costs.size() - most_in_section) + " more, which 'irlog costs" +
                  (fate == Fate::removed ? " --removed" : "") + "' lists",
              Style::faint});
  }
}

std::vector<const ListedCost*> those(const std::vector<ListedCost>& costs, const auto& wanted) {
  std::vector<const ListedCost*> some;
  for (const ListedCost& cost : costs) {
    if (wanted(cost)) some.push_back(&cost);
  }
  return some;
}

void print_rules(Output& out, const Story& story) {
  if (story.rules.empty()) return;
  out.gap();
  out.line({"Rewritten by", Style::heading});
  Columns rows("", 2);
  for (auto rule = story.rules.begin(); rule != story.rules.end();) {
    const auto end =
        std::find_if(rule, story.rules.end(), [&](const auto& next) { return next.second != rule->second; });
    Styled names;
    for (const auto& each : std::span(rule, end) | std::views::take(most_in_section / 2))
      names.add(names.width() == 0 ? "" : ", ").add(each.first.name, Style::author);
    if (const std::size_t count = end - rule; count > most_in_section / 2)
      names.add(" and " + with_commas(count - most_in_section / 2) + " more", Style::faint);
    rows.row({{rule->second, Style::pass}, names});
    rule = end;
  }
  rows.print(out);
}

}  // namespace

void print_costs(Output& out, std::span<const ListedCost> costs, Fate fate) {
  Columns rows("r");
  rows.heading({"LOOPS", "KIND", "SOURCE", "FUNCTION", "VALUE", "COMMIT",
                fate == Fate::removed ? "DECIDED BY" : "MADE BY", "WHAT"});
  for (const ListedCost& cost : costs) {
    if (out.json()) {
      write_cost(out.begin_record(), cost, fate);
      out.end_record();
    } else {
      add_cost(rows, cost, fate);
    }
  }
  if (out.json() || costs.empty()) return;
  out.gap();
  rows.print(out);
}

void print_cost_counts(Output& out, std::span<const ListedCost> costs, CostKinds kinds) {
  using Counts = std::array<std::uint64_t, cost_kind_count>;
  Counts totals{};
  Counts in_loops{};
  CostKinds depth_known;
  std::map<std::string_view, Counts> by_function;
  for (const ListedCost& cost : costs) {
    ++totals.at(number(cost.kind));
    if (cost.loop_depth) depth_known.set(number(cost.kind));
    if (cost.loop_depth > 0U) ++in_loops.at(number(cost.kind));
    ++by_function[cost.function->name].at(number(cost.kind));
  }
  std::vector<std::pair<std::string_view, Counts>> ranked(by_function.begin(), by_function.end());
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) {
    return std::reduce(entry.second.begin(), entry.second.end());
  });

  const std::string alignment(kinds.count(), 'r');
  Columns rows(alignment);
  const auto add = [&](const Counts& counts, const Styled& title, CostKinds known = CostKinds().set()) {
    for (std::size_t kind = 0; kind < cost_kind_count; ++kind) {
      const std::string text = known[kind] || totals.at(kind) == 0 ? with_commas(counts.at(kind)) : "-";
      if (kinds[kind]) rows.cell({text, counts.at(kind) == 0 ? Style::faint : Style::plain});
    }
    rows.row({title, ""});
  };
  for (std::size_t kind = 0; kind < cost_kind_count; ++kind) {
    if (kinds[kind]) rows.cell({to_string(static_cast<CostKind>(kind)), Style::faint});
  }
  rows.row({"", ""});
  add(totals, {"in all", Style::heading});
  add(in_loops, {"in loops", Style::heading}, depth_known);
  for (const auto& [name, counts] : ranked | std::views::take(most_functions)) add(counts, name);
  rows.print(out);
  if (ranked.size() > most_functions)
    out.line({"and " + counted(ranked.size() - most_functions, "more function"), Style::faint});
}

void print_story(Output& out, const Story& story) {
  if (out.json()) {
    print_costs(out, story.removed, Fate::removed);
    return print_costs(out, story.remaining, Fate::remaining);
  }
  for (const std::string_view line : story.source | std::views::take(most_in_section))
    out.line(Styled(story.place, Style::place).add("  | ", Style::faint).add(trimmed(line)));
  const auto is_call = [](const ListedCost& cost) { return cost.kind == CostKind::not_inlined; };
  print_section(out, "Inlined", those(story.removed, is_call), Fate::removed);
  print_section(out, "Removed", those(story.removed, std::not_fn(is_call)), Fate::removed);
  print_rules(out, story);
  print_section(out, "Remains", those(story.remaining, [](const ListedCost&) { return true; }),
                Fate::remaining);
}

}  // namespace irlog
