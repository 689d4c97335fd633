#include "reports/costs.h"

#include <algorithm>
#include <map>

namespace irlog {
namespace {

bool is_in(const SourcePlace& place, const SourceRange& range) {
  return place.file == range.file && place.line >= range.first_line && place.line <= range.last_line &&
         (range.column == 0 || place.column == range.column);
}

/// Which values have a name that a later one took over.
Table<ValueId, bool> shadowed_values(const History& history) {
  Table<ValueId, bool> shadowed(history.values.size());
  std::map<std::pair<Symbol, std::uint32_t>, ValueId> latest;
  for (const ValueId value : history.values.keys()) {
    const auto [entry, is_new] =
        latest.try_emplace({history.values[value].stem, history.values[value].suffix}, value);
    if (!is_new) shadowed[std::exchange(entry->second, value)] = true;
  }
  return shadowed;
}

void name_values(const Function& function, Fate fate, std::vector<ListedCost>& costs) {
  const History& history = function.history();
  const Table<ValueId, bool> shadowed =
      fate == Fate::removed && !costs.empty() ? shadowed_values(history) : Table<ValueId, bool>();
  for (ListedCost& cost : costs) {
    if (cost.value == ValueId::none) continue;
    cost.name = history.name(cost.value);
    if (shadowed.empty() || !shadowed[cost.value]) continue;
    const CommitIndex born = function.changes(cost.value).front().commit;
    cost.name += '@' + (born == 0 ? "start" : function.id(born).abbreviated());
  }
}

void attribute(const Function& function, bool with_id, ListedCost& cost) {
  if (cost.commit == no_commit) {
    cost.pass = cost.author.name = cost.stage;
    return;
  }
  cost.pass = function.pass(cost.commit);
  cost.author = function.author(cost.commit);
  cost.evidence = function.history().commits[cost.commit].evidence;
  if (with_id) cost.id = function.id(cost.commit);
}

}  // namespace

std::vector<ListedCost> costs_of(const Function& function, const CostFilter& filter) {
  const CostModel* model = function.dialect().costs();
  std::vector<ListedCost> costs;
  if (model == nullptr) return costs;
  for (Cost& found : model->find(function, filter.fate)) {
    if (!filter.kinds[number(found.kind)] || !model->shows(*function.info().unit, found.kind)) continue;
    ListedCost cost{std::move(found), &function.info()};
    for (Position at = function.position(cost.site); !at.file.empty(); at = function.position(at.caller))
      cost.stack.push_back({std::string(at.file), at.line, at.column});
    if (filter.lines &&
        std::ranges::none_of(cost.stack, [&](const auto& at) { return is_in(at, *filter.lines); }))
      continue;
    attribute(function, filter.with_ids, cost);
    costs.push_back(std::move(cost));
  }
  name_values(function, filter.fate, costs);
  std::ranges::stable_sort(costs, {}, [](const ListedCost& cost) {
    return std::pair(cost.stack.empty() ? UINT32_MAX : cost.stack.back().line, cost.kind);
  });
  return costs;
}

std::vector<ListedCost> costs_of(Readers& readers, const Target& target, const CostFilter& filter) {
  std::vector<std::vector<ListedCost>> found(target.functions.size());
  readers.each(target, [&](const Function& function, std::size_t place) {
    found[place] = costs_of(function, filter);
    for (ListedCost& cost : found[place]) cost.function = target.functions[place];
  });
  std::vector<ListedCost*> order;
  for (std::vector<ListedCost>& some : found) {
    for (ListedCost& cost : some) order.push_back(&cost);
  }
  std::ranges::stable_sort(order, std::greater{},
                           [](const ListedCost* cost) { return cost->loop_depth.value_or(0); });
  std::vector<ListedCost> costs;
  costs.reserve(order.size());
  for (ListedCost* cost : order) costs.push_back(std::move(*cost));
  return costs;
}

std::array<Coverage, cost_kind_count> coverage(const Target& target, DialectOf dialect_of, Fate fate) {
  std::map<std::string_view, CostKinds> modules;
  std::set<const Unit*> units;
  for (const FunctionInfo* function : target.functions) units.insert(function->unit);
  std::array<Coverage, cost_kind_count> all;
  // Another IR's advice on how to show a kind is of no use once one shows it.
  std::array<std::string, cost_kind_count> if_unshown;
  for (const Unit* unit : units) {
    CostKinds& shown = modules[unit->module];
    const CostModel* model = dialect_of(unit->toolchain.compiler).costs();
    for (std::size_t i = 0; model != nullptr && i < all.size(); ++i) {
      const auto kind = static_cast<CostKind>(i);
      const bool shows = model->shows(*unit, kind);
      if (shows && fate == Fate::removed && !model->why_not_removed(kind).empty()) {
        if_unshown.at(i) = model->why_not_removed(kind);
        continue;
      }
      if (shows) shown.set(i);
      std::string& advice = shows ? all.at(i).advice : if_unshown.at(i);
      if (advice.empty()) advice = model->advice(*unit, kind);
    }
  }
  for (std::size_t kind = 0; kind < all.size(); ++kind) {
    for (const auto& [module, shown] : modules) ++(shown[kind] ? all.at(kind).shown : all.at(kind).unshown);
    if (all.at(kind).unshown > 0) all.at(kind).advice = std::move(if_unshown.at(kind));
  }
  return all;
}

Target with_related(Target target, DialectOf dialect_of) {
  const std::vector<const FunctionInfo*> asked = target.functions;
  std::set<const FunctionInfo*> known(asked.begin(), asked.end());
  std::set<const CostModel*> models{nullptr};
  for (const FunctionInfo* function : asked) {
    const CostModel* model = dialect_of(function->unit->toolchain.compiler).costs();
    if (!models.insert(model).second) continue;
    for (const FunctionInfo* more : model->related(*target.run, asked)) {
      if (known.insert(more).second) target.functions.push_back(more);
    }
  }
  return target;
}

CostKind cost_kind_named(std::string_view name) {
  std::string known;
  for (std::size_t i = 0; i < cost_kind_count; ++i) {
    const auto kind = static_cast<CostKind>(i);
    if (name == to_string(kind)) return kind;
    known.append(i == 0 ? "" : ", ").append(to_string(kind));
  }
  if (name == "call") return CostKind::not_inlined;
  if (name == "not-vectorized") return CostKind::not_vectorised;
  throw Error("there is no kind of cost '" + std::string(name) + '\'', "the kinds are " + known);
}

}  // namespace irlog
