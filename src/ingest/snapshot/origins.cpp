#include "ingest/snapshot/origins.h"

#include <optional>
#include <unordered_map>

namespace irlog::snapshot {
namespace {

using Clues = std::array<Key, 3>;

/// What each node may be known by elsewhere, surest first. 0 is no clue.
std::vector<Clues> clues_of(const Graph& graph) {
  std::vector<Key> seeds(graph.size());
  const std::vector<Key> code = graph.spread(seeds);
  std::vector<Clues> clues(graph.size());
  for (Place place = 0; place < graph.size(); ++place) {
    const SnapshotNode& node = graph.node(place);
    const bool telling = node.role != Role::block && (node.nested || node.operand_count > 0);
    clues[place] = {node.hint == Symbol::empty ? 0 : mix(number(node.hint), 1),
                    telling ? mix(code[place], 2) : 0,
                    node.head == Symbol::empty ? 0 : mix(graph[place].own, 3)};
  }
  return clues;
}

struct Source {
  const Followed* function = nullptr;  // null where a clue fits several
  Place place = nowhere;
};

class Index {
 public:
  void add(const Followed& function, Place place, const Clues& clues) {
    for (const Key clue : clues) {
      if (clue == 0) continue;
      const auto [known, is_new] = sources_.try_emplace(clue, Source{&function, place});
      if (!is_new) known->second = {};
    }
  }

  /// False if it has none with this clue.
  bool find(Key clue, Source& source) const {
    const auto found = sources_.find(clue);
    if (found != sources_.end()) source = found->second;
    return found != sources_.end();
  }

 private:
  std::unordered_map<Key, Source> sources_;
};

class Finder {
 public:
  Finder(std::span<Changing> changes, References& references, const Roster& roster)
      : changes_(changes), references_(references), roster_(roster) {}

  void run() {
    for (Changing& change : changes_) {
      std::vector<const Index*> indexes;
      if (change.transition.before.size() == 0) indexes.push_back(&lost());
      for (const Symbol callee : dropped_callees(change.transition)) {
        const Followed* source = roster_.with_short_name(callee);
        if (source != nullptr && source != change.function && indexes.size() < callees_considered)
          indexes.push_back(&whole(*source));
      }
      if (!indexes.empty()) search(change, indexes);
    }
  }

 private:
  static constexpr std::size_t callees_considered = 64;

  static std::vector<Symbol> dropped_callees(const Transition& transition) {
    std::vector<Symbol> before = transition.before.body().callees;
    std::vector<Symbol> after = transition.after.body().callees;
    if (before == after || transition.after.size() == 0) return {};
    std::ranges::sort(before);
    std::ranges::sort(after);
    std::vector<Symbol> dropped;
    std::ranges::set_difference(before, after, std::back_inserter(dropped));
    dropped.erase(std::unique(dropped.begin(), dropped.end()), dropped.end());
    return dropped;
  }

  /// Every node that this snapshot removes.
  const Index& lost() {
    if (lost_) return *lost_;
    lost_.emplace();
    for (const Changing& change : changes_) {
      const std::vector<Clues> clues = clues_of(change.transition.before);
      for (Place place = 0; place < clues.size(); ++place) {
        if (change.transition.removed(place)) lost_->add(*change.function, place, clues[place]);
      }
    }
    return *lost_;
  }

  const Index& whole(const Followed& function) {
    const auto [known, is_new] = wholes_.try_emplace(&function);
    if (is_new) {
      const std::vector<Clues> clues = clues_of(Graph(function.body, references_));
      for (Place place = 0; place < clues.size(); ++place) known->second.add(function, place, clues[place]);
    }
    return known->second;
  }

  static Source look_up(const Clues& clues, std::span<const Index* const> indexes) {
    for (const Key clue : clues) {
      Source source;
      const auto fits =
          std::ranges::count_if(indexes, [&](const Index* index) { return index->find(clue, source); });
      if (fits == 1 && source.function != nullptr) return source;
    }
    return {};
  }

  static void search(Changing& change, std::span<const Index* const> indexes) {
    const Graph& after = change.transition.after;
    const std::vector<Clues> clues = clues_of(after);
    std::vector<Source> sources(after.size());
    for (Place place = 0; place < after.size(); ++place) {
      if (!change.transition.added(place)) continue;
      Source& source = sources[place];
      if (source.function == nullptr) source = look_up(clues[place], indexes);
      if (source.function == nullptr) continue;
      const History& history = source.function->recorder.history();
      change.origins.emplace_back(
          place, Origin{ValueId::none, history.key, source.function->values[source.place], history.head(),
                        Evidence::inferred});

      // The parts of an expression come from where it does.
      const Body& body = source.function->body;
      const auto theirs = body.operands_of(source.place);
      const auto ours = after.operands(place);
      for (std::size_t i = 0; i < ours.size() && ours.size() == theirs.size(); ++i) {
        const SnapshotNode& part = after.node(ours[i]);
        if (part.nested && part.fields.op == body.nodes[theirs[i]].fields.op)
          sources[ours[i]] = {source.function, theirs[i]};
      }
    }
  }

  std::span<Changing> changes_;
  References& references_;
  const Roster& roster_;
  std::optional<Index> lost_;
  std::unordered_map<const Followed*, Index> wholes_;
};

}  // namespace

void find_origins(std::span<Changing> changes, References& references, const Roster& roster) {
  Finder(changes, references, roster).run();
}

}  // namespace irlog::snapshot
