#include "query.h"
#include "render/lists.h"

namespace irlog {

void define_passes(Command program) {
  const auto all = std::make_shared<bool>();
  const Command command =
      program.subcommand("passes", "List each function's passes, which name its revisions");
  command.flag("--all", *all, "Also list the passes that changed nothing");
  define_query(command, Takes::functions, [all](Query& query) {
    query.scope.for_each(query.scope.target(), {},
                         [&](const Function& function, auto) { print_passes(query.out, function, *all); });
    return 0;
  });
}

}  // namespace irlog
