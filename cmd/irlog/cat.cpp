#include <fmt/format.h>

#include <map>

#include "query.h"
#include "render/objects.h"

namespace irlog {
namespace {

/// A tree, by its commit, or a node.
struct Found {
  const FunctionInfo* function;
  CommitIndex commit;
  NodeIndex node;
};

/// Trees and nodes have no index, so this reads every function until the answer is certain.
std::map<Id, Found> search(QueryScope& scope, const Target& target, const IdPrefix& prefix) {
  std::map<Id, Found> found;
  scope.for_each(target, {}, [&](const Function& function, auto) {
    for (CommitIndex commit = 0; commit <= function.history().head(); ++commit) {
      const Id& tree = function.ids()[commit].tree;
      if (prefix.matches(tree)) found.try_emplace(tree, Found{&function.info(), commit, NodeIndex::none});
    }
    for (const NodeIndex node : function.history().nodes.keys()) {
      const Id id = node_id(function.history(), node);
      if (prefix.matches(id)) found.try_emplace(id, Found{&function.info(), no_commit, node});
    }
    if (found.size() > 4 || (!found.empty() && prefix.first.high == prefix.last.high)) scope.stop();
  });
  return found;
}

int run(Query& query, const std::string& typed) {
  const Revision revision = Revision::parse(typed);
  if (!IdPrefix::spelled_by(revision.base)) {
    throw UsageError("cat needs the id of a commit, tree or node: 4 to 32 hexadecimal digits",
                     "--json gives all three kinds of id");
  }
  if (const auto owner = query.scope.owner_of(revision)) {
    const Function& function = query.scope.load(*owner->run, *owner->functions.front());
    print_commit_object(query.out, function, QueryScope::require(function, revision));
    return 0;
  }
  const Target target = query.scope.target(revision.run);
  const std::map<Id, Found> found = search(query.scope, target, IdPrefix::parse(revision.base));
  if (found.empty()) throw Error("no object in " + target.run->info().name + " begins with " + revision.base);
  if (found.size() > 1) {
    std::string hint = "among them are";
    for (const auto& [id, object] : found)
      hint += fmt::format("\n  {}  {}", id.hex(), object.commit == no_commit ? "node" : "tree");
    throw Error("several objects begin with " + revision.base, hint);
  }
  const Found& object = found.begin()->second;
  const Function& function = query.scope.load(*target.run, *object.function);
  if (object.commit == no_commit) {
    print_node_object(query.out, function, object.node);
  } else {
    print_tree_object(query.out, function, object.commit);
  }
  return 0;
}

}  // namespace

void define_cat(Command program) {
  const auto id = std::make_shared<std::string>();
  const Command command = program.subcommand("cat", "Print a commit, tree or node as it is hashed");
  command.option("ID", "", *id, "At least its first 4 digits");
  define_query(command, Takes::functions, [id](Query& query) { return run(query, *id); });
}

}  // namespace irlog
