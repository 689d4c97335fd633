#include "compilers/backends.h"
#include "query.h"
#include "render/backend.h"

namespace irlog {
namespace {

constexpr std::uint32_t usual_rows = 10;

struct Options {
  std::string module;
  std::optional<std::uint32_t> limit;
  bool all = false;
  bool dot = false;
  bool coloured = false;
};

void print_graphs(Output& out, const Target& target, bool coloured) {
  DotPrinter printer(out, target.functions.size() > 1);
  each_allocation(target, dialect_of, allocator_of, Graphs::with,
                  [&](const Function& function, const Allocation& allocation) {
                    printer.add(function, coloured ? allocation.coloured : allocation.plain);
                  });
  printer.finish();
}

int run(Query& query, const Options& options) {
  const bool dot = options.dot || options.coloured;
  if (dot && query.out.json()) throw UsageError("give --dot or --json, not both");
  if (options.all && options.limit) throw UsageError("give --all or -n, not both");
  const BackendTarget target =
      backend_target(query.scope.run(), BackendReport::regalloc, query.scope.function(), options.module);
  for (const std::string& note : target.notes) tell("note", note);
  if (dot) {
    print_graphs(query.out, target, options.coloured);
    return 0;
  }
  const RegallocReport report = regalloc_report(target, dialect_of, allocator_of);
  if (report.function_count() == 0) throw Error("the history ends before the register allocator was done");
  print_regalloc(query.out, report,
                 options.all ? std::nullopt : std::optional<std::size_t>(options.limit.value_or(usual_rows)));
  return 0;
}

}  // namespace

void define_stats_regalloc(Command stats) {
  const auto options = std::make_shared<Options>();
  const Command command =
      stats.subcommand("regalloc", "Spills, reloads, lifetimes and conflicts of registers");
  command.option("--module", "GLOB", options->module, "Only these modules");
  command.option("-n,--max-count", "N", options->limit, "N rows of each list (default: 10)");
  command.flag("--all", options->all, "Every row, and a histogram row for each number");
  command.flag("--dot", options->dot, "Print the conflict graph for Graphviz");
  command.flag("--coloured,--colored", options->coloured, "With --dot: the graph with its real registers");
  define_query(command, Takes::functions, [options](Query& query) { return run(query, *options); });
}

}  // namespace irlog
