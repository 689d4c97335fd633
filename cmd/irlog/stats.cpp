#include "compilers/compiler.h"
#include "query.h"
#include "render/lists.h"

namespace irlog {
namespace {

struct Options {
  bool unused = false;
  bool pre_empted = false;
  std::optional<std::uint32_t> limit;
};

template <typename Row>
std::span<const Row> limited(const std::vector<Row>& rows, const Options& options) {
  return {rows.data(), std::min<std::size_t>(rows.size(), options.limit.value_or(UINT32_MAX))};
}

int run(Query& query, const Options& options) {
  if (options.unused && options.pre_empted) throw UsageError("give --unused or --pre-empted, not both");
  const Target target = query.scope.target();
  if (options.pre_empted) {
    print_pre_emptions(query.out,
                       limited(count_pre_emptions(*target.run, target.functions, dialect_of), options));
    return 0;
  }
  std::vector<RuleCount> counts = query.scope.names_function()
                                      ? count_firings(*target.run, target.functions, dialect_of)
                                      : count_firings(*target.run);
  std::erase_if(counts, [&](const RuleCount& count) { return (count.fired == 0) != options.unused; });
  print_rule_counts(query.out, limited(counts, options));
  return 0;
}

}  // namespace

void define_stats(Command program) {
  const auto options = std::make_shared<Options>();
  const Command stats = program.subcommand("stats", "Reports over a whole run");
  const Command command = stats.subcommand("rules", "Count how often each rule fired");
  command.flag("--unused", options->unused, "List the rules that never fired");
  command.flag("--pre-empted", options->pre_empted,
               "Rank the pairs in which one rule spoils another's pattern");
  command.option("-n,--max-count", "N", options->limit, "Only the first N");
  define_query(command, Takes::functions, [options](Query& query) { return run(query, *options); });
  define_stats_stg(stats);
  define_stats_regalloc(stats);
  define_stats_size(stats);
}

}  // namespace irlog
