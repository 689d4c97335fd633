#include "history/assembly.h"
#include "model/text.h"
#include "query.h"
#include "render/ir.h"
#include "render/log.h"

namespace irlog {
namespace {

struct Options {
  std::string revision;
  bool tree = false;
  bool standalone = false;
  LogStyle style;
};

void show_standalone(Query& query, const Revision& revision) {
  std::string name;
  std::string text;
  query.scope.for_each(
      query.scope.target(revision), {&revision, 1}, [&](const Function& function, auto commits) {
        if (holds_globals(function)) return;
        if (!name.empty())
          throw UsageError("--standalone prints one function", "name it, as in -f " + shell_word(name));
        name = function.info().name;
        text = standalone_text(function, commits[0]);
      });
  if (name.empty()) throw Error("--standalone prints a function, and not a module's globals");
  if (!query.out.json()) {
    for (const std::string_view line : lines_of(text)) query.out.line(Styled(line));
    return;
  }
  query.out.begin_record().field("func", name).field("text", text);
  query.out.end_record();
}

}  // namespace

void define_show(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("show", "Show a commit with its rule and edits, or the IR after it");
  command.option("REV", "", options->revision, "A commit id or a pass (default: HEAD)");
  command.flag("--tree", options->tree, "Print the whole function at that revision");
  command.flag("--standalone", options->standalone, "Print it with all that the compiler needs to read it");
  command.flag("--stat", options->style.stat, "Only count the edits of each kind");
  command.flag("--word-diff", options->style.word_diff, "Show each edit on one line");
  command.examples("  irlog show a41be07c55\n  irlog show --tree lower -f weeks");
  define_query(command, Takes::functions, [options](Query& query) {
    const Revision revision = Revision::parse(options->revision);
    if (options->standalone) {
      show_standalone(query, revision);
      return 0;
    }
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
