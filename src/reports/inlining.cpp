#include "reports/inlining.h"

#include <algorithm>
#include <array>

#include "model/names.h"

namespace irlog {
namespace {

bool passes(const Function& function, const Decision& decision, const InliningFilter& filter) {
  const auto in_range = [&](const Position& position) {
    const SourceRange& range = *filter.lines;
    return position.file == range.file && position.line >= range.first_line &&
           position.line <= range.last_line && (range.column == 0 || position.column == range.column);
  };
  return decision.outcome != Outcome::definition && filter.round.value_or(decision.round) == decision.round &&
         (filter.outcomes.empty() || std::ranges::count(filter.outcomes, decision.outcome) > 0) &&
         (filter.callee.empty() ||
          match_name(filter.callee, function.attachments().text(decision.callee)) != NameMatch::none) &&
         (!filter.lines || std::ranges::any_of(call_stack(function, decision.site), in_range));
}

}  // namespace

std::vector<InliningEntry> inlining_tree(const Function& function, const InliningFilter& filter) {
  std::vector<InliningEntry> tree;
  std::vector<InliningEntry> path;
  std::size_t shown = 0;  // how much of the path is in the tree
  for (const Decision& decision : function.attachments().decisions) {
    while (!path.empty() && path.back().decision->depth >= decision.depth) path.pop_back();
    shown = std::min(shown, path.size());
    const std::uint32_t calls_above =
        path.empty()
            ? 0
            : path.back().calls_above + (path.back().decision->outcome == Outcome::definition ? 0 : 1);
    path.push_back({&decision, calls_above, passes(function, decision, filter)});
    if (!path.back().selected) continue;
    for (; shown < path.size(); ++shown) tree.push_back(path[shown]);
  }
  std::ranges::stable_sort(tree, {}, [](const InliningEntry& entry) { return entry.decision->round; });
  return tree;
}

std::vector<Position> call_stack(const Function& function, SiteId site) {
  std::vector<Position> stack;
  for (; site != SiteId::none; site = stack.back().caller) stack.push_back(function.position(site));
  std::ranges::reverse(stack);
  return stack;
}

std::string_view to_string(Outcome outcome) {
  constexpr std::array names{"inlined", "specialised", "prevented", "unchanged", "definition"};
  return names.at(number(outcome));
}

}  // namespace irlog
