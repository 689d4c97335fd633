#include <algorithm>
#include <numeric>

#include "compilers/backends.h"
#include "irlog/snapshot.h"
#include "render/backend.h"
#include "reports/inlining.h"
#include "view/part.h"
#include "view/parts.h"

namespace irlog::view {
namespace {

/// More cannot be told apart in a drawing, and their conflicts grow with the square.
constexpr std::size_t most_drawn = 64;

/// Places in `graph.nodes`: those with the most conflicts, in the graph's order.
std::vector<std::uint32_t> drawn_nodes(const ConflictGraph& graph) {
  std::vector<std::uint32_t> degrees(graph.nodes.size());
  for (const auto& [a, b] : graph.conflicts) {
    ++degrees[a];
    ++degrees[b];
  }
  std::vector<std::uint32_t> places(graph.nodes.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater(), [&](std::uint32_t place) { return degrees[place]; });
  places.resize(std::min(places.size(), most_drawn));
  std::ranges::sort(places);
  return places;
}

void write_graph(JsonWriter& json, const ConflictGraph& graph) {
  std::vector<std::uint32_t> drawn_as(graph.nodes.size(), nowhere);
  std::uint32_t count = 0;
  json.begin_object().field("total", graph.nodes.size()).key("nodes").begin_array();
  for (const std::uint32_t place : drawn_nodes(graph)) {
    const auto& [value, colour] = graph.nodes[place];
    json.begin_object().field("value", number(value)).field("colour", colour).end_object();
    drawn_as[place] = count++;
  }
  json.end_array().key("conflicts").begin_array();
  for (const auto& [a, b] : graph.conflicts) {
    if (drawn_as[a] != nowhere && drawn_as[b] != nowhere)
      json.begin_array().value(drawn_as[a]).value(drawn_as[b]).end_array();
  }
  json.end_array().end_object();
}

}  // namespace

std::string inlining_part(const Function& function) {
  const Attachments& texts = function.attachments();
  Part part;
  JsonWriter& json = part.json().key("decisions").begin_array();
  for (const InliningEntry& entry : inlining_tree(function)) {
    const Decision& decision = *entry.decision;
    const Position position = function.position(decision.site);
    json.begin_object().field("round", decision.round).field("depth", decision.depth);
    json.field("outcome", to_string(decision.outcome)).field("callee", texts.text(decision.callee));
    json.field("reason", texts.text(decision.reason)).field("detail", texts.text(decision.detail));
    json.field("benefit", texts.text(decision.benefit)).field("threshold", texts.text(decision.threshold));
    json.field("file", position.file).field("line", position.line).field("abandoned", decision.abandoned);
    json.field("commit", static_cast<std::int32_t>(decision.commit)).end_object();
  }
  json.end_array();
  return part.finish();
}

std::string registers_part(const Function& function) {
  const Allocator* allocator = allocator_of(function.info().unit->toolchain.compiler);
  if (allocator == nullptr) throw Error(function.info().name + " has no register allocation");
  const Allocation allocation = allocator->read(function, Graphs::with);
  RegallocReport report;
  report.add(function, allocation, *allocator);
  Part part;
  JsonWriter& json = part.json();
  write_regalloc(json, report);
  json.key("graphs").begin_object().field("commit", static_cast<std::int32_t>(allocation.after));
  write_graph(json.key("plain"), allocation.plain);
  write_graph(json.key("coloured"), allocation.coloured);
  json.end_object();
  return part.finish();
}

std::string registers_part(const Target& target, DialectOf dialect_of) {
  Part part;
  write_regalloc(part.json(), regalloc_report(target, dialect_of, allocator_of));
  return part.finish();
}

}  // namespace irlog::view
