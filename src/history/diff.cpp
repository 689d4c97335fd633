#include "irlog/diff.h"

#include <algorithm>
#include <unordered_map>

#include "history/shapes.h"
#include "irlog/blame.h"

namespace irlog {
namespace {

struct Side {
  explicit Side(const Snapshot& snapshot)
      : function(*snapshot.function),
        commit(snapshot.commit),
        tree(function.history(), commit),
        lines(listing(tree)) {}

  [[nodiscard]] std::string name(ValueId value) const {
    return value == ValueId::none || value == ValueId::front ? "" : function.history().name(value);
  }

  [[nodiscard]] std::string text(ValueId value) const {
    return value == ValueId::none ? "" : function.text(value, tree.node(value));
  }

  const Function& function;
  CommitIndex commit;
  Tree tree;
  std::vector<Listed> lines;
};

void add_author(const Function& function, CommitIndex commit, Difference& difference) {
  difference.evidence = std::max(difference.evidence, function.history().commits[commit].evidence);
  AuthorInfo author = function.author(commit);
  if (std::ranges::find(difference.authors, author) == difference.authors.end())
    difference.authors.push_back(std::move(author));
}

class Differ {
 public:
  Differ(const Snapshot& a, const Snapshot& b)
      : a_(a),
        b_(b),
        one_history_(a.function->info().head == b.function->info().head),
        in_a_(b_.function.history().values.size(), ValueId::none),
        in_b_(a_.function.history().values.size(), ValueId::none) {
    if (!one_history_) in_a_ = align(a_.tree, b_.tree);
    for (const Listed& line : b_.lines) {
      if (one_history_ && a_.tree.alive(line.value)) in_a_[line.value] = line.value;
      if (in_a_[line.value] != ValueId::none) in_b_[in_a_[line.value]] = line.value;
    }
    if (!one_history_) pair_the_rest_by_name();
  }

  std::vector<Difference> run() {
    result_.reserve(a_.lines.size() + b_.lines.size());
    // What is gone is told first in the block that it was in, or last if that went too.
    std::unordered_map<ValueId, std::vector<std::pair<ValueId, ValueId>>> gone;
    ValueId top = ValueId::none;
    for (const auto [value, depth] : a_.lines) {
      if (depth == 0) top = value;
      if (in_b_[value] == ValueId::none) gone[in_b_[top]].emplace_back(value, top);
    }
    const auto tell_gone = [&](ValueId block) {
      for (const auto& [value, was_in] : gone[block]) compare(value, ValueId::none, a_.name(was_in));
    };
    for (const auto [value, depth] : b_.lines) {
      if (depth == 0) top = value;
      compare(in_a_[value], value, b_.name(top));
      if (depth == 0) tell_gone(value);
    }
    tell_gone(ValueId::none);
    return std::move(result_);
  }

 private:
  void pair_the_rest_by_name() {
    std::unordered_map<std::string, ValueId> free;
    for (const Listed& line : a_.lines) {
      if (in_b_[line.value] == ValueId::none) free[a_.name(line.value)] = line.value;
    }
    for (const Listed& line : b_.lines) {
      const auto named = in_a_[line.value] == ValueId::none ? free.find(b_.name(line.value)) : free.end();
      if (named == free.end()) continue;
      in_a_[line.value] = named->second;
      in_b_[named->second] = line.value;
    }
  }

  [[nodiscard]] bool correspond(ValueId in_a, ValueId in_b) const {
    return in_a == (in_b == ValueId::none ? in_b : in_a_[in_b]);
  }

  /// Across histories: whether two nodes are the same but for the names of values.
  [[nodiscard]] bool alike(ValueId in_a, ValueId in_b) const {
    if (in_a == ValueId::none || in_b == ValueId::none) return false;
    const History& x = a_.function.history();
    const History& y = b_.function.history();
    const NodeIndex of_a = a_.tree.node(in_a);
    const NodeIndex of_b = b_.tree.node(in_b);
    // A block's annotation names other blocks.
    return Shapes(x, true).own(of_a) == Shapes(y, true).own(of_b) &&
           (x.values[in_a].role == Role::block ||
            x.text(x.nodes[of_a].annotation) == y.text(y.nodes[of_b].annotation)) &&
           std::ranges::equal(x.operands(of_a), y.operands(of_b),
                              [&](ValueId p, ValueId q) { return correspond(p, q); });
  }

  /// Takes the kind and the authors from the commits in between. False if nothing came of them.
  bool explain(ValueId value, Difference& difference) const {
    const auto [first, last] = std::minmax(a_.commit, b_.commit);
    const auto between = a_.function.changes(value, last).subspan(a_.function.changes(value, first).size());
    const bool reordered =
        a_.tree.previous(value) != b_.tree.previous(value) &&
        std::ranges::any_of(between, [](const Change& c) { return c.edit->follows != ValueId::none; });
    const bool same_node = a_.function.history().same(a_.tree.node(value), b_.tree.node(value));
    const bool replaced =
        std::ranges::any_of(between, [](const Change& c) { return c.edit->kind == EditKind::replace; });
    if (same_node && !reordered && !replaced && a_.tree.block(value) == b_.tree.block(value)) return false;
    difference.kind = EditKind::annotate;
    for (const Change& change : between) {
      difference.kind = std::min(difference.kind, std::max(change.edit->kind, EditKind::rewrite));
      add_author(a_.function, change.commit, difference);
    }
    return true;
  }

  void compare(ValueId in_a, ValueId in_b, std::string block) {
    const Side& side = in_b == ValueId::none ? a_ : b_;
    const ValueId value = in_b == ValueId::none ? in_a : in_b;
    Difference difference;
    if (one_history_ && !explain(value, difference)) return;
    difference.before = a_.text(in_a);
    difference.after = b_.text(in_b);
    // Across histories, two instructions of one name have only their number in common.
    const bool placed = one_history_ || side.function.history().values[value].role != Role::instruction;
    if (placed && in_a != ValueId::none && in_b != ValueId::none &&
        (one_history_ ? a_.tree.block(in_a) != b_.tree.block(in_b)
                      : !correspond(a_.tree.block(in_a), b_.tree.block(in_b)))) {
      difference.moved_from = a_.name(a_.tree.block(in_a));
    }
    if (!one_history_) {
      const bool same = alike(in_a, in_b);
      if (same && difference.moved_from.empty()) return;
      difference.kind = same ? EditKind::move : EditKind::rewrite;
      CommitIndex decided = 0;
      for (const Change& change : side.function.changes(value, side.commit)) {
        if (blamable(side.function.history(), *change.edit)) decided = change.commit;
      }
      add_author(side.function, decided, difference);
    }
    if (in_a == ValueId::none) difference.kind = EditKind::add;
    if (in_b == ValueId::none) difference.kind = EditKind::remove;
    difference.value = side.name(value);
    difference.block = std::move(block);
    difference.position = side.function.position(value, side.commit);
    result_.push_back(std::move(difference));
  }

  Side a_;
  Side b_;
  bool one_history_;
  Table<ValueId, ValueId> in_a_;
  Table<ValueId, ValueId> in_b_;
  std::vector<Difference> result_;
};

}  // namespace

std::vector<Difference> diff(const Snapshot& a, const Snapshot& b) { return Differ(a, b).run(); }

}  // namespace irlog
