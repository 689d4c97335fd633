#include "ingest/snapshot/graph.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "irlog/error.h"

namespace irlog::snapshot {

void check(const FunctionSnapshot& function) {
  const auto require = [&](bool holds, const char* fault) {
    if (!holds) throw Error("in the snapshot of " + function.name + ", " + fault);
  };
  const auto within = [](std::uint32_t place, std::size_t end) { return place == nowhere || place < end; };
  require(function.hint != Symbol::empty, "the function has no hint");
  for (std::size_t i = 0; i < function.nodes.size(); ++i) {
    const SnapshotNode& node = function.nodes[i];
    require(within(node.holder, i), "a node comes before its holder");
    require(within(node.site, function.sites.size()), "a node's site does not exist");
    require(std::size_t{node.first_operand} + node.operand_count <= function.operands.size(),
            "a node's operands do not exist");
  }
  for (const Place operand : function.operands)
    require(operand < function.nodes.size(), "an operand is no node");
  for (std::size_t i = 0; i < function.sites.size(); ++i) {
    require(within(function.sites[i].caller, i), "a site comes before its caller");
  }
}

bool same_code(const FunctionSnapshot& a, const FunctionSnapshot& b) {
  return a.operands == b.operands && a.references.size() == b.references.size() &&
         std::ranges::equal(a.nodes, b.nodes, [](const SnapshotNode& x, const SnapshotNode& y) {
           return x.fields == y.fields && x.role == y.role && x.holder == y.holder &&
                  x.first_operand == y.first_operand && x.operand_count == y.operand_count &&
                  x.first_reference == y.first_reference;
         });
}

std::uint32_t References::holes(Symbol text) {
  if (number(text) >= holes_.size()) holes_.resize(symbols_.size(), nowhere);
  if (holes_[text] == nowhere)
    holes_[text] = static_cast<std::uint32_t>(std::ranges::count(symbols_.text(text), function_hole));
  return holes_[text];
}

std::span<const Symbol> References::of(const Body& body, Place node) {
  const SnapshotNode& user = body.nodes[node];
  if (user.first_reference >= body.callees.size()) return {};
  const std::size_t count = holes(user.fields.op) + holes(user.fields.type) + holes(user.fields.attributes);
  return std::span(body.callees)
      .subspan(user.first_reference, std::min(count, body.callees.size() - user.first_reference));
}

Fields References::filled(const Body& body, Place node) {
  Fields fields = body.nodes[node].fields;
  std::span<const Symbol> names = of(body, node);
  for (Symbol* field : {&fields.op, &fields.type, &fields.attributes}) {
    if (names.empty() || holes(*field) == 0) continue;
    std::string text;
    for (const char c : symbols_.text(*field)) {
      if (c != function_hole || names.empty()) {
        text += c;
      } else {
        text += symbols_.text(names.front());
        names = names.subspan(1);
      }
    }
    *field = symbols_.intern(text);
  }
  return fields;
}

Graph::Graph(const Body& body, References& references)
    : body_(body), links_(body.size()), flat_(std::ranges::none_of(body.nodes, &SnapshotNode::nested)) {
  Place top = nowhere;
  for (Place place = size(); place-- > 0;) {
    const SnapshotNode& here = node(place);
    Links& links = links_[place];
    const auto callees = references.of(body, place);
    links.kind = mix(number(here.fields.op), number(here.role) << 1 | (here.nested ? 1 : 0));
    // An op that is only a hole says nothing without what fills it.
    if (here.nested && !callees.empty() && here.head == body.references[here.first_reference]) {
      links.kind = mix(links.kind, number(callees.front()));
    }
    // An instruction can be edited in place, but not into one that gives or calls something else.
    if (flat_) links.kind = mix(links.kind, Key{number(here.fields.type)} << 32 | number(here.head));
    links.own = mix(mix(mix(links.kind, number(here.fields.type)), number(here.fields.attributes)),
                    here.operand_count);
    for (const Symbol callee : callees) links.own = mix(links.own, number(callee));
    links.next = std::exchange(here.holder == nowhere ? top : links_[here.holder].first, place);
    if (links.next != nowhere) links_[links.next].previous = place;
    if (flat_) continue;
    for (const Place operand : operands(place)) {
      if (node(operand).nested && operand != place) links_[operand].parent = place;
    }
  }
  order_bottom_up();
}

void Graph::order_bottom_up() {
  if (flat_) {
    bottom_up_.resize(size());
    std::iota(bottom_up_.begin(), bottom_up_.end(), 0);
    return;
  }
  bottom_up_.reserve(size());
  std::vector<bool> seen(size());
  std::vector<std::pair<Place, std::uint32_t>> path;
  for (Place root = 0; root < size(); ++root) {
    if (seen[root]) continue;
    seen[root] = true;
    path.emplace_back(root, 0);
    while (!path.empty()) {
      const auto [place, done] = path.back();
      if (done == node(place).operand_count) {
        bottom_up_.push_back(place);
        path.pop_back();
        continue;
      }
      ++path.back().second;
      const Place operand = operands(place)[done];
      if (links_[operand].parent != place || seen[operand]) continue;
      seen[operand] = true;
      path.emplace_back(operand, 0);
    }
  }
}

std::vector<Key> Graph::spread(const std::vector<Key>& seeds) const {
  std::vector<Key> keys(size());
  spread(
      bottom_up_, [&](Place operand) { return seeds[operand]; }, keys);
  return keys;
}

}  // namespace irlog::snapshot
