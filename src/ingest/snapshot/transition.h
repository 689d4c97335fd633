#pragma once

#include <span>
#include <vector>

#include "ingest/snapshot/pairing.h"

namespace irlog::snapshot {

/// One function from one snapshot to the next.
struct Transition {
  Transition(const Body& from, const Body& to, References& references)
      : before(from, references), after(to, references), pairing(pair_nodes(before, after)) {}

  [[nodiscard]] bool removed(Place old_place) const { return pairing.forward[old_place] == nowhere; }
  [[nodiscard]] bool added(Place new_place) const { return pairing.backward[new_place] == nowhere; }
  /// Whether a node that stays says something else, its operands and annotation apart.
  [[nodiscard]] bool reworded(Place new_place) const {
    return before[pairing.backward[new_place]].own != after[new_place].own;
  }
  /// Whether a node that stays has another holder.
  [[nodiscard]] bool moved(Place new_place) const {
    const Place holder = before.node(pairing.backward[new_place]).holder;
    if (holder == nowhere) return after.node(new_place).holder != nowhere;
    return removed(holder) || pairing.forward[holder] != after.node(new_place).holder;
  }
  /// What stands where a nested node stood, or `nowhere`.
  [[nodiscard]] std::vector<Place> successors() const;
  /// Likewise for any node that is gone: what its users have instead. Failing that, in SSA, the only new
  /// node at its position that none of the others there uses.
  [[nodiscard]] std::vector<Place> stand_ins() const;

  Graph before;
  Graph after;
  Pairing pairing;
};

/// A firing's number among those of one function and snapshot. One past the last is the pass itself.
using Turn = std::uint32_t;

/// Who made each change of a transition.
struct Schedule {
  /// A node that one firing made and a later one took, so that no snapshot shows it.
  struct Passing {
    Turn made;
    Turn taken;
    Symbol text;
    Place heir_of = nowhere;          ///< the old node whose value it takes over, if any
    std::uint32_t follows = nowhere;  ///< or the earlier `Passing` whose value it does
    Place near = nowhere;             ///< an old node that stays, to hold it
    bool last = true;                 ///< whether its value ends when it is taken
  };
  /// A node that one firing made and a later one gave its operands.
  struct Draft {
    Place node;
    Turn made;
  };

  std::vector<Turn> removals;  ///< for each old node that is gone
  std::vector<Turn> arrivals;  ///< for each new node: when it becomes what it is
  std::vector<Passing> passings;
  std::vector<Draft> drafts;
  std::vector<Place> successors;
  std::vector<Place> redexes;  ///< for each new node: the old one that it was made from, where that is plain
};

/// Works out which firing made each change. What cannot be placed is the pass's. `numbers` has each
/// firing's place in its snapshot, in order, for `SnapshotNode::firing`.
[[nodiscard]] Schedule schedule(const Transition& transition, std::span<const Firing> firings,
                                std::span<const std::uint32_t> numbers);

}  // namespace irlog::snapshot
