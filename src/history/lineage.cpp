#include "irlog/lineage.h"

#include <algorithm>
#include <map>
#include <set>

#include "history/deciders.h"

namespace irlog {
namespace {

/// How one value takes over from another, in one commit.
struct Handover {
  ValueId from;
  ValueId to;
  CommitIndex commit;
  bool created;  // `to` was made for this
};

class Tracer {
 public:
  Tracer(const Function& function, bool deep)
      : function_(function), history_(function.history()), deep_(deep), followed_(history_.values.size()) {
    for (CommitIndex commit = 0; commit <= history_.head(); ++commit) {
      for (const Edit& edit : history_.edits(commit)) find_handovers(edit, commit);
    }
    by_target_ = by_source_;
    std::ranges::stable_sort(by_source_, {}, &Handover::from);
    std::ranges::stable_sort(by_target_, {}, &Handover::to);
  }

  std::vector<LogEntry> run(std::span<const ValueId> values, CommitIndex last) {
    for (const ValueId value : reached_) followed_[value] = {};
    reached_.clear();
    merges_.clear();
    for (const ValueId value : values) {
      follow_forward(value, 0, last);
      follow_backward(value, last);
    }
    return entries();
  }

  [[nodiscard]] bool follows_from_birth(ValueId value) const {
    const auto changes = function_.changes(value);
    return !changes.empty() && covers(value, changes.front().commit);
  }

 private:
  /// The commits in which a value's edits count: before `until`, and from `from` to `last_`.
  struct Followed {
    CommitIndex until = 0;
    CommitIndex from = no_commit;
  };

  Followed& reach(ValueId value) {
    if (followed_[value].until == 0 && followed_[value].from == no_commit) reached_.push_back(value);
    return followed_[value];
  }

  [[nodiscard]] bool born_in(ValueId value, CommitIndex commit) const {
    const auto changes = function_.changes(value);
    return !changes.empty() && changes.front().commit == commit;
  }

  [[nodiscard]] bool covers(ValueId value, CommitIndex commit) const {
    return commit < followed_[value].until || (followed_[value].from <= commit && commit <= last_);
  }

  void find_handovers(const Edit& edit, CommitIndex commit) {
    if (edit.successor != ValueId::none)
      by_source_.push_back({edit.value, edit.successor, commit, born_in(edit.successor, commit)});
    if (edit.kind == EditKind::add && edit.block != ValueId::none &&
        history_.values[edit.value].role == Role::instruction) {
      by_source_.push_back({edit.block, edit.value, commit, true});
    }
    if (edit.kind != EditKind::forward) return;
    const auto before = history_.operands(edit.before);
    const auto after = history_.operands(edit.after);
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      if (before[i] != after[i] && born_in(after[i], commit))
        by_source_.push_back({before[i], after[i], commit, true});
    }
  }

  /// Adds what the rules that changed `value` between two commits created.
  void add_helpers(ValueId value, CommitIndex first, CommitIndex last,
                   std::vector<std::pair<ValueId, CommitIndex>>& pending) const {
    for (const Change& change : function_.changes(value, last)) {
      if (change.commit < first || change.edit->kind == EditKind::add ||
          change.edit->kind == EditKind::remove ||
          history_.commits[change.commit].author.kind != AuthorKind::rule) {
        continue;
      }
      for (const Edit& edit : history_.edits(change.commit)) {
        if (edit.kind == EditKind::add) pending.emplace_back(edit.value, change.commit);
      }
    }
  }

  void follow_forward(ValueId start, CommitIndex first, CommitIndex last) {
    last_ = last;
    std::vector<std::pair<ValueId, CommitIndex>> pending{{start, first}};
    while (!pending.empty()) {
      const auto [value, from] = pending.back();
      pending.pop_back();
      if (followed_[value].from <= from) continue;
      reach(value).from = from;
      for (const Handover& next : std::ranges::equal_range(by_source_, value, {}, &Handover::from)) {
        if (from <= next.commit && next.commit <= last)
          pending.emplace_back(next.to, next.commit + (next.created ? 0 : 1));
      }
      if (deep_) add_helpers(value, from, last, pending);
    }
  }

  void follow_backward(ValueId start, CommitIndex last) {
    std::vector<ValueId> pending{start};
    std::vector<std::pair<ValueId, CommitIndex>> helpers;
    while (!pending.empty()) {
      const ValueId value = pending.back();
      pending.pop_back();
      for (const Handover& earlier : std::ranges::equal_range(by_target_, value, {}, &Handover::to)) {
        if (!earlier.created || earlier.commit < followed_[earlier.from].until) continue;
        reach(earlier.from).until = earlier.commit + 1;
        pending.push_back(earlier.from);
        if (deep_) add_helpers(earlier.from, 0, earlier.commit, helpers);
      }
    }
    for (const auto& [helper, born] : helpers) follow_forward(helper, born, last);
  }

