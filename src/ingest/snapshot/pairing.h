#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "ingest/snapshot/graph.h"

namespace irlog::snapshot {

/// Which items of one list are which of the next.
struct Pairing {
  Pairing(std::size_t before, std::size_t after) : forward(before, nowhere), backward(after, nowhere) {}

  [[nodiscard]] bool open(Place before, Place after) const {
    return before != nowhere && after != nowhere && forward[before] == nowhere && backward[after] == nowhere;
  }
  void pair(Place before, Place after) {
    forward[before] = after;
    backward[after] = before;
  }

  std::vector<Place> forward;   ///< `nowhere` for one that is gone
  std::vector<Place> backward;  ///< `nowhere` for one that is new
};

/// What to do where several items have one key.
enum class Ties : std::uint8_t { leave, pair_if_as_many, pair_in_order };

using Keyed = std::vector<std::pair<Key, Place>>;
using Pairs = std::vector<std::pair<Place, Place>>;

/// The items of the two lists that have the same key, in the order of the first list.
[[nodiscard]] Pairs with_same_key(const Keyed& before, const Keyed& after, Ties ties);

/// The pairs that occur in `votes`, each once with how often it does, the most frequent first.
[[nodiscard]] std::vector<std::pair<Pairs::value_type, std::uint32_t>> tally(Pairs votes);

/// The blocks of a flat function whose code is as it was, whatever it uses from other blocks.
[[nodiscard]] Pairs unchanged_blocks(const Graph& before, const Graph& after);

/// Of equal values a compiler keeps the first. Where one of a flat function seems to have moved to the
/// very place of an earlier twin that is gone, this makes the twin the one that stayed.
void prefer_earlier_twins(const Graph& before, const Graph& after, Pairing& pairing);

/// Finds the nodes of one function in its next snapshot.
[[nodiscard]] Pairing pair_nodes(const Graph& before, const Graph& after);

/// Finds functions in the next snapshot. `pairing` comes with those whose hint or name says who they are.
void pair_functions(std::span<const Body* const> before, std::span<const Body* const> after,
                    Pairing& pairing);

}  // namespace irlog::snapshot
