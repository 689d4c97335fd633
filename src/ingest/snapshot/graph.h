#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "irlog/snapshot.h"

namespace irlog::snapshot {

/// A place in a snapshot's list of nodes.
using Place = std::uint32_t;
/// Equal for things that are alike. Keys are never stored, and nothing depends on their order.
using Key = std::uint64_t;

[[nodiscard]] constexpr Key mix(Key key, Key more) {
  key = (key ^ more) * 0x9e3779b97f4a7c15U + 1;
  return (key ^ key >> 29) * 0xbf58476d1ce4e5b9U;
}

/// A function's snapshot, with the lasting name of each function that it refers to.
struct Body : FunctionSnapshot {
  std::vector<Symbol> callees;  ///< one for each of `references`

  [[nodiscard]] Place size() const { return static_cast<Place>(nodes.size()); }
  [[nodiscard]] std::span<const Place> operands_of(Place node) const {
    return {operands.data() + nodes[node].first_operand, nodes[node].operand_count};
  }
};

/// Throws if a snapshot's lists do not fit one another.
void check(const FunctionSnapshot& function);
/// Whether two differ at most in names, hints, positions and the functions that they refer to.
[[nodiscard]] bool same_code(const FunctionSnapshot& a, const FunctionSnapshot& b);

/// Counts and fills `function_hole`s.
class References {
 public:
  explicit References(Symbols& symbols) : symbols_(symbols) {}

  [[nodiscard]] std::span<const Symbol> of(const Body& body, Place node);
  /// The node's fields as a history has them.
  [[nodiscard]] Fields filled(const Body& body, Place node);

 private:
  std::uint32_t holes(Symbol text);

  Symbols& symbols_;
  Table<Symbol, std::uint32_t> holes_;  // `nowhere` until counted
};

/// A body with its edges in both directions.
class Graph {
 public:
  Graph(const Body& body, References& references);

  struct Links {
    Key own = 0;               ///< of all that the node says, apart from its annotation and its operands
    Key kind = 0;              ///< of its op
    Place parent = nowhere;    ///< the user of a nested node
    Place previous = nowhere;  ///< in its holder
    Place next = nowhere;
    Place first = nowhere;  ///< of those that it holds
  };

  [[nodiscard]] const Body& body() const { return body_; }
  [[nodiscard]] Place size() const { return body_.size(); }
  [[nodiscard]] const SnapshotNode& node(Place place) const { return body_.nodes[place]; }
  [[nodiscard]] std::span<const Place> operands(Place place) const { return body_.operands_of(place); }
  [[nodiscard]] const Links& operator[](Place place) const { return links_[place]; }
  /// With `nowhere`, the first that the function itself holds.
  [[nodiscard]] Place first_in(Place holder) const {
    if (holder != nowhere) return links_[holder].first;
    return size() == 0 ? nowhere : 0;
  }
  /// What the node is part of: its parent if that comes earlier, or else its holder.
  [[nodiscard]] Place above(Place place) const {
    return links_[place].parent < place ? links_[place].parent : node(place).holder;
  }
  /// Every node, each after those that are nested in it.
  [[nodiscard]] const std::vector<Place>& bottom_up() const { return bottom_up_; }

  /// For each node, a key of it, of all that is nested in it, and of the `seeds` of other operands.
  [[nodiscard]] std::vector<Key> spread(const std::vector<Key>& seeds) const;
  /// Likewise for some nodes, each of which comes after all that is nested in it.
  void spread(std::span<const Place> places, const auto& seed_of, std::vector<Key>& keys) const {
    for (const Place place : places) {
      Key key = links_[place].own;
      for (const Place operand : operands(place))
        key = mix(key, links_[operand].parent == place ? keys[operand] : seed_of(operand));
      keys[place] = key;
    }
  }
  /// Whether no node is nested, as in SSA.
  [[nodiscard]] bool flat() const { return flat_; }

 private:
  void order_bottom_up();

  const Body& body_;
  std::vector<Links> links_;
  std::vector<Place> bottom_up_;
  bool flat_;
};

}  // namespace irlog::snapshot
