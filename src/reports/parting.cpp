// The two histories are undone side by side, a pass at a time. The values that differ in the final code are
// suspects, and undoing a commit passes suspicion on to what it made them from. After each pass, a suspect
// is cleared if the other side then has as many nodes of its shape. The pass that clears the last one is
// where the histories part: whatever differed before it did not last.

#include "reports/parting.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace irlog {
namespace {

/// How many more the first side has of each shape.
using Balance = std::unordered_map<Shape, std::int32_t>;

class Side {
 public:
  Side(const Function& function, const CodeDifference& difference, std::size_t side)
      : function(function),
        history(function.history()),
        shapes(history, difference.with_types),
        end(history.head() + 1),
        sign_(side == 0 ? 1 : -1),
        nodes_(history.values.size(), NodeIndex::none),
        suspected_(history.values.size()) {
    for (const Edit& edit : history.edit_pool) nodes_[edit.value] = edit.after;
    for (const ValueId value : difference.unmatched.at(side)) suspect(value);
  }

  /// Undoes the commits from `first` on.
  void rewind(CommitIndex first) {
    for (; end > first; --end) {
      const std::span<const Edit> edits = history.edits(end - 1);
      if (spread(edits, history.commits[end - 1].author.kind == AuthorKind::rule))
        involved.push_back(end - 1);
      for (const Edit& edit : std::views::reverse(edits)) nodes_[edit.value] = edit.before;
    }
  }

  /// Only of the shapes that `balance` has already.
  void count(Balance& balance, bool with_operands) const {
    for (const ValueId value : nodes_.keys()) {
      if (nodes_[value] == NodeIndex::none) continue;
      if (const auto found = balance.find(shape(value, with_operands)); found != balance.end())
        found->second += sign_;
    }
  }

  void ask(Balance& balance, bool with_operands) const {
    for (const ValueId value : suspects_) {
      if (nodes_[value] != NodeIndex::none) balance[shape(value, with_operands)];
    }
  }

  /// Clears the suspects that the other side has too.
  void clear(const Balance& balance, bool with_operands) {
    std::erase_if(suspects_, [&](ValueId value) {
      suspected_[value] = nodes_[value] != NodeIndex::none && balance.at(shape(value, with_operands)) != 0;
      return !suspected_[value];
    });
  }

  /// What a commit did, whoever did it.
  [[nodiscard]] Shape effect(CommitIndex commit) const {
    Shape sum = 0;
    for (const Edit& edit : history.edits(commit)) {
      if (!edit.substantial()) continue;
      sum += combined(shapes.own(edit.before), shapes.with_operands(edit.after, [&](ValueId operand) {
        return function.node(operand, commit);
      }));
    }
    return sum;
  }

  const Function& function;
  const History& history;
  const Shapes shapes;
  CommitIndex end;                    ///< the first commit that is undone
  std::vector<CommitIndex> involved;  ///< those that changed a suspect, latest first

 private:
  [[nodiscard]] Shape shape(ValueId value, bool with_operands) const {
    return with_operands
               ? shapes.with_operands(nodes_[value], [&](ValueId operand) { return nodes_[operand]; })
               : shapes.own(nodes_[value]);
  }

  void suspect(ValueId value) {
    if (suspected_[value]) return;
    suspected_[value] = true;
    suspects_.push_back(value);
  }

  /// A rule's edits belong together, and it may have looked at the operands. A pass's edits do not.
  bool spread(std::span<const Edit> edits, bool by_rule) {
    const auto touches = [&](const Edit& edit) {
      return edit.substantial() &&
             (suspected_[edit.value] || (edit.successor != ValueId::none && suspected_[edit.successor]));
    };
    if (std::ranges::none_of(edits, touches)) return false;
    for (const Edit& edit : edits) {
      if (!by_rule && !touches(edit)) continue;
      suspect(edit.value);
      if (!by_rule) continue;
      for (const ValueId operand : history.operands(edit.before)) suspect(operand);
    }
    return true;
  }

