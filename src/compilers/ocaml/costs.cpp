#include "compilers/ocaml/costs.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "compilers/ocaml/names.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::ocaml {
namespace {

using namespace std::string_view_literals;

/// The primitives that have a check, before Cmm spells it out. The others have `unsafe_` in their names.
constexpr std::array checked_accesses{"array.get"sv,    "array.set"sv,           "string.get"sv,
                                      "bytes.get"sv,    "bytes.set"sv,           "Bigarray.get"sv,
                                      "Bigarray.set"sv, "bigarray.array1.get"sv, "bigarray.array1.set"sv};
/// The functions of the runtime that are called only for a new block.
constexpr std::array allocators{"caml_alloc"sv,        "caml_make_vect"sv,    "caml_make_float_vect"sv,
                                "caml_create_bytes"sv, "caml_obj_dup"sv,      "caml_array_sub"sv,
                                "caml_array_append"sv, "caml_array_concat"sv, "caml_floatarray_create"sv};

/// The symbol that a node's attributes begin with, without its quotes.
std::string_view symbol_in(std::string_view attributes) {
  return attributes.starts_with('"') ? attributes.substr(1, attributes.find('"', 1) - 1) : "";
}

std::optional<CostKind> kind_of(const History& history, NodeIndex index) {
  const Node& node = history.nodes[index];
  const std::string_view op = history.text(node.op);
  const auto begins = [&](std::string_view start) { return op.starts_with(start); };
  if (op == "checkbound" || std::ranges::any_of(checked_accesses, begins)) return CostKind::bounds_check;
  if (op == "app") return CostKind::not_inlined;
  // A closure without free variables is static.
  const bool closure = (op == "closure" || op == "set_of_closures") && node.operand_count > 0;
  const std::string_view external = op == "extcall" ? symbol_in(history.text(node.attributes)) : op;
  if (op == "alloc" || op == "makeblock" || op == "makemutable" || begins("makearray") || closure ||
      std::ranges::count(allocators, external) > 0)
    return CostKind::allocation;
  return std::nullopt;
}

/// What Cmm allocates. A header has the tag in its low 8 bits, and the number of fields above 10.
std::string allocated(std::string_view attributes) {
  const auto header = parse_count(attributes.substr(0, attributes.find(' ')));
  if (!header) return std::string(symbol_in(attributes));
  switch (*header % 256) {
    case 247:
      return "closure";
    case 253:
      return "boxed float";
    case 254:
      return "block of " + counted(*header / 1024, "float");
    case 255:
      return contains(attributes, "caml_int64_ops")   ? "boxed int64"
             : contains(attributes, "caml_int32_ops") ? "boxed int32"
                                                      : "boxed nativeint";
    default:
      return "block of " + counted(*header / 1024, "field");
  }
}

/// Whether a symbol, such as `camlDecay__by_recursion_81`, is that of the function itself.
bool is_own(std::string_view symbol, const FunctionKey& key) {
  const std::string end = "__" + name_stem(key.name);
  if (!symbol.ends_with(end)) symbol = symbol.substr(0, symbol.rfind('_'));
  return symbol.starts_with("caml") && symbol.ends_with(end) &&
         written_name(symbol.substr(4, symbol.size() - 4 - end.size())) == key.module;
}

/// A function that calls itself is one loop.
Table<ValueId, std::uint32_t> depths_in(const Tree& tree) {
  const History& history = tree.history();
  Table<ValueId, std::uint32_t> depths(history.values.size(), 0);
  bool recursive = false;
  for (const Listed& listed : listing(tree)) {
    const Node& node = history.nodes[tree.node(listed.value)];
    const std::string_view op = history.text(node.op);
    const std::string_view attributes = history.text(node.attributes);
    const ValueId holder = tree.block(listed.value);
    const bool loops = op == "for" || op == "while" || (op == "catch" && attributes.starts_with("rec"));
    depths[listed.value] = (tree.alive(holder) ? depths[holder] : 0) + (loops ? 1 : 0);
    recursive = recursive || (op == "app" && is_own(symbol_in(attributes), history.key));
  }
  for (const ValueId value : history.values.keys()) depths[value] += recursive ? 1 : 0;
  return depths;
}

std::vector<Cost> remaining(const Function& function) {
  const History& history = function.history();
  std::vector<Cost> refusals = inlining_costs(function, Fate::remaining);
  if (function.info().unit->fact(cmm_fact).empty()) return refusals;
  const Tree head(history, history.head());
  std::vector<Cost> costs =
      remaining_values(function, head, [&](NodeIndex node) { return kind_of(history, node); });
  std::vector<ValueId> calls;
  std::erase_if(costs, [&](const Cost& cost) {
    if (cost.kind == CostKind::not_inlined) calls.push_back(cost.value);
    return cost.kind == CostKind::not_inlined;
  });
  for (Cost& cost : costs) {
    if (cost.kind == CostKind::allocation)
      cost.what = allocated(history.text(history.nodes[head.node(cost.value)].attributes));
  }
  std::ranges::move(refusals, std::back_inserter(costs));
  tie_to_values(
      function, CostKind::not_inlined, calls, [](const Cost&, ValueId) { return true; }, costs);
  const Table<ValueId, std::uint32_t> depths = depths_in(head);
  for (Cost& cost : costs) cost.loop_depth = depths[cost.value];
  return costs;
}

/// The costs that each pass made. A translation makes its operations anew, and not every IR has places, so
/// a cost is known to be gone only if none of these can be its new form.
class Births {
 public:
  explicit Births(const Function& function) : function_(function) {
    const History& history = function.history();
    for (CommitIndex commit = 1; commit <= history.head(); ++commit) {
      for (const Edit& edit : history.edits(commit)) {
        const auto kind = edit.after == NodeIndex::none ? std::nullopt : kind_of(history, edit.after);
        if (kind && (edit.before == NodeIndex::none || kind_of(history, edit.before) != kind))
          places_[{pass_of(commit), *kind}].insert(place(function.attachments().site(edit.value, commit)));
      }
    }
  }

