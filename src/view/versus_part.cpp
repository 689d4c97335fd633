#include <algorithm>
#include <set>

#include "irlog/diff.h"
#include "reports/parting.h"
#include "view/part.h"
#include "view/parts.h"

namespace irlog::view {
namespace {

void write_parting(JsonWriter& json, const Function& a, const Function& b, const CodeDifference& difference) {
  const Parting parting = find_parting(a, b, difference);
  json.key("parting").begin_array();
  for (const std::size_t side : {0, 1}) {
    json.begin_object().field("commit", static_cast<std::int32_t>(parting.commits.at(side)));
    json.field("decisive", parting.decisive.at(side)).end_object();
  }
  json.end_array();
}

void write_comparison(Part& part, const Function& a, const Function& b) {
  Tree left(a.history());
  Tree right(b.history());
  left.advance(a.history().head());
  right.advance(b.history().head());
  std::set<std::string> differing;
  for (const Difference& each : diff({&a, a.history().head()}, {&b, b.history().head()})) {
    if (!each.after.empty()) differing.insert(each.value);
  }
  const Table<ValueId, ValueId> twins = align(left, right);
  const auto [twin, differs] = part.columns("twin", "differs");
  for (const ValueId value : b.history().values.keys()) {
    twin.add(twins[value]);
    differs.add(right.alive(value) && differing.contains(b.history().name(value)) ? 1U : 0U);
  }
  if (const auto difference = code_difference(left, right)) write_parting(part.json(), a, b, *difference);
}

}  // namespace

std::string versus_part(const Function& function, const Target& other, DialectOf dialect_of) {
  Part part;
  const auto found = std::ranges::find(other.functions, function.info().name, &FunctionInfo::name);
  if (found != other.functions.end()) {
    const FunctionInfo& info = **found;
    write_comparison(part, function, Function(*other.run, info, dialect_of(info.unit->toolchain.compiler)));
  }
  return part.finish();
}

}  // namespace irlog::view
