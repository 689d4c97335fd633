#include "reports/cost_model.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "history/deciders.h"

namespace irlog {
namespace {

/// Sites that differ only in how they were numbered have the same one.
using Place = std::vector<std::array<std::uint32_t, 3>>;

Place place_of(const Attachments& attachments, SiteId id) {
  Place place;
  for (; id != SiteId::none; id = attachments.sites[id].caller) {
    const Site& site = attachments.sites[id];
    place.push_back({site.line, site.column, number(attachments.scopes[site.scope].file)});
  }
  return place;
}

/// A value's time as a cost.
struct Span {
  CostKind kind;
  CommitIndex began;
  CommitIndex ended = no_commit;
  bool rewritten = false;  ///< it ended as something else, not by going
};

std::map<ValueId, Span> spans_of(const Function& function, const Classify& classify) {
  const History& history = function.history();
  std::map<ValueId, Span> spans;
  Table<ValueId, bool> is_cost(history.values.size());
  for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      const auto kind = edit.after == NodeIndex::none ? std::nullopt : classify(edit.after);
      if (kind.has_value() == is_cost[edit.value]) continue;
      is_cost[edit.value] = kind.has_value();
      if (kind) {
        spans.insert_or_assign(edit.value, Span{*kind, commit});
        continue;
      }
      Span& span = spans.at(edit.value);
      span.ended = commit;
      span.rewritten =
          edit.kind == EditKind::rewrite && function.dialect().purpose(history, edit.after) != Purpose::none;
    }
  }
  return spans;
}

}  // namespace

std::string_view to_string(CostKind kind) {
  constexpr std::array<std::string_view, cost_kind_count> names{
      "bounds-check", "nil-check",  "write-barrier", "allocation",    "spill",
      "reload",       "dictionary", "not-inlined",   "not-vectorised"};
  return names.at(number(kind));
}

std::vector<Cost> remaining_values(const Function& function, const Tree& head, const Classify& classify) {
  const History& history = function.history();
  std::vector<Cost> costs;
  for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      if (edit.kind != EditKind::add || !head.alive(edit.value)) continue;
      if (const auto kind = classify(head.node(edit.value)))
        costs.push_back(
            {*kind, edit.value, function.attachments().site(edit.value, history.head()), {}, commit});
    }
  }
  // A value that was taken out and put back was added twice.
  std::ranges::stable_sort(costs, {}, &Cost::value);
  costs.erase(std::ranges::unique(costs, {}, &Cost::value).begin(), costs.end());
  return costs;
}

std::vector<Cost> removed_values(const Function& function, const Classify& classify) {
  const Attachments& attachments = function.attachments();
  const std::map<ValueId, Span> spans = spans_of(function, classify);
  std::set<std::tuple<CostKind, CommitIndex, Place>> births;
  for (const auto& [value, span] : spans) {
    if (span.began > 0)
      births.emplace(span.kind, span.began, place_of(attachments, attachments.site(value, span.began)));
  }
  std::vector<Cost> costs;
  Table<ValueId, CommitIndex> decided;
  for (const auto& [value, span] : spans) {
    if (span.ended == no_commit) continue;
    if (decided.empty()) decided = deciders(function);
    const CommitIndex commit =
        span.rewritten || decided[value] == no_commit ? std::min(span.ended, decided[value]) : decided[value];
    const SiteId site = attachments.site(value, span.ended - 1);
    const Place place = place_of(attachments, site);
    if (!births.contains({span.kind, commit, place}) && !births.contains({span.kind, span.ended, place}))
      costs.push_back({span.kind, value, site, {}, commit});
  }
  return costs;
}

std::vector<Cost> inlining_costs(const Function& function, Fate fate) {
  const Attachments& attachments = function.attachments();
  std::map<std::pair<Place, Symbol>, const Decision*> last_words;
  std::vector<const Decision*> unplaced;
  for (const Decision& decision : attachments.decisions) {
    if (decision.abandoned || decision.outcome == Outcome::definition) continue;
    if (decision.site == SiteId::none) {
      unplaced.push_back(&decision);
      continue;
    }
    const Decision*& last = last_words[{place_of(attachments, decision.site), decision.callee}];
    if (last == nullptr || last->round <= decision.round) last = &decision;
  }
  for (const auto& entry : last_words) unplaced.push_back(entry.second);

  std::vector<Cost> costs;
  for (const Decision* decision : unplaced) {
    if ((decision->outcome == Outcome::inlined) != (fate == Fate::removed)) continue;
    std::string reason(attachments.text(decision->reason));
    const std::string_view benefit = attachments.text(decision->benefit);
    if (!benefit.empty() && reason.find(benefit) == std::string::npos) {
      reason.append(reason.empty() ? "(" : " (").append(benefit);
      if (decision->threshold != Symbol::empty)
        reason.append(", ").append(attachments.text(decision->threshold));
      reason += ')';
    }
    costs.push_back({.kind = CostKind::not_inlined,
                     .site = decision->site,
                     .commit = fate == Fate::removed ? decision->commit : no_commit,
                     .what = std::string(attachments.text(decision->callee)),
                     .reason = std::move(reason),
                     .stage = "inlining"});
  }
  return costs;
}

void tie_to_values(const Function& function, CostKind kind, std::span<const ValueId> candidates,
                   const std::function<bool(const Cost&, ValueId)>& fits, std::vector<Cost>& costs) {
  const Attachments& attachments = function.attachments();
  std::multimap<Place, ValueId> free;
  for (const ValueId value : candidates)
    free.emplace(place_of(attachments, attachments.site(value, function.history().head())), value);
  for (Cost& cost : costs) {
    if (cost.kind != kind || cost.value != ValueId::none) continue;
    const auto [first, last] = free.equal_range(place_of(attachments, cost.site));
    const auto found = std::find_if(first, last, [&](const auto& entry) { return fits(cost, entry.second); });
    if (found == last) continue;
    cost.value = found->second;
    free.erase(found);
  }
  std::erase_if(costs, [&](const Cost& cost) { return cost.kind == kind && cost.value == ValueId::none; });

  Table<ValueId, CommitIndex> births(function.history().values.size(), no_commit);
  for (CommitIndex commit = 0; commit <= function.history().head(); ++commit) {
    for (const Edit& edit : function.history().edits(commit))
      births[edit.value] = std::min(births[edit.value], commit);
  }
  for (Cost& cost : costs) {
    if (cost.kind == kind && cost.commit == no_commit) cost.commit = births[cost.value];
  }
}

}  // namespace irlog