  [[nodiscard]] bool may_continue(const Cost& cost, CommitIndex ended) const {
    const auto born = places_.find({pass_of(ended), cost.kind});
    return born != places_.end() && (cost.site == SiteId::none || born->second.contains({}) ||
                                     born->second.contains(place(cost.site)));
  }

 private:
  using Place = std::pair<std::uint32_t, std::uint32_t>;

  [[nodiscard]] std::ptrdiff_t pass_of(CommitIndex commit) const {
    const std::vector<PassMark>& passes = function_.attachments().passes;
    return std::ranges::upper_bound(passes, commit, {}, &PassMark::end) - passes.begin();
  }
  [[nodiscard]] Place place(SiteId site) const {
    const Position position = function_.position(site);
    return {position.line, position.column};
  }

  const Function& function_;
  std::map<std::pair<std::ptrdiff_t, CostKind>, std::set<Place>> places_;
};

std::vector<Cost> removed(const Function& function) {
  const History& history = function.history();
  const Births births(function);
  std::map<CommitIndex, std::vector<Cost>> by_end;
  for (Cost& cost : removed_values(function, [&](NodeIndex node) { return kind_of(history, node); })) {
    CommitIndex ended = 0;
    for (const Change& change : function.changes(cost.value)) {
      const NodeIndex before = change.edit->before;
      if (before == NodeIndex::none || !kind_of(history, before)) continue;
      ended = change.commit;
      cost.what = history.text(history.nodes[before].op);
    }
    if (!births.may_continue(cost, ended)) by_end[ended].push_back(std::move(cost));
  }
  std::vector<Cost> costs = inlining_costs(function, Fate::removed);
  Tree tree(history);
  for (auto& [ended, gone] : by_end) {
    tree.advance(ended - 1);
    const Table<ValueId, std::uint32_t> depths = depths_in(tree);
    tree.advance(ended);
    // A function that goes whole was inlined or renamed, and its code lives on elsewhere.
    if (tree.count(Role::value) == 0) continue;
    for (Cost& cost : gone) {
      cost.loop_depth = depths[cost.value];
      costs.push_back(std::move(cost));
    }
  }
  return costs;
}

class OcamlCosts final : public CostModel {
 public:
  [[nodiscard]] bool shows(const Unit& unit, CostKind kind) const override {
    if (kind == CostKind::not_inlined) return !unit.fact(decisions_fact).empty();
    return is_in_cmm(kind) && !unit.fact(cmm_fact).empty();
  }

  [[nodiscard]] std::string advice(const Unit& unit, CostKind kind) const override {
    if (shows(unit, kind)) return {};
    if (kind == CostKind::not_inlined) return std::string(unit.fact("inlining"));
    return is_in_cmm(kind) ? "it needs Cmm: record a compile that gets that far, or import a log with -dcmm"
                           : "";
  }

  [[nodiscard]] std::vector<Cost> find(const Function& function, Fate fate) const override {
    return fate == Fate::remaining ? remaining(function) : removed(function);
  }

 private:
  static bool is_in_cmm(CostKind kind) {
    return kind == CostKind::allocation || kind == CostKind::bounds_check;
  }
};

}  // namespace

const CostModel& cost_model() {
  static const OcamlCosts instance;
  return instance;
}

}  // namespace irlog::ocaml
