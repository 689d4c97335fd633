// What only a flat function of blocks allows.
//
// Most passes leave most blocks alone, so whole blocks are paired before single nodes are looked at.
// As in a patience diff, those whose code occurs once on each side anchor their neighbours.

#include "ingest/snapshot/pairing.h"

namespace irlog::snapshot {
namespace {

/// The blocks that hold more than a jump, in order, each with a key of its code.
struct Blocks {
  explicit Blocks(const Graph& graph) {
    for (Place block = graph.first_in(nowhere); block != nowhere; block = graph[block].next) {
      const Place first = graph[block].first;
      if (first == nowhere || graph[first].next == nowhere) continue;
      Key key = graph[block].own;
      for (Place member = first; member != nowhere; member = graph[member].next) {
        Key code = graph[member].own;
        for (const Place operand : graph.operands(member))
          code = code * 31 + (graph.node(operand).holder == block ? operand - block : graph[operand].own);
        key = mix(key, code);
      }
      keys.emplace_back(key, static_cast<Place>(places.size()));
      places.push_back(block);
    }
  }

  Keyed keys;  // each with its place in `places`
  std::vector<Place> places;
};

}  // namespace

Pairs unchanged_blocks(const Graph& before, const Graph& after) {
  const Blocks old_blocks(before);
  const Blocks new_blocks(after);
  Pairing pairing(old_blocks.keys.size(), new_blocks.keys.size());
  const Pairs anchors = with_same_key(old_blocks.keys, new_blocks.keys, Ties::leave);
  for (const auto& [a, b] : anchors) pairing.pair(a, b);
  // Stepping back from the first block wraps round to `nowhere`.
  const auto extend = [&](Place a, Place b, Place step) {
    for (; a < old_blocks.keys.size() && b < new_blocks.keys.size() && pairing.open(a, b) &&
           old_blocks.keys[a].first == new_blocks.keys[b].first;
         a += step, b += step) {
      pairing.pair(a, b);
    }
  };
  for (const auto& [a, b] : anchors) extend(a + 1, b + 1, 1);
  for (const auto& [a, b] : anchors) extend(a - 1, b - 1, nowhere);

  Pairs pairs;
  for (Place a = 0; a < pairing.forward.size(); ++a) {
    if (pairing.forward[a] != nowhere)
      pairs.emplace_back(old_blocks.places[a], new_blocks.places[pairing.forward[a]]);
  }
  return pairs;
}

void prefer_earlier_twins(const Graph& before, const Graph& after, Pairing& pairing) {
  const auto agree = [&](Place was, Place is) {
    return pairing.forward[was] == is ||
           (pairing.forward[was] == nowhere && before[was].own == after[is].own);
  };
  for (Place block = before.first_in(nowhere); block != nowhere; block = before[block].next) {
    Place here = pairing.forward[block] == nowhere ? nowhere : after[pairing.forward[block]].first;
    for (Place a = before[block].first; a != nowhere; a = before[a].next) {
      if (pairing.forward[a] == nowhere) {
        while (here != nowhere && pairing.backward[here] == nowhere) here = after[here].next;
        if (here == nowhere || pairing.backward[here] < a || before[a].own != after[here].own ||
            after.node(here).hint != before.node(a).hint || after.operands(here).empty() ||
            !std::ranges::equal(before.operands(a), after.operands(here), agree)) {
          continue;
        }
        pairing.forward[pairing.backward[here]] = nowhere;
        pairing.pair(a, here);
      }
      here = after[pairing.forward[a]].next;
    }
  }
}

}  // namespace irlog::snapshot
