#include "compilers/search.h"

#include <bit>

#include "model/text.h"

namespace irlog {

std::vector<Candidate> least_cure(const TryWithout& attempt, std::vector<Candidate> candidates,
                                  std::string_view noun, std::size_t later, bool all_cure) {
  std::vector<Candidate> needed;
  const auto without_first = [&](std::size_t count, std::size_t open) {
    Switches off;
    for (const Candidate& each : needed) off.push_back(each.spelling);
    for (const Candidate& each : std::span(candidates).first(count)) off.push_back(each.spelling);
    return attempt(off, "without " + counted(off.size(), noun), later + std::bit_width(open));
  };
  // The test fails without the first `low`, and does not without the first `high`.
  std::size_t low = 0;
  TestResult at_high = all_cure ? TestResult::good : TestResult::unknown;
  while (low < candidates.size()) {
    std::size_t high = candidates.size();
    if (at_high != TestResult::good) at_high = without_first(high, high - low);
    if (at_high == TestResult::bad) break;
    while (high - low > 1) {
      const std::size_t middle = (low + high) / 2;
      const TestResult result = without_first(middle, high - low);
      (result == TestResult::bad ? low : high) = middle;
      if (result != TestResult::bad) at_high = result;
    }
    if (at_high == TestResult::unknown) {
      candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(low));
      continue;
    }
    needed.push_back(candidates[low]);
    candidates.resize(low);
    if (low == 0 || without_first(0, 0) == TestResult::good) return needed;
    low = 0;
  }
  return {};
}

}  // namespace irlog
