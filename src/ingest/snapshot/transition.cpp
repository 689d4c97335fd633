#include "ingest/snapshot/transition.h"

#include <unordered_map>

namespace irlog::snapshot {
namespace {

std::vector<Place> in_same_slots(const Transition& change, bool only_nested) {
  std::vector<Place> result(change.before.size(), nowhere);
  for (Place place = 0; place < change.before.size(); ++place) {
    if (change.removed(place)) continue;
    const auto was = change.before.operands(place);
    const auto is = change.after.operands(change.pairing.forward[place]);
    for (std::size_t i = 0; i < was.size() && was.size() == is.size(); ++i) {
      if (change.removed(was[i]) && (!only_nested || change.before.node(was[i]).nested))
        result[was[i]] = is[i];
    }
  }
  return result;
}

/// Zero if it has none.
Key position_of(const Graph& graph, Place place) {
  if (graph.node(place).site == nowhere) return 0;
  const SnapshotSite& site = graph.body().sites[graph.node(place).site];
  return mix(mix(mix(1, number(site.scope.file)), site.line), site.column);
}

}  // namespace

std::vector<Place> Transition::successors() const { return in_same_slots(*this, true); }

std::vector<Place> Transition::stand_ins() const {
  std::vector<Place> result = in_same_slots(*this, false);
  if (!after.flat()) return result;
  std::vector<bool> inner(after.size());
  for (Place place = 0; place < after.size(); ++place) {
    for (const Place operand : after.operands(place)) {
      if (added(place) && position_of(after, operand) == position_of(after, place)) inner[operand] = true;
    }
  }
  std::unordered_map<Key, Place> outermost;
  for (Place place = 0; place < after.size(); ++place) {
    if (!added(place) || inner[place] || after.node(place).site == nowhere) continue;
    const auto [entry, is_new] = outermost.try_emplace(position_of(after, place), place);
    if (!is_new) entry->second = nowhere;
  }
  for (Place place = 0; place < before.size(); ++place) {
    if (!removed(place) || result[place] != nowhere) continue;
    if (const auto found = outermost.find(position_of(before, place)); found != outermost.end())
      result[place] = found->second;
  }
  return result;
}

}  // namespace irlog::snapshot
