#include <deque>

#include "model/sizes.h"
#include "query.h"
#include "render/sizes.h"

namespace irlog {
namespace {

struct Options {
  std::string revision;
  std::string sort;
};

/// What is not as the run lists it goes into `earlier`.
std::vector<const FunctionInfo*> functions_at(Query& query, const Revision& revision,
                                              std::deque<FunctionInfo>& earlier) {
  const Target target = query.scope.target(revision);
  if (revision.text() == "HEAD") return target.functions;
  std::vector<const FunctionInfo*> functions;
  query.scope.for_each(target, {&revision, 1}, [&](const Function& function, auto commits) {
    const Tree tree(function.history(), commits[0]);
    FunctionInfo& then = earlier.emplace_back(function.info());
    functions.push_back(&then);
    then.head = function.id(commits[0]);
    then.commits = commits[0] + 1;
    then.size = function.dialect().size(tree);
    then.signature = function.dialect().signature(tree);
  });
  return functions;
}

}  // namespace

void define_ls(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("ls", "List the functions of a run");
  command.option("REV", "", options->revision, "Those alive at this revision, as they were then");
  command.option("--sort", "COUNT", options->sort,
                 "Those alive, largest first: by nodes, instructions, terms, types or coercions");
  define_query(command, Takes::functions, [options](Query& query) {
    std::deque<FunctionInfo> earlier;
    auto functions = functions_at(query, Revision::parse(options->revision), earlier);
    if (!options->revision.empty())
      std::erase_if(functions, [](const FunctionInfo* function) { return is_gone(function->size); });
    if (!options->sort.empty()) sort_by_size(functions, options->sort);
    print_functions(query.out, functions);
    return 0;
  });
}

}  // namespace irlog
