#include "reports/regalloc.h"

#include <algorithm>

namespace irlog {
namespace {

template <typename Row>
std::vector<Row> worst_first(std::vector<Row> rows) {
  std::erase_if(rows, [](const Row& row) { return row.spills + row.reloads == 0; });
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Row& row) { return std::pair(row.spills, row.reloads); });
  return rows;
}

}  // namespace

void each_allocation(const Target& target, DialectOf dialect_of, AllocatorOf allocator_of, Graphs graphs,
                     const std::function<void(const Function&, const Allocation&)>& visit) {
  for (const FunctionInfo* info : target.functions) {
    const std::string& dialect = info->unit->toolchain.compiler;
    const Allocator* allocator = allocator_of(dialect);
    if (allocator == nullptr) continue;
    const Function function(*target.run, *info, dialect_of(dialect));
    const Allocation allocation = allocator->read(function, graphs);
    if (allocation.before != no_commit) visit(function, allocation);
  }
}

RegallocReport::LineRow* RegallocReport::line_of(const Function& function, ValueId value,
                                                 CommitIndex commit) {
  const Position position = function.position(value, commit);
  if (position.file.empty()) return nullptr;
  const auto [line, added] = lines_.try_emplace({std::string(position.file), position.line});
  if (added)
    line->second = {
        {}, position.text(), std::string(position.file), std::string(function.source_line(position))};
  return &line->second;
}

void RegallocReport::add(const Function& function, const Allocation& allocation, const Allocator& allocator) {
  functions_.push_back(
      {{allocation.spills.size(), allocation.reloads.size(), allocation.moves}, &function.info()});
  totals_.spills += allocation.spills.size();
  totals_.reloads += allocation.reloads.size();
  totals_.moves += allocation.moves;
  for (const ValueId value : allocation.spills) {
    if (LineRow* line = line_of(function, value, allocation.after)) ++line->spills;
  }
  for (const ValueId value : allocation.reloads) {
    if (LineRow* line = line_of(function, value, allocation.after)) ++line->reloads;
  }
  for (const VirtualRegister& each : allocation.registers) {
    ++conflicts_[each.conflicts];
    RegisterRow row{each, function.history().name(each.value), &function.info()};
    const std::size_t place =
        allocator.names_span_unit
            ? shared_.try_emplace({function.info().unit, row.name}, registers_.size()).first->second
            : registers_.size();
    if (place == registers_.size()) {
      registers_.push_back(std::move(row));
      continue;
    }
    RegisterRow& known = registers_[place];
    if (row.earlier > known.earlier) std::swap(known, row);
    known.lifetime += row.lifetime;
    known.spilled = known.spilled || row.spilled;
  }
}

RegallocReport::Histogram RegallocReport::lifetimes() const {
  Histogram histogram;
  for (const RegisterRow& row : registers_) ++histogram[row.lifetime];
  return histogram;
}

std::vector<const RegallocReport::RegisterRow*> RegallocReport::registers() const {
  std::vector<const RegisterRow*> rows;
  rows.reserve(registers_.size());
  for (const RegisterRow& row : registers_) rows.push_back(&row);
  std::ranges::stable_sort(rows, std::greater(),
                           [](const RegisterRow* row) { return std::pair(row->conflicts, row->lifetime); });
  return rows;
}

std::vector<RegallocReport::FunctionRow> RegallocReport::functions() const { return worst_first(functions_); }

std::vector<RegallocReport::LineRow> RegallocReport::lines() const {
  std::vector<LineRow> rows;
  rows.reserve(lines_.size());
  for (const auto& [place, row] : lines_) rows.push_back(row);
  return worst_first(std::move(rows));
}

RegallocReport regalloc_report(const Target& target, DialectOf dialect_of, AllocatorOf allocator_of) {
  RegallocReport report;
  each_allocation(target, dialect_of, allocator_of, Graphs::without,
                  [&](const Function& function, const Allocation& allocation) {
                    report.add(function, allocation, *allocator_of(function.info().unit->toolchain.compiler));
                  });
  return report;
}

}  // namespace irlog
