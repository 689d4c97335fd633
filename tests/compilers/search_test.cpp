#include "compilers/search.h"

#include <algorithm>
#include <random>

#include "testing.h"

namespace irlog {
namespace {

std::vector<Candidate> numbered(std::size_t count) {
  std::vector<Candidate> all;
  while (all.size() < count) all.push_back({std::to_string(all.size()), all.size()});
  return all;
}

bool has(const Switches& off, std::size_t which) {
  return std::ranges::count(off, std::to_string(which)) > 0;
}

TEST_CASE("the search finds the first of several cures, around one that cannot be told") {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::size_t cure = random() % 100;
    const std::size_t later = cure + random() % 100;
    const std::size_t breaks = random() % 100;
    std::size_t builds = 0;
    const auto attempt = [&](const Switches& off, const std::string&, std::size_t) {
      ++builds;
      if (breaks != cure && has(off, breaks)) return TestResult::unknown;
      return has(off, cure) || has(off, later) ? TestResult::good : TestResult::bad;
    };
    const auto found = least_cure(attempt, numbered(100), "rule", 0);
    REQUIRE(found.size() == 1);
    REQUIRE(found.front().index == cure);
    REQUIRE(builds <= 17);
  }
}

TEST_CASE("the search finds two that cure only together, and nothing where nothing cures") {
  const auto both = [](const Switches& off, const std::string&, std::size_t) {
    return has(off, 3) && has(off, 40) ? TestResult::good : TestResult::bad;
  };
  const auto found = least_cure(both, numbered(50), "rule", 0);
  REQUIRE(found.size() == 2);
  CHECK((found[0].index == 40 && found[1].index == 3));
  CHECK(least_cure(both, numbered(30), "rule", 0).empty());
}

}  // namespace
}  // namespace irlog
