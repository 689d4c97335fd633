#include "render/objects.h"

#include <fmt/format.h>

#include "render/log.h"

namespace irlog {
namespace {

std::string name_or_nothing(const History& history, ValueId value) {
  return value == ValueId::none ? "" : value == ValueId::front ? "(front)" : history.name(value);
}

}  // namespace

void print_commit_object(Output& out, const Function& function, CommitIndex commit) {
  const History& history = function.history();
  if (out.json()) {
    write_commit(out.begin_record().field("object", "commit"), function, entry_of(history, commit));
    return out.end_record();
  }
  const Commit& object = history.commits[commit];
  Columns rows;
  rows.row({"commit", function.id(commit).hex()});
  if (commit == 0)
    rows.row(
        {"function", fmt::format("{} {} {}", history.key.module, history.key.name, history.key.ordinal)});
  if (commit > 0) rows.row({"parent", function.id(commit - 1).hex()});
  rows.row({"tree", function.ids()[commit].tree.hex()});
  rows.row(
      {"author", fmt::format("{} {}", to_string(object.author.kind), history.text(object.author.identity))});
  rows.row({"pass", function.pass(commit)});
  rows.row({"evidence", to_string(object.evidence)});
  rows.print(out);
  out.gap();
  for (const Edit& edit : history.edits(commit)) {
    rows.row({to_string(edit.kind), history.name(edit.value),
              edit.after == NodeIndex::none ? "" : node_id(history, edit.after).hex(),
              name_or_nothing(history, edit.successor)});
  }
  rows.print(out);
}

void print_tree_object(Output& out, const Function& function, CommitIndex commit) {
  const History& history = function.history();
  const Tree tree(history, commit);
  const std::string id = function.ids()[commit].tree.hex();
  JsonWriter& json = out.begin_record();
  json.field("object", "tree").field("id", id).key("entries").begin_array();
  Columns rows;
  rows.aside("tree " + id);
  rows.heading({"VALUE", "NODE", "BLOCK", "FOLLOWS"});
  for (const auto [value, depth] : listing(tree)) {
    const std::string node = node_id(history, tree.node(value)).hex();
    const std::string block = name_or_nothing(history, tree.block(value));
    const std::string follows = name_or_nothing(history, tree.previous(value));
    json.begin_object()
        .field("value", history.name(value))
        .field("node", node)
        .optional("block", block)
        .optional("follows", follows)
        .end_object();
    rows.row({history.name(value), node, block, follows});
  }
  json.end_array();
  if (out.json()) return out.end_record();
  rows.print(out);
}

void print_node_object(Output& out, const Function& function, NodeIndex node) {
  const History& history = function.history();
  const Fields& fields = history.nodes[node];
  JsonWriter& json = out.begin_record();
  json.field("object", "node").field("id", node_id(history, node).hex());
  Columns rows;
  rows.row({"node", node_id(history, node).hex()});
  for (const auto& [name, symbol] : {std::pair{"op", fields.op},
                                     {"type", fields.type},
                                     {"attributes", fields.attributes},
                                     {"annotation", fields.annotation}}) {
    json.optional(name, history.text(symbol));
    if (symbol != Symbol::empty) rows.row({name, history.text(symbol)});
  }
  json.key("operands").begin_array();
  for (const ValueId operand : history.operands(node)) {
    json.value(history.name(operand));
    rows.row({"operand", history.name(operand)});
  }
  json.end_array();
  if (out.json()) return out.end_record();
  rows.print(out);
}

}  // namespace irlog
