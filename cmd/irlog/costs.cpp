#include "render/costs.h"

#include <algorithm>

#include "model/text.h"
#include "query.h"

namespace irlog {
namespace {

/// How many follow the counts, when nothing narrows the question.
constexpr std::uint32_t usual_limit = 30;

struct Options {
  std::string lines;
  std::vector<std::string> kinds;
  std::optional<std::uint32_t> limit;
  bool removed = false;
  bool all = false;
  bool exit_code = false;
};

CostFilter filter_of(const Options& options) {
  CostFilter filter{.fate = options.removed ? Fate::removed : Fate::remaining};
  if (!options.kinds.empty()) filter.kinds.reset();
  try {
    for (const std::string& names : options.kinds) {
      for (const std::string_view name : split(names, ',')) filter.kinds.set(number(cost_kind_named(name)));
    }
  } catch (const Error& error) {
    throw UsageError(error.what(), error.hint());
  }
  if (options.lines.empty()) return filter;
  filter.lines = SourceRange::parse(options.lines);
  if (!filter.lines) throw UsageError("costs takes FILE:LINE or FILE:FIRST,LAST", "name a function with -f");
  return filter;
}

/// Leaves out of `kinds` those that the recording cannot show. If the user asked for one, that is an error.
std::vector<std::string> narrow(CostKinds& kinds, const Target& target, Fate fate, bool asked) {
  const std::array all = coverage(target, dialect_of, fate);
  const std::string& run = target.run->info().name;
  std::vector<std::string> notes;
  std::string lacking;
  for (std::size_t kind = 0; kind < all.size(); ++kind) {
    const auto& [shown, unshown, advice] = all.at(kind);
    const std::string name(to_string(static_cast<CostKind>(kind)));
    if (!kinds[kind]) continue;
    kinds[kind] = shown > 0;
    if (shown == 0 && asked)
      throw Error(std::string(run).append(" cannot show ").append(name),
                  advice.empty() ? "its compiler has no such cost that irlog can see" : advice);
    if (shown == 0 && advice.empty()) {
      lacking.append(lacking.empty() ? "" : ", ").append(name);
    } else if (unshown > 0) {
      notes.push_back(name + " cannot be shown" + (shown == 0 ? "" : " for " + counted(unshown, "module")));
      if (!advice.empty()) notes.back().append(": ").append(advice);
    } else if (asked && !advice.empty()) {
      notes.push_back(advice);
    }
  }
  if (kinds.none())
    throw Error(run + " cannot show any kind of cost",
                notes.empty() ? "irlog knows none for its compiler" : notes.front());
  if (!lacking.empty()) notes.push_back("this compiler cannot show " + lacking);
  return notes;
}

/// The first of `costs`, found again with their ids.
std::vector<ListedCost> first_with_ids(Readers& readers, Target target, CostFilter filter,
                                       std::span<const ListedCost> costs) {
  std::erase_if(target.functions, [&](const FunctionInfo* info) {
    return std::ranges::count(costs, info, &ListedCost::function) == 0;
  });
  filter.with_ids = true;
  std::vector<ListedCost> again = costs_of(readers, target, filter);
  again.resize(costs.size());
  return again;
}

int run(Query& query, const Options& options) {
  CostFilter filter = filter_of(options);
  Target target = filter.lines ? query.scope.target(*filter.lines) : query.scope.target();
  if (filter.lines && target.functions.empty())
    throw query.scope.no_code_at(*filter.lines, *target.run, options.lines);
  if (filter.lines || query.scope.names_function()) target = with_related(std::move(target), dialect_of);
  std::vector<std::string> notes = narrow(filter.kinds, target, filter.fate, !options.kinds.empty());
  const bool overview = !query.out.json() && !filter.lines && !query.scope.names_function();
  const std::size_t limit =
      options.limit.value_or(overview && !options.all && options.kinds.empty() ? usual_limit : UINT32_MAX);
  filter.with_ids = limit > usual_limit;

  Readers readers(query.scope.store(), dialect_of);
  const std::vector<ListedCost> costs = costs_of(readers, target, filter);
  const auto first = std::span(costs).first(std::min(limit, costs.size()));
  if (overview) print_cost_counts(query.out, costs, filter.kinds);
  print_costs(
      query.out,
      filter.with_ids ? first : std::span<const ListedCost>(first_with_ids(readers, target, filter, first)),
      filter.fate);
  query.out.flush();
  if (costs.empty() && !overview)
    notes.emplace_back(options.removed ? "none was removed there" : "none remains there");
  if (first.size() < costs.size() && !options.limit)
    notes.push_back(with_commas(costs.size() - first.size()) + " more: give --all, --kind, -f or FILE:LINE");
  for (const std::string& note : notes) tell("note", note);
  return options.exit_code && !costs.empty() ? 1 : 0;
}

}  // namespace

void define_costs(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("costs", "List the checks, allocations and spills that remain, and why");
  command.option("LINES", "", options->lines, "Only those at FILE:LINE, or inlined there");
  command.option("--kind", "KIND", options->kinds, "Only this kind, such as bounds-check or allocation");
  command.flag("--removed", options->removed, "List those that went, and who decided");
  command.flag("--all", options->all, "List every one after the counts");
  command.option("-n,--max-count", "N", options->limit, "Only the first N");
  command.flag("--exit-code", options->exit_code, "Exit with 1 if there is any");
  command.examples(
      "  irlog costs\n  irlog costs main.go:12\n  irlog costs -f decode --kind bounds-check --exit-code");
  define_query(command, Takes::functions, [options](Query& query) { return run(query, *options); });
}

}  // namespace irlog
