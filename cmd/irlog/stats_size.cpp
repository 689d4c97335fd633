#include "compilers/compiler.h"
#include "query.h"
#include "render/sizes.h"

namespace irlog {

void define_stats_size(Command stats) {
  define_query(stats.subcommand("size", "Show each module's size after each pass"), Takes::functions,
               [](Query& query) {
                 const Target target = query.scope.target();
                 print_sizes(query.out, sizes_by_pass(*target.run, target.functions, dialect_of));
                 return 0;
               });
}

}  // namespace irlog
