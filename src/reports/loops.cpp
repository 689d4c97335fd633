// Loop nesting after Havlak: a loop's header is the target of an edge from below it in a depth-first
// tree, and its body is what reaches that edge from within the header's subtree. Inner loops are found
// first and then stand for their bodies. A second entry into a loop is ignored.

#include <numeric>
#include <ranges>

#include "reports/cost_model.h"

namespace irlog {
namespace {

using Nodes = std::vector<std::uint32_t>;
constexpr std::uint32_t unseen = UINT32_MAX;

class LoopFinder {
 public:
  explicit LoopFinder(const std::vector<Nodes>& successors)
      : successors_(successors),
        predecessors_(successors.size()),
        entered_(successors.size(), unseen),
        left_(successors.size()),
        header_(successors.size(), unseen),
        outermost_(successors.size()),
        depths_(successors.size()) {
    std::iota(outermost_.begin(), outermost_.end(), 0);
  }

  Nodes run() && {
    search();
    for (const std::uint32_t node : std::views::reverse(order_)) gather(node);
    for (const std::uint32_t node : order_)
      depths_[node] += header_[node] == unseen ? 0 : depths_[header_[node]];
    return std::move(depths_);
  }

 private:
  void search() {
    std::vector<std::pair<std::uint32_t, std::size_t>> path;
    const auto enter = [&](std::uint32_t node) {
      entered_[node] = order_.size();
      order_.push_back(node);
      path.emplace_back(node, 0);
    };
    for (enter(0); !path.empty();) {
      auto& [node, next] = path.back();
      if (next == successors_[node].size()) {
        left_[node] = order_.size();
        path.pop_back();
        continue;
      }
      const std::uint32_t successor = successors_[node][next++];
      predecessors_[successor].push_back(node);
      if (entered_[successor] == unseen) enter(successor);
    }
  }

  std::uint32_t outermost(std::uint32_t node) {
    while (outermost_[node] != node) node = outermost_[node] = outermost_[outermost_[node]];
    return node;
  }

  void gather(std::uint32_t header) {
    Nodes pending;
    const auto reach_from = [&](std::uint32_t node) {
      for (const std::uint32_t earlier : predecessors_[node]) {
        if (entered_[earlier] >= entered_[header] && entered_[earlier] < left_[header])
          pending.push_back(earlier);
      }
    };
    reach_from(header);
    if (!pending.empty()) depths_[header] = 1;
    while (!pending.empty()) {
      const std::uint32_t node = outermost(pending.back());
      pending.pop_back();
      if (node == header) continue;
      header_[node] = outermost_[node] = header;
      reach_from(node);
    }
  }

  const std::vector<Nodes>& successors_;
  std::vector<Nodes> predecessors_;
  Nodes order_;
  Nodes entered_;  // a node's subtree is the part of `order_` from here to `left_`
  Nodes left_;
  Nodes header_;  // of the nearest loop around it, other than its own
  Nodes outermost_;
  Nodes depths_;
};

}  // namespace

Nodes loop_depths(const std::vector<Nodes>& successors) {
  return successors.empty() ? Nodes() : LoopFinder(successors).run();
}

}  // namespace irlog
