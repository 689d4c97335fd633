#include "ingest/cycles.h"

#include <utility>

#include "model/hash.h"

namespace irlog {
namespace {

/// Nearly every sweep settles sooner, and should not pay for a walk of the function in each round.
constexpr int free_rounds = 10;
/// Dead values are outside the shape but can hold a rule back, so one repeat proves nothing.
constexpr int visits_that_prove = 3;

Id shape_of(const Tree& tree) {
  const History& history = tree.history();
  Table<ValueId, std::uint32_t> numbers(history.values.size());
  std::vector<ValueId> met;
  const auto meet = [&](ValueId value) {
    if (numbers[value] == 0) {
      met.push_back(value);
      numbers[value] = static_cast<std::uint32_t>(met.size());
    }
    return numbers[value];
  };
  for (const ValueId value : history.values.keys()) {
    if (tree.alive(value) && tree.block(value) == ValueId::none) meet(value);
  }
  std::vector<std::uint32_t> words;
  for (std::size_t next = 0; next < met.size();) {
    const NodeIndex index = tree.node(met[next++]);
    if (index == NodeIndex::none) continue;
    const Node& node = history.nodes[index];
    words.insert(words.end(),
                 {number(node.op), number(node.type), number(node.attributes), node.operand_count});
    for (const ValueId operand : history.operands(index)) words.push_back(meet(operand));
  }
  return hash_bytes(words.data(), words.size() * sizeof(std::uint32_t));
}

}  // namespace

std::vector<CommitIndex> CycleFinder::observe(const Tree& tree) {
  if (++rounds_ <= free_rounds) return {};
  const History& history = tree.history();
  Visits& visits = visits_[shape_of(tree)];
  const CommitIndex since = std::exchange(visits.commits, history.head() + 1);
  std::vector<CommitIndex> turn;
  for (CommitIndex commit = since; visits.count > 0 && commit <= history.head(); ++commit) {
    if (history.commits[commit].author.kind == AuthorKind::rule) turn.push_back(commit);
  }
  // Rounds that only clear away dead values leave the shape as it is, and are no cycle.
  if (visits.count == 0 || !turn.empty()) ++visits.count;
  return visits.count >= visits_that_prove ? turn : std::vector<CommitIndex>{};
}

}  // namespace irlog
