#include <random>

#include "reports/cost_model.h"
#include "testing.h"

namespace irlog {
namespace {

/// A random structured program, which knows how deep it put each block.
class Program {
 public:
  explicit Program(std::uint32_t seed) : random_(seed) { statements(block(0), 0, 4); }

  std::vector<std::vector<std::uint32_t>> successors;
  std::vector<std::uint32_t> depths;

 private:
  std::uint32_t block(std::uint32_t depth) {
    successors.emplace_back();
    depths.push_back(depth);
    return depths.size() - 1;
  }

  std::uint32_t after(std::uint32_t from, std::uint32_t depth) {
    const std::uint32_t next = block(depth);
    successors[from].push_back(next);
    return next;
  }

  std::uint32_t statements(std::uint32_t at, std::uint32_t depth, int room) {
    while (room > 0 && random_() % 3 != 0) {
      const bool loop = random_() % 2 == 0;
      const std::uint32_t inner = depth + (loop ? 1 : 0);
      const std::uint32_t test = after(at, inner);
      const std::uint32_t end = statements(after(test, inner), inner, room - 1);
      at = after(test, depth);
      successors[end].push_back(loop ? test : at);
    }
    return at;
  }

  std::mt19937 random_;
};

TEST_CASE("loop depths are those of the program's own nesting") {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    const Program program(seed);
    REQUIRE(loop_depths(program.successors) == program.depths);
  }
}

TEST_CASE("a loop with two entries, a block that loops on itself, and one that is never reached") {
  CHECK(loop_depths({{1, 2}, {2}, {1, 3}, {3}, {0}}) == std::vector<std::uint32_t>{0, 1, 1, 1, 0});
}

}  // namespace
}  // namespace irlog
