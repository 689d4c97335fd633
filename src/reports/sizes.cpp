#include "reports/sizes.h"

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <unordered_map>

#include "irlog/error.h"
#include "irlog/revision.h"
#include "model/names.h"
#include "model/sizes.h"
#include "model/text.h"

namespace irlog {
namespace {

using Functions = std::span<const FunctionInfo* const>;

void add_stored(std::vector<SizeRow>& rows, const Unit& unit) {
  const auto symbols = std::make_shared<Symbols>();
  Attachments marks{.symbols = symbols};
  for (const PassSize& after : unit.sizes) marks.passes.push_back({symbols->intern(after.pass), 1});
  auto after = unit.sizes.begin();
  for (const PassInfo& pass : passes(marks))
    rows.push_back({unit.module, after->pass, pass.revision, (after++)->size});
}

void add_replayed(std::vector<SizeRow>& rows, const Run& run, Functions functions, const Dialect& dialect) {
  // Until the end, each row has what its pass added. A new pass goes after the function's previous one.
  std::list<SizeRow> changes;
  std::unordered_map<std::string, std::list<SizeRow>::iterator> places;
  for (const FunctionInfo* function : functions) {
    const History history = run.history(*function);
    const Attachments attachments = run.attachments(*function);
    Tree tree(history);
    Size size;
    auto next = changes.begin();
    for (const PassInfo& pass : passes(attachments)) {
      const auto [place, is_new] = places.try_emplace(pass.revision);
      if (is_new)
        place->second =
            changes.insert(next, {function->key.module, std::string(pass.name), pass.revision, {}});
      next = std::next(place->second);
      if (pass.commits == 0) continue;
      tree.advance(pass.commit);
      subtract_size(place->second->size, size);
      size = dialect.size(tree);
      add_size(place->second->size, size);
    }
  }
  Size total;
  for (SizeRow& row : changes) {
    add_size(total, row.size);
    row.size = total;
    rows.push_back(std::move(row));
  }
}

}  // namespace

std::vector<SizeRow> sizes_by_pass(const Run& run, Functions functions, DialectOf dialect_of) {
  std::set<std::string_view> sized;
  for (const FunctionInfo* function : functions) {
    if (!function->unit->sizes.empty()) sized.insert(function->unit->module);
  }
  std::vector<SizeRow> rows;
  for (auto first = functions.begin(); first != functions.end();) {
    const Unit& unit = *(*first)->unit;
    const auto end =
        std::find_if(first, functions.end(), [&](const FunctionInfo* info) { return info->unit != &unit; });
    const Functions chosen(std::exchange(first, end), end);
    // A module's later IRs have reports of their own.
    if (unit.sizes.empty() && sized.contains(unit.module)) continue;
    if (!unit.sizes.empty() && chosen.size() == unit.functions.size()) {
      add_stored(rows, unit);
    } else {
      add_replayed(rows, run, chosen, dialect_of(unit.toolchain.compiler));
    }
  }
  return rows;
}

void sort_by_size(std::vector<const FunctionInfo*>& functions, std::string_view count) {
  std::map<const Unit*, std::unordered_map<std::string_view, std::size_t>> orders;
  std::vector<std::tuple<std::uint64_t, std::size_t, std::size_t>> ranked;
  std::set<std::string> counts;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const FunctionInfo& function = *functions[i];
    const auto [order, is_new] = orders.try_emplace(function.unit);
    for (const std::string_view name : lines_of(is_new ? function.unit->fact("order") : ""))
      order->second.emplace(name, order->second.size());
    for (const auto& [name, number] : function.size) {
      counts.insert(name);
      if (name == count && !is_gone(function.size))
        ranked.emplace_back(~number, order->second[function.key.name], i);
    }
  }
  if (!functions.empty() && !counts.contains(std::string(count))) {
    throw Error("these functions have no count of '" + std::string(count) + '\'',
                did_you_mean(count, {counts.begin(), counts.end()}));
  }
  std::ranges::sort(ranked);
  std::vector<const FunctionInfo*> sorted;
  sorted.reserve(ranked.size());
  for (const auto& rank : ranked) sorted.push_back(functions[std::get<2>(rank)]);
  functions = std::move(sorted);
}

}  // namespace irlog
