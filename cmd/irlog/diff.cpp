#include "irlog/diff.h"

#include "query.h"
#include "render/ir.h"

namespace irlog {
namespace {

struct Options {
  std::string a;
  std::string b;
  bool stat = false;
  bool word_diff = false;
  bool exit_code = false;
};

using Visit = std::function<void(const Snapshot&, const Snapshot&)>;

/// Revisions in two runs, or in two functions that commit ids name.
void visit_across(QueryScope& scope, const Target& in_a, const Revision& a, const Target& in_b,
                  const Revision& b, const Visit& visit) {
  const bool paired = in_a.functions.size() == 1 && in_b.functions.size() == 1;
  const bool a_leads = in_a.functions.size() < in_b.functions.size();
  const Target& leading = a_leads ? in_a : in_b;
  const Target& other = a_leads ? in_b : in_a;
  scope.for_each(leading, {a_leads ? &a : &b, 1}, [&](const Function& function, auto commits) {
    const FunctionInfo* twin = paired ? other.functions.front() : other.run->find(function.info().key);
    if (twin == nullptr) return tell("note", function.info().name + " is not in " + other.run->info().name);
    const Function& second = scope.load(*other.run, *twin);
    const Snapshot here{&function, commits[0]};
    const Snapshot there{&second, QueryScope::require(second, a_leads ? b : a)};
    visit(a_leads ? here : there, a_leads ? there : here);
  });
}

int run(Query& query, Options options) {
  if (const std::size_t dots = options.a.find(".."); dots != std::string::npos && options.b.empty()) {
    options.b = options.a.substr(dots + 2);
    options.a = dots == 0 ? "start" : options.a.substr(0, dots);
  }
  if (options.a.empty())
    throw UsageError("diff needs a revision to start from", "for instance: irlog diff start opt -f FUNC");
  const std::array revisions{Revision::parse(options.a), Revision::parse(options.b)};
  const auto& [a, b] = revisions;

  DiffStat stat(query.out);
  bool differs = false;
  const Visit visit = [&](const Snapshot& from, const Snapshot& to) {
    const std::vector<Difference> differences = diff(from, to);
    differs = differs || !differences.empty();
    if (options.stat) return stat.add(to.function->info(), differences);
    print_diff(query.out, from, to, differences, options.word_diff);
  };
  // A pass beside a commit id is that function's, in that run.
  const auto follows = [](const Revision& revision, const Revision& other) {
    return revision.run.empty() && !IdPrefix::spelled_by(revision.base) &&
           (IdPrefix::spelled_by(other.base) || other.run.empty());
  };
  if (follows(a, b) || follows(b, a)) {
    query.scope.for_each(query.scope.target(follows(a, b) ? b : a), revisions,
                         [&](const Function& function, auto commits) {
                           visit({&function, commits[0]}, {&function, commits[1]});
                         });
  } else {
    visit_across(query.scope, query.scope.target(a), a, query.scope.target(b), b, visit);
  }
  stat.print();
  return options.exit_code && differs ? 1 : 0;
}

}  // namespace

void define_diff(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("diff", "Compare two revisions, with the authors of each change");
  command.option("A", "", options->a, "A pass or commit id, or A..B");
  command.option("B", "", options->b, "Another (default: HEAD)");
  command.flag("--stat", options->stat, "Only count the changes in each function");
  command.flag("--word-diff", options->word_diff, "Show each change on one line");
  command.flag("--exit-code", options->exit_code, "Exit with 1 if the two differ");
  command.examples(
      "  irlog diff start opt -f weeks\n  irlog diff 3f9c2a1b0d a41be07c55\n  irlog diff prove^ prove "
      "--stat");
  define_query(command, Takes::functions, [options](Query& query) { return run(query, *options); });
}

}  // namespace irlog
