#include "irlog/diff.h"

#include <random>
#include <set>

#include "history_builder.h"
#include "irlog/revision.h"
#include "random_history.h"
#include "testing.h"

namespace irlog {
namespace {

Lines told(const std::vector<Difference>& differences) {
  Lines lines;
  for (const Difference& difference : differences) {
    std::string& line = lines.emplace_back(std::string(to_string(difference.kind)) + ' ' + difference.value);
    for (const AuthorInfo& author : difference.authors) line += ' ' + author.name;
  }
  return lines;
}

TEST_CASE("a diff has each value that ends up different, with all who changed it") {
  const Built built = HistoryBuilder({"b1 = Ret v2", "in b1", "v1 = A", "v2 = B v1", "v3 = C"})
                          .pass("p", {"v1 = X", "v2 = D v1", "- v3", "in b1", "v4 = Brief"})
                          .pass("q", {"v1 = A", "v2 = E v1", "- v4", "in b1", "v3 = New"})
                          .build();
  const Function* function = &built.function();
  CHECK(told(diff({function, 0}, {function, 2})) == Lines{"remove v3 p", "rewrite v2 p q", "add v3 q"});
  CHECK(told(diff({function, 2}, {function, 0})) == Lines{"remove v3 q", "rewrite v2 p q", "add v3 p"});
  CHECK(diff({function, 1}, {function, 1}).empty());
}

TEST_CASE("applying a diff to one random tree gives the other") {
  const RandomHistory random(7);
  TestStore test;
  test.add_run({&random.recording});
  const Run run = test.store.run();
  const Function function(run, *run.functions().front(), dialect_of("none"));
  const auto texts_at = [&](CommitIndex commit) {
    const Tree tree(function.history(), commit);
    std::multiset<std::string> texts;
    for (const auto [value, depth] : listing(tree)) texts.insert(function.text(value, tree.node(value)));
    return texts;
  };
  std::mt19937 choose(1);
  for (int trial = 0; trial < 100; ++trial) {
    const CommitIndex a = choose() % function.info().commits;
    const CommitIndex b = choose() % function.info().commits;
    std::multiset<std::string> texts = texts_at(a);
    for (const Difference& difference : diff({&function, a}, {&function, b})) {
      if (!difference.before.empty()) REQUIRE(!texts.extract(difference.before).empty());
      if (!difference.after.empty()) texts.insert(difference.after);
    }
    REQUIRE(texts == texts_at(b));
  }
}

TEST_CASE("revisions name passes, their repeats, ids and ancestors") {
  const Built built = HistoryBuilder({"v1 = A"})
                          .pass("late opt", {"v1 = B"})
                          .pass("idle")
                          .pass("late opt", {"v1 = C"})
                          .pass("face", {"v1 = D"})
                          .build();
  const auto find = [&](const std::string& text) { return Revision::parse(text).find(built.function()); };
  CHECK(find("start") == 0U);
  CHECK(find("Late-Opt") == 1U);
  CHECK(find("idle") == 1U);
  CHECK(find("late opt#2") == 2U);
  CHECK(find("face") == 3U);
  CHECK(find("run-1:HEAD^~2") == 0U);
  CHECK(find(built.function().id(2).abbreviated() + '^') == 1U);
  CHECK_FALSE(find("late-opt#3"));
  CHECK_FALSE(find("start^"));
  CHECK(contains(error_of([&] { return find("HEAD~x"); }), "is not a revision"));
  CHECK(passes(built.function().attachments())[3].revision == "late-opt#2");
}

}  // namespace
}  // namespace irlog
