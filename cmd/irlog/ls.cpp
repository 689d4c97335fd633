#include "query.h"
#include "render/lists.h"

namespace irlog {

void define_ls(Command program) {
  const auto typed = std::make_shared<std::string>();
  const Command command = program.subcommand("ls", "List the functions of a run");
  command.option("REV", "", *typed, "Those that got as far as this revision, as they were then");
  define_query(command, Takes::functions, [typed](Query& query) {
    const Revision revision = Revision::parse(*typed);
    const Target target = query.scope.target(revision);
    std::vector<FunctionInfo> functions;
    if (revision.text() == "HEAD") {
      for (const FunctionInfo* info : target.functions) functions.push_back(*info);
    } else {
      query.scope.for_each(target, {&revision, 1}, [&](const Function& function, auto commits) {
        FunctionInfo& then = functions.emplace_back(function.info());
        then.head = function.id(commits[0]);
        then.commits = commits[0] + 1;
        then.size = function.dialect().size(Tree(function.history(), commits[0]));
      });
    }
    print_functions(query.out, functions);
    return 0;
  });
}

}  // namespace irlog
