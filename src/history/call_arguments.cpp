#include "history/call_arguments.h"

#include <algorithm>

#include "model/text.h"

namespace irlog {
namespace {

class Searcher {
 public:
  Searcher(const Function& function, std::span<const std::string_view> names)
      : function_(function), history_(function.history()), wanted_(names.begin(), names.end()) {}

  ArgumentSearch run(ValueId call, std::string_view head) && {
    const bool asks_nothing = wanted_.empty();
    visited_.insert(call);
    open(call, head);
    while (!pending_.empty() && !wanted_.empty()) {
      const ValueId value = pending_.back();
      pending_.pop_back();
      if (visited_.insert(value).second) visit(value);
    }
    result_.seen = wanted_.empty() && !asks_nothing;
    if (!wanted_.empty() && !hidden_) result_.lacking = wanted_.front();
    return std::move(result_);
  }

 private:
  /// A call that came and went between two snapshots has no arguments to show.
  void open(ValueId call, std::string_view name) {
    bool shown = false;
    for (const Change& change : function_.changes(call)) {
      const NodeIndex node = change.edit->after;
      if (!calls(history_, node, name)) continue;
      const std::string_view atoms = history_.text(history_.nodes[node].attributes);
      shown = shown || !atoms.empty() || !history_.operands(node).empty();
      follow(node);
      for (const std::string_view atom : split(atoms, ' '))
        std::erase_if(wanted_, [&](std::string_view wanted) { return spells(atom, wanted); });
    }
    hidden_ = hidden_ || !shown;
  }

  void follow(NodeIndex node) {
    for (const ValueId operand : history_.operands(node)) pending_.push_back(operand);
  }

  void visit(ValueId value) {
    const auto changes = function_.changes(value);
    for (const Change& change : changes) {
      const auto found = std::ranges::find_if(
          wanted_, [&](std::string_view name) { return calls(history_, change.edit->after, name); });
      if (found == wanted_.end()) continue;
      const std::string_view name = *found;
      wanted_.erase(found);
      result_.parts.insert(value);
      return open(value, name);
    }
    if (changes.empty()) return;
    // A binder stands for the expression that it holds.
    const NodeIndex first = changes.front().edit->after;
    if (const auto operands = history_.operands(first); operands.size() == 1) {
      const auto held = function_.changes(operands.front());
      if (!held.empty() && held.front().edit->block == value) follow(first);
    }
    if (changes.back().edit->kind == EditKind::remove) follow_removal(changes.back());
  }

  /// An inlining leaves what it adds, or else one of its arguments.
  void follow_removal(const Change& removal) {
    if (removal.edit->successor != ValueId::none) return pending_.push_back(removal.edit->successor);
    if (history_.commits[removal.commit].author.kind != AuthorKind::step) return;
    const auto edits = history_.edits(removal.commit);
    const auto made = std::ranges::find(edits, EditKind::add, &Edit::kind);
    made == edits.end() ? follow(removal.edit->before) : pending_.push_back(made->value);
  }

  const Function& function_;
  const History& history_;
  std::vector<std::string_view> wanted_;
  std::vector<ValueId> pending_;
  std::set<ValueId> visited_;
  bool hidden_ = false;
  ArgumentSearch result_;
};

}  // namespace

bool spells(std::string_view spelled, std::string_view name) {
  return !name.empty() && spelled.ends_with(name) &&
         (spelled.size() == name.size() || spelled[spelled.size() - name.size() - 1] == '.');
}

bool calls(const History& history, NodeIndex node, std::string_view name) {
  if (node == NodeIndex::none) return false;
  // A node that no snapshot shows has a whole line as its op.
  const std::string_view op = history.text(history.nodes[node].op);
  return spells(op.substr(0, op.find(' ')), name);
}

ArgumentSearch search_arguments(const Function& function, ValueId call,
                                std::span<const std::string_view> names) {
  return Searcher(function, names.subspan(1)).run(call, names.front());
}

}  // namespace irlog
