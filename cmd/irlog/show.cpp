#include "query.h"
#include "render/ir.h"
#include "render/log.h"

namespace irlog {
namespace {

struct Options {
  std::string revision;
  bool tree = false;
  LogStyle style;
};

}  // namespace

void define_show(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("show", "Show a commit with its rule and edits, or the IR after it");
  command.option("REV", "", options->revision, "A commit id or a pass (default: HEAD)");
  command.flag("--tree", options->tree, "Print the whole function at that revision");
  command.flag("--stat", options->style.stat, "Only count the edits of each kind");
  command.flag("--word-diff", options->style.word_diff, "Show each edit on one line");
  command.examples("  irlog show a41be07c55\n  irlog show --tree lower -f weeks");
  define_query(command, Takes::functions, [options](Query& query) {
    const Revision revision = Revision::parse(options->revision);
    options->style.patch = !options->style.stat;
    query.scope.for_each(
        query.scope.target(revision), {&revision, 1}, [&](const Function& function, auto commits) {
          if (options->tree) return print_tree(query.out, function, commits[0]);
          print_log(query.out, function, {entry_of(function.history(), commits[0])}, options->style);
        });
    return 0;
  });
}

}  // namespace irlog
