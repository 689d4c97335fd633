#include "ingest/snapshot/pairing.h"

namespace irlog::snapshot {

Pairs with_same_key(Keyed before, Keyed after, Ties ties) {
  std::ranges::sort(before);
  std::ranges::sort(after);
  Pairs pairs;
  for (auto a = before.begin(), b = after.begin(); a != before.end() && b != after.end();) {
    const Key key = std::min(a->first, b->first);
    const auto other = [key](const auto& item) { return item.first != key; };
    const auto a_end = std::find_if(a, before.end(), other);
    const auto b_end = std::find_if(b, after.end(), other);
    const bool as_many = a_end - a == b_end - b;
    if (ties == Ties::pair_in_order || (as_many && (ties == Ties::pair_if_as_many || a_end - a == 1))) {
      for (; a != a_end && b != b_end; ++a, ++b) pairs.emplace_back(a->second, b->second);
    }
    a = a_end;
    b = b_end;
  }
  std::ranges::sort(pairs);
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
