#include "history/assembly.h"

#include <algorithm>

#include "irlog/error.h"
#include "irlog/revision.h"
#include "model/assembly_dialect.h"

namespace irlog {
namespace {

/// The last commit of `globals` before a pass that came after the function's `commit`.
CommitIndex same_moment(const Function& globals, const Function& function, CommitIndex commit) {
  CommitIndex latest = 0;
  for (const PassInfo& pass : passes(globals.attachments())) {
    if (Revision{{}, pass.revision}.find(function).value_or(0) > commit) break;
    latest = pass.commit;
  }
  return latest;
}

}  // namespace

std::vector<const FunctionInfo*> select_functions(const Run& run, const std::string& typed,
                                                  DialectOf dialect_of) {
  const AssemblyDialect* dialect = AssemblyDialect::of(dialect_of(run.info().toolchain.compiler));
  const std::string name = dialect == nullptr ? typed : dialect->name_of(typed);
  if (name == typed) return run.select(typed);
  std::vector<const FunctionInfo*> found = run.named(name);
  std::erase_if(found, [&](const FunctionInfo* info) {
    const std::string symbol = dialect->symbol(run.history(*info));
    return symbol != typed && '@' + symbol != typed;
  });
  return found.empty() ? run.select(name) : found;
}

ValueId printed_value(const Function& function, std::string_view name, CommitIndex commit) {
  const AssemblyDialect* dialect = AssemblyDialect::of(function.dialect());
  if (dialect == nullptr) return ValueId::none;
  const History& history = function.history();
  ValueId found = dialect->printed_as(Tree(history, std::min(commit, history.head())), name);
  if (found != ValueId::none || commit != no_commit) return found;
  Tree tree(history);
  for (const PassInfo& pass : passes(function.attachments())) {
    if (pass.commits == 0) continue;
    tree.advance(pass.commit);
    if (const ValueId value = dialect->printed_as(tree, name); value != ValueId::none) found = value;
  }
  return found;
}

std::string standalone_text(const Function& function, CommitIndex commit) {
  const Unit& unit = *function.info().unit;
  const AssemblyDialect* dialect = AssemblyDialect::of(function.dialect());
  if (dialect == nullptr) throw Error(unit.toolchain.compiler + " cannot read its IR back from text");
  const Tree tree(function.history(), commit);
  const auto info = std::ranges::find_if(
      unit.functions, [&](const FunctionInfo& other) { return other.key.name == dialect->globals(); });
  if (info == unit.functions.end()) return dialect->standalone(tree, nullptr, 0);
  const Function globals(function.run(), *info, function.dialect());
  return dialect->standalone(tree, &globals.history(), same_moment(globals, function, commit));
}

bool holds_globals(const Function& function) {
  const AssemblyDialect* dialect = AssemblyDialect::of(function.dialect());
  return dialect != nullptr && function.info().key.name == dialect->globals();
}

}  // namespace irlog
