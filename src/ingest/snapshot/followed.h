#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "ingest/snapshot/labels.h"
#include "ingest/snapshot/transition.h"

namespace irlog::snapshot {

/// A function that the matcher follows from snapshot to snapshot.
struct Followed {
  Followed(FunctionKey key, const std::shared_ptr<Symbols>& symbols) : recorder(std::move(key), symbols) {}

  /// One for each of the body's `sites`.
  [[nodiscard]] std::vector<SiteId> sites_of(const Body& next);

  Recorder recorder;
  Symbol short_name = Symbol::empty;
  Body body;                    ///< its latest snapshot; without nodes once it is gone
  std::vector<ValueId> values;  ///< one for each node of that
  Labels labels;
  std::map<std::tuple<Symbol, Symbol, std::uint32_t, std::uint32_t, SiteId>, SiteId> sites;
  std::map<ValueId, SiteId> inherited_sites;  ///< of values that are where the redex that made them was
  Size size;
  std::size_t passes = 0;  ///< how many of the module's it has a mark for
  bool alive = false;
};

/// What the commits of one snapshot share.
struct Occasion {
  Symbols& symbols;
  References& references;
  Recorder::Step pass;
  std::span<const Firing> firings;
  std::span<std::pair<Recorder*, CommitIndex>> commits;  ///< filled in for each firing
};

/// Commits a transition: once for each of the firings that `numbers` lists, and once for the pass.
/// Returns the value of each new node.
[[nodiscard]] std::vector<ValueId> commit(Followed& function, const Transition& transition,
                                          std::span<const std::uint32_t> numbers, const Occasion& occasion);

}  // namespace irlog::snapshot
