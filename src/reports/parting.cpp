// The two histories are undone side by side, a pass at a time. The values that differ in the final code are
// suspects, and undoing a commit passes suspicion on to what it made them from. After each pass, a suspect
// is cleared if the other side then has as many nodes of its shape. The pass that clears the last one is
// where the histories part: whatever differed before it did not last.

#include "reports/parting.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace irlog {
namespace {

/// A commit with more edits is taken for many steps.
constexpr std::size_t most_in_one_step = 12;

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
    unmatched_ = suspected_;
  }

  /// Undoes the commits from `first` on.
  void rewind(CommitIndex first) {
    std::unordered_set<Shape> born;
    for (; end > first; --end) {
      const std::span<const Edit> edits = history.edits(end - 1);
      const bool one_step =
          history.commits[end - 1].author.kind == AuthorKind::rule || edits.size() <= most_in_one_step;
      if (spread(edits, one_step)) involved.push_back(end - 1);
      for (const Edit& edit : std::views::reverse(edits)) {
        if (!one_step && edit.kind == EditKind::add && suspected_[edit.value])
          born.insert(shapes.own(edit.after));
        nodes_[edit.value] = edit.before;
      }
    }
    if (born.empty()) return;
    // What a pass adds may be a copy, as of a constant that is made anew at each use.
    for (const ValueId value : nodes_.keys()) {
      if (nodes_[value] != NodeIndex::none && born.contains(shapes.own(nodes_[value]))) suspect(value);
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

  /// Among the next commits before `last`, adds those that change what `other` suspects and so leave it alone
  /// there.
  void involve_rivals(const Side& other, CommitIndex last) {
    Balance suspected;
    other.ask(suspected, false);
    for (CommitIndex commit = end; commit < last; ++commit) {
      const auto takes_away = [&](const Edit& edit) {
        return edit.substantial() && suspected.contains(shapes.own(edit.before)) &&
               shapes.own(edit.before) != shapes.own(edit.after);
      };
      if (std::ranges::any_of(history.edits(commit), takes_away)) involved.push_back(commit);
    }
    std::ranges::sort(involved, std::greater{});
  }

  [[nodiscard]] bool changes_final_code(CommitIndex commit) const {
    return std::ranges::any_of(history.edits(commit), [&](const Edit& edit) {
      return edit.substantial() && unmatched_[edit.value];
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

  /// The edits of one step belong together, and it may have looked at the operands. Those of a whole pass do
  /// not.
  bool spread(std::span<const Edit> edits, bool one_step) {
    const auto touches = [&](const Edit& edit) {
      return edit.substantial() &&
             (suspected_[edit.value] || (edit.successor != ValueId::none && suspected_[edit.successor]));
    };
    if (std::ranges::none_of(edits, touches)) return false;
    for (const Edit& edit : edits) {
      if (!one_step && !touches(edit)) continue;
      suspect(edit.value);
      if (!one_step) continue;
      for (const ValueId operand : history.operands(edit.before)) suspect(operand);
    }
    return true;
  }

  std::int32_t sign_;
  Table<ValueId, NodeIndex> nodes_;
  Table<ValueId, bool> suspected_;
  Table<ValueId, bool> unmatched_;  // the first suspects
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

/// Whether the other side does all that a commit does, only in another pass.
bool done_elsewhere(const Both<Side>& sides, std::size_t side, CommitIndex commit,
                    const Both<CommitIndex>& begins, const Both<CommitIndex>& ends) {
  const auto effect = [](const Side& of, const Edit& edit) {
    return combined(of.shapes.own(edit.before), of.shapes.own(edit.after));
  };
  Balance whole;
  for (const Edit& edit : sides.at(side).history.edits(commit)) {
    if (edit.substantial()) whole[effect(sides.at(side), edit)];
  }
  const auto balanced = [&](const Both<CommitIndex>& last) {
    Balance balance = whole;
    for (const std::size_t each : {0, 1}) {
      for (CommitIndex at = std::min(begins.at(each), last.at(each)); at < last.at(each); ++at) {
        for (const Edit& edit : sides.at(each).history.edits(at)) {
          const auto found = edit.substantial() ? balance.find(effect(sides.at(each), edit)) : balance.end();
          if (found != balance.end()) found->second += each == 0 ? 1 : -1;
        }
      }
    }
    return std::ranges::all_of(balance, [](const auto& entry) { return entry.second == 0; });
  };
  return !balanced(ends) && balanced({sides[0].history.head() + 1, sides[1].history.head() + 1});
}

/// Whether a commit only puts in values that do not last, such as the phis that some passes want around
/// loops.
bool only_scaffolding(const Side& side, CommitIndex commit) {
  const Commit& made = side.history.commits[commit];
  if (made.author.kind == AuthorKind::rule && made.evidence == Evidence::recorded) return false;
  const std::span<const Edit> edits = side.history.edits(commit);
  const auto passing = [&](const Edit& edit) {
    return edit.kind == EditKind::add &&
           side.function.node(edit.value, side.history.head()) == NodeIndex::none;
  };
  return std::ranges::any_of(edits, passing) && std::ranges::all_of(edits, [&](const Edit& edit) {
           return passing(edit) || side.shapes.own(edit.before) == side.shapes.own(edit.after);
         });
}

/// Within one pass. The histories are apart from `since` on.
Parting first_commits(const Both<Side>& sides, const Both<CommitIndex>& since, Both<CommitIndex> from,
                      const Both<CommitIndex>& ends) {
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
             balance[sides.at(side).effect(commit)] * (side == 0 ? 1 : -1) > 0 &&
             !only_scaffolding(sides.at(side), commit) && !done_elsewhere(sides, side, commit, since, ends);
    };
    const auto oldest_first = std::views::reverse(sides.at(side).involved);
    auto found = std::ranges::find_if(oldest_first, in_excess);
    parting.decisive.at(side) = found != oldest_first.end();
    if (found == oldest_first.end())
      found = std::ranges::find_if(oldest_first, [&](CommitIndex commit) {
        return commit >= ends.at(side) && sides.at(side).changes_final_code(commit);
      });
    if (found != oldest_first.end()) parting.commits.at(side) = *found;
  }
  return parting;
}

/// `marks` begin where the two were last together, as far as the suspects go.
Parting first_commits(const Both<Side>& sides, std::span<const Both<CommitIndex>> marks) {
  if (marks[0] == Both<CommitIndex>{0, 0}) return {{0, 0}, {true, true}};
  for (std::size_t i = 1; i < marks.size(); ++i) {
    const Parting parting = first_commits(sides, marks[0], marks[i - 1], marks[i]);
    if (parting.decisive[0] || parting.decisive[1]) return parting;
  }
  Parting parting;
  for (const std::size_t side : {0, 1}) {
    parting.decisive.at(side) = marks[0].at(side) < marks[1].at(side);
    if (parting.decisive.at(side)) parting.commits.at(side) = marks[0].at(side);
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
    for (const std::size_t side : {0, 1})
      sides.at(side).involve_rivals(sides.at(1 - side), marks[mark + 1].at(side));
    parting = first_commits(sides, std::span(marks).subspan(mark));
  }
  if (difference.misplaced[0] == ValueId::none) return parting;
  const Both<CommitIndex> placed{placing(a, difference.misplaced[0], difference.only_annotation),
                                 placing(b, difference.misplaced[1], difference.only_annotation)};
  // Other code is put in another order as a matter of course, so the order counts only if it came first.
  const bool earlier = placed[0] <= parting.commits[0] && placed[1] <= parting.commits[1];
  const bool only_order = difference.unmatched[0].empty() && difference.unmatched[1].empty();
  const bool by_one_pass = placed[0] > 0 && a.pass(placed[0]) == b.pass(placed[1]);
  return only_order || (earlier && by_one_pass) ? Parting{placed, {true, true}} : parting;
}

}  // namespace irlog
