#include "query.h"
#include "render/lists.h"

namespace irlog {

void define_runs(Command program) {
  define_query(program.subcommand("runs", "List the recorded builds, oldest first"), Takes::store,
               [](Query& query) {
                 std::vector<RunInfo> runs;
                 int status = 0;
                 for (const std::string& name : query.scope.store().run_names()) {
                   try {
                     runs.push_back(query.scope.store().run(name).info());
                   } catch (const Error& damage) {
                     tell("error", damage.what());
                     status = 1;
                   }
                 }
                 print_runs(query.out, runs);
                 return status;
               });
}

}  // namespace irlog
