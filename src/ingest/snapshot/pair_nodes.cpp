// Pairs the nodes of two snapshots of a function, surest evidence first: hints, then code that occurs
// once on each side, then position. Each pair makes its neighbours likely, so pairing spreads from it.
// There is a fixed number of rounds, and each looks at the nodes that are left.

#include <numeric>

#include "ingest/snapshot/pairing.h"

namespace irlog::snapshot {
namespace {

class NodePairer {
 public:
  NodePairer(const Graph& before, const Graph& after)
      : before_(before),
        after_(after),
        pairing_(before.size(), after.size()),
        left_(std::min(before.size(), after.size())) {}

  Pairing run() && {
    if (same_shape()) {
      for (Place place = 0; place < before_.size(); ++place) pairing_.pair(place, place);
      return std::move(pairing_);
    }
    for (Side* side : {&old_, &new_}) side->begin();
    by_key(
        Ties::leave,
        [](const Side& side) {
          return [&side](Place place) {
            const SnapshotNode& node = side.graph.node(place);
            return node.hint == Symbol::empty
                       ? no_key
                       : mix(number(node.hint), number(node.role) << 1 | (node.nested ? 1 : 0));
          };
        },
        flat_);
    if (left_ > 0 && pairing_.open(0, 0) && before_[0].own == after_[0].own) pair(0, 0);
    for (const int reach : {3, 1, 1}) {
      by_code(reach, Ties::leave, false);
      by_members();
    }
    if (flat_) {
      // A macro or an inlined function repeats its code, and passes keep the copies in order.
      by_code(2, Ties::pair_if_as_many, false);
      by_members();
    }
    for (int round = 0; round < 2; ++round) {
      by_code(1, Ties::pair_in_order, true);
      spread_loosely();
      by_gap(&Graph::Links::own, Ties::pair_in_order);
      by_members();
      by_holder();
      if (flat_) by_operand(round);
      by_gap(&Graph::Links::kind, Ties::pair_if_as_many);
    }
    if (flat_) prefer_earlier_twins(before_, after_, pairing_);
    return std::move(pairing_);
  }

 private:
  static constexpr Key no_key = 0;

  struct Side {
    const Graph& graph;
    const std::vector<Place>& partners;
    bool first;
    std::vector<Place> open = {};  // in order: all without a partner, and some that got one in this round
    std::vector<Key> keys = {};    // for the round to work in
    std::vector<Key> earlier_keys = {};

    void begin() {
      open.resize(graph.size());
      std::iota(open.begin(), open.end(), 0);
      keys.resize(graph.size());
      earlier_keys.resize(graph.size());
    }

    /// The same on both sides for the nodes of one pair, and `no_key` for a node without a partner.
    [[nodiscard]] Key identity(Place place) const {
      if (place == nowhere) return 1;
      return partners[place] == nowhere ? no_key : mix(2, first ? place : partners[place]);
    }
  };

  [[nodiscard]] bool same_shape() const {
    if (before_.size() != after_.size() || before_.body().operands != after_.body().operands) return false;
    for (Place place = 0; place < before_.size(); ++place) {
      if (before_[place].own != after_[place].own || before_.node(place).holder != after_.node(place).holder)
        return false;
    }
    return true;
  }

  void pair(Place a, Place b) {
    pairing_.pair(a, b);
    paired_.push_back(a);
    --left_;
  }

  /// Their nodes need not spread, unless they use one that has no partner yet.
  void by_whole_blocks() {
    std::vector<Place> members;
    for (const auto& [old_block, new_block] : unchanged_blocks(before_, after_)) {
      if (pairing_.open(old_block, new_block) && !strangers(old_block, new_block)) pair(old_block, new_block);
      for (Place a = before_[old_block].first, b = after_[new_block].first; a != nowhere && b != nowhere;
           a = before_[a].next, b = after_[b].next) {
        if (!pairing_.open(a, b)) continue;
        pairing_.pair(a, b);
        members.push_back(a);
        --left_;
      }
    }
    const auto is_open = [&](Place place) { return pairing_.forward[place] == nowhere; };
    for (const Place a : members) {
      if (std::ranges::any_of(before_.operands(a), is_open)) paired_.push_back(a);
    }
  }

