// How ids are made. docs/store-format.md specifies the same, and every stored id depends on it.

#include "irlog/object_ids.h"

#include "irlog/tree.h"
#include "model/hash.h"

namespace irlog {
namespace {

Id name_id(const History& history, ValueId value) {
  const Value& named = history.values[value];
  return hash_ids({history.symbols->id(named.stem), {named.suffix, number(named.role)}});
}

template <typename NameId>
Id hash_node(const History& history, NodeIndex index, std::vector<Id>& parts, const NameId& name) {
  const Node& node = history.nodes[index];
  const Symbols& symbols = *history.symbols;
  if (parts.size() < 4 + node.operand_count) parts.resize(4 + node.operand_count);
  parts[0] = symbols.id(node.op);
  parts[1] = symbols.id(node.type);
  parts[2] = symbols.id(node.attributes);
  parts[3] = symbols.id(node.annotation);
  std::size_t size = 4;
  for (const ValueId operand : history.operands(index)) parts[size++] = name(operand);
  return hash_ids({parts.data(), size});
}

/// Keeps a tree's id, a sum of one hash for each entry and one for each link of the order.
class TreeHasher {
 public:
  explicit TreeHasher(Tree& tree) : history_(tree.history()), tree_(tree), terms_(history_.values.size()) {
    for (const ValueId value : history_.values.keys()) terms_[value].name = name_id(history_, value);
  }

  [[nodiscard]] Id sum() const { return sum_; }

  [[nodiscard]] Id name(ValueId value) const {
    return number(value) < terms_.size() ? terms_[value].name : Id{};
  }

  void apply(const Edit& edit) {
    Terms& terms = terms_[edit.value];
    const bool was_ordered = tree_.previous(edit.value) != ValueId::none;
    const ValueId old_next = tree_.next(edit.value);
    tree_.apply(edit);
    if (edit.after == NodeIndex::none) {
      update(terms.entry, {});
    } else {
      if (edit.after != edit.before) {
        terms.node = hash_node(history_, edit.after, parts_, [&](ValueId v) { return name(v); });
      }
      update(terms.entry, hash_ids({terms.name, terms.node, name(edit.block)}));
    }
    if (edit.follows != ValueId::none || (was_ordered && tree_.previous(edit.value) == ValueId::none)) {
      relink(edit.value);
      relink(old_next);
      relink(tree_.next(edit.value));
    }
  }

 private:
  struct Terms {
    Id name, node, entry, link;
  };

  void update(Id& term, const Id& next) {
    sum_ -= term;
    sum_ += next;
    term = next;
  }

  void relink(ValueId value) {
    if (value == ValueId::none) return;
    const ValueId previous = tree_.previous(value);
    update(terms_[value].link, previous == ValueId::none ? Id{} : hash_ids({name(value), name(previous)}));
  }

  const History& history_;
  Tree& tree_;
  Table<ValueId, Terms> terms_;
  std::vector<Id> parts_;
  Id sum_;
};

}  // namespace

Id node_id(const History& history, NodeIndex node) {
  std::vector<Id> parts;
  return hash_node(history, node, parts, [&](ValueId value) { return name_id(history, value); });
}

std::vector<CommitIds> commit_ids(const History& history) {
  Tree tree(history);
  return commit_ids(tree);
}

std::vector<CommitIds> commit_ids(Tree& replayed) {
  const History& history = replayed.history();
  std::vector<CommitIds> result;
  result.reserve(history.commits.size());
  TreeHasher tree(replayed);
  Id parent = hash_ids({Id::of(history.key.module), Id::of(history.key.name), {history.key.ordinal, 0}});
  std::vector<Id> parts;
  for (CommitIndex index = 0; index < history.commits.size(); ++index) {
    const Commit& commit = history.commits[index];
    parts.resize(5);
    for (const Edit& edit : history.edits(index)) {
      tree.apply(edit);
      Id part = tree.name(edit.value);
      part += {number(edit.kind), 0};
      parts.push_back(part);
      if (edit.successor != ValueId::none) parts.push_back(tree.name(edit.successor));
    }
    parts[0] = parent;
    parts[1] = tree.sum();
    parts[2] = history.symbols->id(commit.author.identity);
    parts[3] = history.symbols->id(commit.pass);
    parts[4] = {number(commit.author.kind), number(commit.evidence)};
    parent = hash_ids(parts);
    result.push_back({parent, tree.sum()});
  }
  return result;
}

}  // namespace irlog