  std::vector<LogEntry> entries() {
    std::map<CommitIndex, LogEntry> found;
    std::ranges::sort(reached_);
    for (const ValueId value : reached_) {
      for (const Change& change : function_.changes(value)) {
        if (!covers(value, change.commit)) continue;
        found[change.commit].edits.push_back(change.edit);
        if (change.edit != function_.changes(value).back().edit || change.edit->kind != EditKind::remove)
          continue;
        if (decided_.empty()) decided_ = deciders(function_);
        const auto until_then = function_.changes(value, decided_[value]);
        const bool edited_then = !until_then.empty() && until_then.back().commit == decided_[value];
        if (!edited_then && covers(value, decided_[value])) found[decided_[value]].doomed.push_back(value);
      }
      for (const Handover& merge : std::ranges::equal_range(by_target_, value, {}, &Handover::to)) {
        if (covers(value, merge.commit) && !covers(merge.from, merge.commit)) merges_.push_back(merge);
      }
    }
    // A merge changes nothing of ours, so it is told with our next commit, or else our last.
    for (const Handover& merge : merges_) {
      if (found.empty()) break;
      const auto next = found.lower_bound(merge.commit);
      (next == found.end() ? std::prev(next) : next)->second.merged.push_back(merge.from);
    }
    std::vector<LogEntry> result;
    for (auto& [commit, entry] : found) {
      entry.commit = commit;
      std::ranges::sort(entry.edits);
      result.push_back(std::move(entry));
    }
    return result;
  }

  const Function& function_;
  const History& history_;
  bool deep_;
  CommitIndex last_ = no_commit;
  Table<ValueId, Followed> followed_;
  std::vector<ValueId> reached_;  // so that a run costs what it follows, not what the function holds
  Table<ValueId, CommitIndex> decided_;
  std::vector<Handover> by_source_;
  std::vector<Handover> by_target_;
  std::vector<Handover> merges_;
};

/// A build can compile one source twice, and then two units have a function of that key.
const FunctionInfo* source_of(const Origin& origin, const Function& function) {
  for (const FunctionInfo* info : function.run().named(origin.function.name)) {
    if (info->key == origin.function && info->unit == function.info().unit) return info;
  }
  return function.run().find(origin.function);
}

}  // namespace

bool LogEntry::minor() const {
  return doomed.empty() && !edits.empty() && std::ranges::none_of(edits, &Edit::substantial);
}

LogEntry entry_of(const History& history, CommitIndex commit) {
  LogEntry entry{commit};
  for (const Edit& edit : history.edits(commit)) entry.edits.push_back(&edit);
  return entry;
}

std::vector<LogEntry> lineage(const Function& function, std::span<const ValueId> values, bool deep) {
  return Tracer(function, deep).run(values, function.history().head());
}

void each_lineage(const Function& function, const std::function<void(std::span<const LogEntry>)>& visit) {
  Tracer tracer(function, false);
  for (const ValueId value : function.history().values.keys())
    visit(tracer.run({&value, 1}, function.history().head()));
}

void trace(const Function& function, std::span<const ValueId> values, bool deep,
           const std::function<void(const Function&, std::vector<LogEntry>, Evidence)>& visit) {
  std::vector<Origin> pending;
  std::set<std::pair<const FunctionInfo*, ValueId>> seen;
  const auto step = [&](const Function& here, std::span<const ValueId> starts, CommitIndex last,
                        Evidence evidence) {
    Tracer tracer(here, deep);
    visit(here, tracer.run(starts, last), evidence);
    for (Origin origin : here.attachments().origins) {
      origin.evidence = std::max(origin.evidence, evidence);
      if (tracer.follows_from_birth(origin.value)) pending.push_back(std::move(origin));
    }
  };
  step(function, values, function.history().head(), Evidence::recorded);
  while (!pending.empty()) {
    const Origin origin = std::move(pending.back());
    pending.pop_back();
    const FunctionInfo* info = source_of(origin, function);
    if (info == nullptr || !seen.emplace(info, origin.source).second) continue;
    const Function source(function.run(), *info, function.dialect());
    if (number(origin.source) < source.history().values.size())
      step(source, {&origin.source, 1}, origin.source_commit, origin.evidence);
  }
}

}  // namespace irlog