  /// `keys_of(side)` gives the function that has the key of each node of that side.
  void by_key(Ties ties, const auto& keys_of, bool then_blocks = false) {
    if (left_ == 0) return;
    const auto keyed = [&](Side& side) {
      std::erase_if(side.open, [&](Place place) { return side.partners[place] != nowhere; });
      const auto key_of = keys_of(side);
      Keyed items;
      for (const Place place : side.open) {
        if (const Key key = key_of(place); key != no_key) items.emplace_back(key, place);
      }
      return items;
    };
    for (const auto& [a, b] : with_same_key(keyed(old_), keyed(new_), ties)) {
      if (before_[a].own == after_[b].own || !strangers(a, b)) pair(a, b);
    }
    if (then_blocks) by_whole_blocks();
    spread();
  }

  /// By what a node says, and its operands to a depth of `reach`. A block says too little.
  void by_code(int reach, Ties ties, bool in_same_holder) {
    by_key(ties, [&](Side& side) {
      for (const Place place : side.open) side.keys[place] = side.graph[place].own;
      const auto seed_of = [&](Place place) {
        return side.partners[place] == nowhere ? side.earlier_keys[place] : side.identity(place);
      };
      for (int step = 0; step < reach; ++step) {
        side.keys.swap(side.earlier_keys);
        side.graph.spread(side.graph.flat() ? side.open : side.graph.bottom_up(), seed_of, side.keys);
      }
      return [&side, in_same_holder](Place place) {
        const std::vector<Key>& keys = side.keys;
        const SnapshotNode& node = side.graph.node(place);
        if (node.role == Role::block) return no_key;
        if (in_same_holder) return within(side, node.holder, keys[place]);
        // A bare binder is known only by where it stands, and by its users.
        return node.operand_count == 0 && !node.nested && !side.graph.flat() ? no_key : keys[place];
      };
    });
  }

  static Key within(const Side& side, Place place, Key key) {
    return side.identity(place) == no_key ? no_key : mix(key, side.identity(place));
  }

  /// By what a node says, among those between the same two pairs of one holder.
  void by_gap(Key Graph::Links::*likeness, Ties ties) {
    by_key(ties, [&](Side& side) {
      std::vector<Key>& gaps = side.keys;
      for (const Place place : side.open) {
        const Place previous = side.graph[place].previous;
        gaps[place] = previous == nowhere                  ? within(side, side.graph.node(place).holder, 3)
                      : side.partners[previous] == nowhere ? gaps[previous]
                                                           : side.identity(previous);
      }
      return [&side, likeness, &gaps](Place place) {
        return gaps[place] == no_key ? no_key : mix(gaps[place], side.graph[place].*likeness);
      };
    });
  }

  /// By what a node says and its first or last operand, where others were replaced.
  void by_operand(int round) {
    by_key(Ties::leave, [round](const Side& side) {
      return [&side, round](Place place) {
        const auto operands = side.graph.operands(place);
        if (operands.size() < 2) return no_key;
        return within(side, round == 0 ? operands.front() : operands.back(), side.graph[place].own);
      };
    });
  }

  void by_holder() {
    by_key(Ties::leave, [](const Side& side) {
      return
          [&side](Place place) { return within(side, side.graph.node(place).holder, side.graph[place].own); };
    });
  }

  /// A holder is the one that has most of the same members. Its first counts twice, since a block
  /// that is split or merged lives on in its head.
  void by_members() {
    Pairs votes;
    for (const Place holder : old_.open) {
      if (pairing_.forward[holder] != nowhere) continue;
      for (Place a = before_[holder].first; a != nowhere; a = before_[a].next) {
        const Place b = pairing_.forward[a];
        const Place other = b == nowhere ? nowhere : after_.node(b).holder;
        if (!pairing_.open(holder, other) || before_[holder].kind != after_[other].kind) continue;
        const bool both_first = before_[a].previous == nowhere && after_[b].previous == nowhere;
        votes.insert(votes.end(), both_first ? 2 : 1, {holder, other});
      }
    }
    for (const auto& [holders, count] : tally(std::move(votes))) {
      if (pairing_.open(holders.first, holders.second) && !strangers(holders.first, holders.second))
        pair(holders.first, holders.second);
    }
    spread();
  }

