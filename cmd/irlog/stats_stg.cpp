#include "compilers/backends.h"
#include "query.h"
#include "render/backend.h"

namespace irlog {

void define_stats_stg(Command stats) {
  const auto module = std::make_shared<std::string>();
  const Command command = stats.subcommand("stg", "Count the closures, cases and applications in STG");
  command.option("--module", "GLOB", *module, "Only these modules");
  define_query(command, Takes::functions, [module](Query& query) {
    const BackendTarget target =
        backend_target(query.scope.run(), BackendReport::counters, query.scope.function(), *module);
    print_counters(query.out, add_counters(target.functions));
    for (const std::string& note : target.notes) tell("note", note);
    return 0;
  });
}

}  // namespace irlog
