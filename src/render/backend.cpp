#include "render/backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "model/text.h"

namespace irlog {
namespace {

using Histogram = RegallocReport::Histogram;

constexpr std::uint64_t longest_bar = 40;

void write_histogram(JsonWriter& json, const Histogram& histogram) {
  json.begin_array();
  for (const auto& [number, registers] : histogram)
    json.begin_array().value(number).value(registers).end_array();
  json.end_array();
}

void print_histogram(Output& out, std::string_view title, const Histogram& exact, bool binned) {
  if (exact.empty()) return;
  Histogram bins;
  std::uint64_t most = 0;
  for (const auto& [number, registers] : exact)
    most = std::max(most, bins[binned ? std::bit_floor(number) : number] += registers);
  Columns rows("rrl");
  rows.heading({title, "REGISTERS", ""});
  for (const auto& [first, registers] : bins) {
    const std::string range =
        binned && first > 1 ? fmt::format("{}-{}", first, 2 * first - 1) : std::to_string(first);
    rows.row({range,
              with_commas(registers),
              {std::string((registers * longest_bar + most - 1) / most, '#'), Style::id}});
  }
  out.gap();
  rows.print(out);
}

/// `cells` gives the cells of a row.
template <typename Row, typename Cells>
void print_list(Output& out, std::initializer_list<std::string_view> titles, const std::vector<Row>& all,
                std::optional<std::size_t> limit, const Cells& cells) {
  const std::size_t shown = std::min(all.size(), limit.value_or(all.size()));
  if (shown == 0) return;
  Columns rows("rr");
  rows.heading(titles);
  for (const Row& row : std::span(all).first(shown)) rows.row(cells(row));
  out.gap();
  rows.print(out);
  if (shown < all.size()) out.line({"and " + with_commas(all.size() - shown) + " more", Style::faint});
}

std::string dot_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : harmless(text)) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

}  // namespace

void print_counters(Output& out, const Size& counters) {
  Columns rows("lr");
  rows.heading({"COUNTER", "COUNT"});
  for (const auto& [counter, count] : counters) {
    if (out.json()) {
      out.begin_record().field("counter", counter).field("count", count);
      out.end_record();
    } else {
      rows.row({counter, with_commas(count)});
    }
  }
  if (!out.json()) rows.print(out);
}

void write_regalloc(JsonWriter& json, const RegallocReport& report) {
  json.field("spills", report.totals().spills).field("reloads", report.totals().reloads);
  json.field("moves", report.totals().moves);
  write_histogram(json.key("lifetimes"), report.lifetimes());
  write_histogram(json.key("conflicts"), report.conflicts());
  const std::vector<const RegallocReport::RegisterRow*> registers = report.registers();
  json.key("conflict_lifetime").begin_array();
  for (const auto* row : registers)
    json.begin_array().value(row->name).value(row->conflicts).value(row->lifetime).end_array();
  json.end_array().key("register_funcs").begin_array();
  for (const auto* row : registers) json.value(row->function->name);
  json.end_array().key("functions").begin_array();
  for (const RegallocReport::FunctionRow& row : report.functions()) {
    json.begin_object().field("func", row.function->name).field("spills", row.spills);
    json.field("reloads", row.reloads).field("moves", row.moves).end_object();
  }
  json.end_array().key("lines").begin_array();
  for (const RegallocReport::LineRow& row : report.lines()) {
    json.begin_object().field("pos", row.position).field("file", row.file).field("spills", row.spills);
    json.field("reloads", row.reloads).optional("source", row.source).end_object();
  }
  json.end_array();
}

void print_regalloc(Output& out, const RegallocReport& report, std::optional<std::size_t> limit) {
  if (out.json()) {
    write_regalloc(out.begin_record(), report);
    return out.end_record();
  }
  const RegallocReport::Counts& totals = report.totals();
  out.line(
      {fmt::format("{}, {} and {} in {}", counted(totals.spills, "spill"), counted(totals.reloads, "reload"),
                   counted(totals.moves, "move"), counted(report.function_count(), "function")),
       Style::heading});
  if (report.function_count() > 1) {
    print_list(out, {"SPILLS", "RELOADS", "FUNCTION"}, report.functions(), limit, [](const auto& row) {
      return std::vector<Styled>{with_commas(row.spills), with_commas(row.reloads), row.function->name};
    });
  }
  print_list(out, {"SPILLS", "RELOADS", "LINE", ""}, report.lines(), limit, [](const auto& row) {
    return std::vector<Styled>{with_commas(row.spills),
                               with_commas(row.reloads),
                               {row.position, Style::place},
                               {row.source, Style::faint}};
  });
  print_histogram(out, "LIFETIME", report.lifetimes(), limit.has_value());
  print_histogram(out, "CONFLICTS", report.conflicts(), limit.has_value());
  print_list(out, {"CONFLICTS", "LIFETIME", "REGISTER", "FUNCTION", ""}, report.registers(), limit,
             [](const auto* row) {
               return std::vector<Styled>{with_commas(row->conflicts),
                                          with_commas(row->lifetime),
                                          row->name,
                                          row->function->name,
                                          {row->spilled ? "spilled" : "", Style::warning}};
             });
}

DotPrinter::DotPrinter(Output& out, bool several) : out_(out), several_(several) {
  out.line("graph conflicts {");
  out.line("  node [style=filled fillcolor=white];");
}

void DotPrinter::add(const Function& function, const ConflictGraph& graph) {
  if (graph.nodes.empty()) return;
  const std::string_view indent = several_ ? "    " : "  ";
  if (several_) {
    out_.line(fmt::format("  subgraph cluster_{} {{", ++clusters_));
    out_.line(fmt::format("{}label={};", indent, dot_string(function.info().name)));
  }
  std::vector<std::string> ids;
  for (const auto& [value, colour] : graph.nodes) {
    const std::string name = function.history().name(value);
    ids.push_back(dot_string(several_ ? name + ':' + function.info().name : name));
    std::string label = dot_string(name);
    if (!colour.empty()) {
      // Steps of the golden ratio round the colour wheel keep any number of hues apart.
      const std::size_t hue = colours_.try_emplace(colour, colours_.size()).first->second * 618 % 1000;
      label.pop_back();
      label += fmt::format(R"(\n{} fillcolor="0.{:03} 0.45 1")", dot_string(colour).substr(1), hue);
    }
    out_.line(fmt::format("{}{} [label={}];", indent, ids.back(), label));
  }
  for (const auto& [a, b] : graph.conflicts) out_.line(fmt::format("{}{} -- {};", indent, ids[a], ids[b]));
  if (several_) out_.line("  }");
}

void DotPrinter::finish() { out_.line("}"); }

}  // namespace irlog