  /// The compiler itself seems to tell them apart.
  [[nodiscard]] bool strangers(Place a, Place b) const {
    const Symbol x = before_.node(a).hint;
    const Symbol y = after_.node(b).hint;
    return x != y && x != Symbol::empty && y != Symbol::empty;
  }

  void try_pair(Place a, Place b) {
    if (!pairing_.open(a, b)) return;
    const bool moves = old_.identity(before_.node(a).holder) != new_.identity(after_.node(b).holder);
    if (flat_ && !loose_ && moves && before_.node(a).operand_count > 0) return;
    const bool alike = before_[a].own == after_[b].own;
    if (loose_ ? alike || (before_[a].kind == after_[b].kind && !strangers(a, b))
               : alike && before_.node(a).role != Role::block) {
      pair(a, b);
    }
  }

  /// Neighbours pair only if no operand speaks against it.
  void try_neighbours(Place a, Place b) {
    if (!pairing_.open(a, b) || before_[a].own != after_[b].own || before_.node(a).role == Role::block)
      return;
    // Only its users tell one slot of the stack from the next.
    if (flat_ && before_.node(a).operand_count == 0) return;
    const auto agree = [&](Place x, Place y) {
      return pairing_.forward[x] == y || (pairing_.open(x, y) && before_[x].kind == after_[y].kind);
    };
    if (std::ranges::equal(before_.operands(a), after_.operands(b), agree)) pair(a, b);
  }

  void spread_to_operands(Place a, Place b) {
    const auto x = before_.operands(a);
    const auto y = after_.operands(b);
    const std::size_t count = std::min(x.size(), y.size());
    if (before_[a].kind == after_[b].kind && (loose_ || x.size() == y.size())) {
      for (std::size_t i = 0; i < count; ++i) try_pair(x[x.size() - 1 - i], y[y.size() - 1 - i]);
    }
    try_pair(before_[a].parent, after_[b].parent);
  }

  /// Order is the better witness: an operand may be another value that only looks the same. Forwards
  /// comes first, since of two equal values a compiler keeps the earlier.
  void spread() {
    while (left_ > 0 && spread_.to_operands < paired_.size()) {
      const bool forwards = spread_.forwards < paired_.size();
      const bool backwards = !forwards && spread_.backwards < paired_.size();
      const Place a = paired_[(forwards    ? spread_.forwards
                               : backwards ? spread_.backwards
                                           : spread_.to_operands)++];
      const Place b = pairing_.forward[a];
      if (forwards) {
        try_neighbours(before_[a].next, after_[b].next);
        try_neighbours(before_[a].first, after_[b].first);
      } else if (backwards) {
        try_neighbours(before_[a].previous, after_[b].previous);
      } else {
        spread_to_operands(a, b);
      }
    }
  }

  /// From now on the same op is enough, and blocks pair by the jumps to them.
  void spread_loosely() {
    loose_ = true;
    if (left_ > 0) try_pair(0, 0);
    spread_ = {};
    spread();
  }

  const Graph& before_;
  const Graph& after_;
  bool flat_ = before_.flat() && after_.flat();
  Pairing pairing_;
  Side old_{before_, pairing_.forward, true};
  Side new_{after_, pairing_.backward, false};
  Place left_;                 // how many more pairs there can be
  std::vector<Place> paired_;  // in the order found
  struct {
    std::size_t forwards = 0;
    std::size_t backwards = 0;
    std::size_t to_operands = 0;
  } spread_;  // from how many of those
  bool loose_ = false;
};

}  // namespace

Pairing pair_nodes(const Graph& before, const Graph& after) { return NodePairer(before, after).run(); }

}  // namespace irlog::snapshot
