#include "query.h"
#include "render/lists.h"

namespace irlog {

void define_fsck(Command program) {
  define_query(program.subcommand("fsck", "Check every file and history of the store"), Takes::store,
               [](Query& query) {
                 const FsckReport report = fsck(query.scope.store());
                 print_fsck(query.out, report);
                 return report.faults.empty() ? 0 : 1;
               });
}

}  // namespace irlog