  std::int32_t sign_;
  Table<ValueId, NodeIndex> nodes_;
  Table<ValueId, bool> suspected_;
  std::vector<ValueId> suspects_;
};

/// The ends of the passes that both sides ran, `start` first. A pass that only one ran counts with the next.
std::vector<Both<CommitIndex>> common_marks(const Attachments& a, const Attachments& b) {
  constexpr std::size_t reach = 64;
  std::vector<Both<CommitIndex>> marks{{0, 0}};
  const auto same = [&](std::size_t i, std::size_t j) {
    return i < a.passes.size() && j < b.passes.size() && a.text(a.passes[i].name) == b.text(b.passes[j].name);
  };
  for (std::size_t i = 0, j = 0, skipped = 0, of_a = 0; skipped < reach;) {
    if (same(i + of_a, j + skipped - of_a)) {
      i += of_a + 1;
      j += skipped - of_a + 1;
      marks.push_back({a.passes[i - 1].end, b.passes[j - 1].end});
      skipped = of_a = 0;
    } else if (of_a++ == skipped) {
      of_a = 0;
      ++skipped;
    }
  }
  marks.push_back({a.passes.back().end, b.passes.back().end});
  marks.erase(std::ranges::unique(marks).begin(), marks.end());
  return marks;
}

/// Whether any suspect is left.
bool acquit(Both<Side>& sides) {
  for (const bool with_operands : {false, true}) {
    Balance balance;
    for (const Side& side : sides) side.ask(balance, with_operands);
    if (balance.empty()) return false;
    for (const Side& side : sides) side.count(balance, with_operands);
    if (std::ranges::all_of(balance, [](const auto& entry) { return entry.second == 0; })) continue;
    for (Side& side : sides) side.clear(balance, with_operands);
    return true;
  }
  return false;
}

/// Within the pass that ends at `ends` and has just been undone.
Parting first_commits(const Both<Side>& sides, const Both<CommitIndex>& ends) {
  Both<CommitIndex> from{sides[0].end, sides[1].end};
  for (; from[0] < ends[0] && from[1] < ends[1] && sides[0].effect(from[0]) == sides[1].effect(from[1]);
       ++from[1])
    ++from[0];
  Balance balance;
  for (const std::size_t side : {0, 1}) {
    for (CommitIndex commit = from.at(side); commit < ends.at(side); ++commit)
      balance[sides.at(side).effect(commit)] += side == 0 ? 1 : -1;
  }
  Parting parting;
  for (const std::size_t side : {0, 1}) {
    const auto in_excess = [&](CommitIndex commit) {
      return commit >= from.at(side) && commit < ends.at(side) &&
             balance[sides.at(side).effect(commit)] * (side == 0 ? 1 : -1) > 0;
    };
    const auto oldest_first = std::views::reverse(sides.at(side).involved);
    auto found = std::ranges::find_if(oldest_first, in_excess);
    parting.decisive.at(side) = found != oldest_first.end();
    if (found == oldest_first.end())
      found = std::ranges::find_if(oldest_first, [&](CommitIndex commit) { return commit >= ends.at(side); });
    if (found != oldest_first.end()) parting.commits.at(side) = *found;
  }
  if (parting.decisive[0] || parting.decisive[1]) return parting;
  for (const std::size_t side : {0, 1}) {
    if (sides.at(side).end < ends.at(side))
      parting.commits.at(side) = std::min(from.at(side), ends.at(side) - 1);
    parting.decisive.at(side) = sides.at(side).end < ends.at(side);
  }
  return parting;
}

/// The first commit after its birth that gave a value a place in an order, or the last that annotated it.
CommitIndex placing(const Function& function, ValueId value, bool annotation) {
  const History& history = function.history();
  const std::span<const Change> changes = function.changes(value);
  CommitIndex found = changes.front().commit;
  for (const auto& [commit, edit] : changes.subspan(1)) {
    if (!annotation && edit->follows != ValueId::none) return commit;
    if (annotation && edit->before != NodeIndex::none && edit->after != NodeIndex::none &&
        history.nodes[edit->before].annotation != history.nodes[edit->after].annotation) {
      found = commit;
    }
  }
  return found;
}

}  // namespace

Parting find_parting(const Function& a, const Function& b, const CodeDifference& difference) {
  Parting parting{{a.history().head(), b.history().head()}, {true, true}};
  if (!difference.unmatched[0].empty() || !difference.unmatched[1].empty()) {
    Both<Side> sides{Side(a, difference, 0), Side(b, difference, 1)};
    const std::vector<Both<CommitIndex>> marks = common_marks(a.attachments(), b.attachments());
    std::size_t mark = marks.size() - 1;
    do {
      --mark;
      for (const std::size_t side : {0, 1}) sides.at(side).rewind(marks[mark].at(side));
    } while (mark > 0 && acquit(sides));
    parting = first_commits(sides, marks[mark + 1]);
  }
  if (difference.misplaced[0] == ValueId::none) return parting;
  const Both<CommitIndex> placed{placing(a, difference.misplaced[0], difference.only_annotation),
                                 placing(b, difference.misplaced[1], difference.only_annotation)};
  // Other code is put in another order as a matter of course, so the order counts only if it came first.
  const bool earlier = placed[0] <= parting.commits[0] && placed[1] <= parting.commits[1];
  const bool ordered =
      a.pass(placed[0]) == b.pass(placed[1]) &&
      (placed[0] > 0 || difference.unmatched[0].size() + difference.unmatched[1].size() == 0);
  return earlier && (ordered || difference.unmatched[0].size() + difference.unmatched[1].size() == 0)
             ? Parting{placed, {true, true}}
             : parting;
}

}  // namespace irlog
