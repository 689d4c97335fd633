#include "render/inlining.h"

#include <algorithm>
#include <map>

#include "model/names.h"
#include "model/text.h"
#include "query.h"

namespace irlog {
namespace {

struct Options {
  InliningFilter filter;
  std::vector<std::string> decisions;
  std::string lines;
  bool verbose = false;
};

Outcome outcome_named(std::string_view name) {
  for (const Outcome outcome :
       {Outcome::inlined, Outcome::specialised, Outcome::prevented, Outcome::unchanged}) {
    if (name == to_string(outcome)) return outcome;
  }
  if (name == "specialized") return Outcome::specialised;
  throw UsageError("--decision takes inlined, specialised, prevented or unchanged");
}

InliningFilter filter_of(const Options& options) {
  InliningFilter filter = options.filter;
  for (const std::string& names : options.decisions) {
    for (const std::string_view name : split(names, ',')) filter.outcomes.push_back(outcome_named(name));
  }
  if (options.lines.empty()) return filter;
  filter.lines = SourceRange::parse(options.lines);
  if (!filter.lines) throw UsageError("-L takes FILE:LINE, FILE:LINE:COLUMN or FILE:FIRST,LAST");
  return filter;
}

/// What the functions' units say of their decisions, each text once, after the modules that it is about.
std::vector<std::string> caveats(const Target& target) {
  std::map<std::string_view, std::set<std::string_view>> modules;
  for (const FunctionInfo* function : target.functions) {
    const Unit& unit = *function->unit;
    if (!unit.fact("inlining").empty()) modules[unit.fact("inlining")].insert(unit.module);
  }
  std::vector<std::string> texts;
  for (const auto& [text, names] : modules) {
    const std::string others = names.size() == 1 ? "" : " and " + counted(names.size() - 1, "other module");
    texts.push_back(std::string(*names.begin()) + others + ": " + std::string(text));
  }
  return texts;
}

int run(Query& query, const Options& options) {
  InliningFilter filter = filter_of(options);
  const Target target = filter.lines ? query.scope.target(*filter.lines) : query.scope.target();
  std::set<std::string> callees;
  bool shown = false;
  for (const FunctionInfo* info : target.functions) {
    const Function& function = query.scope.load(*target.run, *info);
    const std::vector<InliningEntry> tree = inlining_tree(function, filter);
    print_inlining(query.out, function, tree, options.verbose);
    shown = shown || !tree.empty();
    if (shown) continue;
    for (const Decision& decision : function.attachments().decisions)
      callees.emplace(function.attachments().text(decision.callee));
  }
  query.out.flush();

  const Target whole = target.functions.empty() ? query.scope.target() : target;
  const std::vector<std::string> notes = caveats(whole);
  for (const std::string& note : notes) tell("note", note);
  if (shown) return 0;
  if (callees.empty() && !notes.empty()) throw Error("the compiler reported no inlining decisions there");
  const bool unknown_callee = !filter.callee.empty() && std::ranges::none_of(callees, [&](const auto& name) {
    return match_name(filter.callee, name) != NameMatch::none;
  });
  if (unknown_callee) {
    throw Error("the compiler reported no call of '" + filter.callee + "' there",
                did_you_mean(filter.callee, {callees.begin(), callees.end()}));
  }
  tell("note", callees.empty() ? "the compiler reported no inlining decisions there" : "no call matches");
  return 0;
}

}  // namespace

void define_inlining(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("inlining", "Show which calls were inlined, which not, and why");
  command.option("--callee", "FUNC", options->filter.callee,
                 "Only calls of this: a name, or a pattern with *");
  command.option("--decision", "WHAT", options->decisions,
                 "Only inlined, specialised, prevented or unchanged");
  command.option("--round", "N", options->filter.round, "Only this round, from 1");
  command.option("-L", "FILE:LINE", options->lines, "Only calls there, and those within them");
  command.flag("-v,--verbose", options->verbose, "Add all that the compiler said of each call");
  command.examples("  irlog inlining -f parse\n  irlog inlining --callee map --decision unchanged");
  define_query(command, Takes::functions, [options](Query& query) { return run(query, *options); });
}

}  // namespace irlog
