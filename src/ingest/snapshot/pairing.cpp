#include "ingest/snapshot/pairing.h"

#include <bit>

namespace irlog::snapshot {

Pairs with_same_key(const Keyed& before, const Keyed& after, Ties ties) {
  struct Group {
    Key key = 0;
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    std::uint32_t next = nowhere;  // in `after`
  };
  if (before.empty() || after.empty()) return {};
  std::vector<Group> groups(std::bit_ceil(2 * after.size()));
  const auto group_of = [&](Key key) -> Group& {
    std::size_t slot = mix(key, 0) >> 32 & (groups.size() - 1);
    while (groups[slot].after > 0 && groups[slot].key != key) slot = (slot + 1) & (groups.size() - 1);
    return groups[slot];
  };
  std::vector<std::uint32_t> following(after.size());
  for (auto i = static_cast<std::uint32_t>(after.size()); i-- > 0;) {
    Group& group = group_of(after[i].first);
    group.key = after[i].first;
    ++group.after;
    following[i] = std::exchange(group.next, i);
  }
  for (const auto& item : before) ++group_of(item.first).before;
  Pairs pairs;
  for (const auto& [key, place] : before) {
    Group& group = group_of(key);
    const bool fits = group.before == group.after && (ties == Ties::pair_if_as_many || group.after == 1);
    if (group.next == nowhere || !(fits || ties == Ties::pair_in_order)) continue;
    pairs.emplace_back(place, after[group.next].second);
    group.next = following[group.next];
  }
  return pairs;
}

std::vector<std::pair<Pairs::value_type, std::uint32_t>> tally(Pairs votes) {
  std::ranges::sort(votes);
  std::vector<std::pair<Pairs::value_type, std::uint32_t>> counts;
  for (const auto& vote : votes) {
    if (counts.empty() || counts.back().first != vote) counts.emplace_back(vote, 0);
    ++counts.back().second;
  }
  std::ranges::stable_sort(counts, [](const auto& a, const auto& b) { return a.second > b.second; });
  return counts;
}

}  // namespace irlog::snapshot
