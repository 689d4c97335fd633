#include "irlog/blame.h"

#include "history_builder.h"
#include "testing.h"

namespace irlog {
namespace {

std::string author_in(const Built& built, const std::vector<Blame>& lines, const std::string& value) {
  for (const Blame& line : lines) {
    if (line.value == built.value(value)) return built.function().author(line.commit).name;
  }
  return {};
}

std::string decider(const Built& built, const std::string& value) {
  return author_in(built, blame_removed(built.function(), built.function().history().head()), value);
}

TEST_CASE("blame looks through a forwarded operand") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Copy v1", "v3 = Mul v2 v2"})
                          .rules("(Mul x x) => (Square x)")
                          .rule(1, {"v3 = Square v2"})
                          .step("copy elimination", {"v3 = Square v1", "- v2"})
                          .build();
  CHECK(author_in(built, blame(built.function(), 2), "v3") == "t.rules:1");
  CHECK(author_in(built, blame(built.function(), 2, true), "v3") == "copy elimination");
  CHECK(author_in(built, blame(built.function(), 0), "v3") == "start");
}

TEST_CASE("two rules with one text keep their own places") {
  const Built built = HistoryBuilder({"v1 = Neg", "v2 = Neg"})
                          .rules("(Neg x) => x\n(Neg  x)   => x // again")
                          .rule(2, {"v1 = A"})
                          .rule(1, {"v2 = A"})
                          .build();
  CHECK(author_in(built, blame(built.function(), 2), "v1") == "t.rules:2");
  CHECK(author_in(built, blame(built.function(), 2), "v2") == "t.rules:1");
}

TEST_CASE("the pass that decides a branch is blamed for all that dies of it") {
  const Built built = HistoryBuilder({"b1 = If v3 b2 b3", "b2 = Ret v1", "b3 = Exit v4", "in b1", "v1 = Arg",
                                      "v2 = Len v1", "v3 = InBounds v1 v2", "in b3", "v4 = Panic v2"})
                          .pass("prove", {"b1 = First b2 b3"})
                          .pass("other", {"b2 = Return v1"})
                          .step("dead-value removal", {"- v3"})
                          .pass("late deadcode", {"b1 = Plain b2", "- b3", "- v4", "- v2"})
                          .build();
  for (const char* value : {"v2", "v3", "v4", "b3"}) CHECK(decider(built, value) == "prove");
  CHECK(decider(built, "v1").empty());
}

TEST_CASE("what a pass does to a value that is dead already decides nothing") {
  const Built built = HistoryBuilder({"b1 = If v3 b2 b3", "b2 = Ret v1", "b3 = Exit", "in b1", "v1 = Arg",
                                      "v2 = Len v1", "v3 = InBounds v2", "v4 = Unused"})
                          .pass("prove", {"b1 = First b2 b3"})
                          .pass("expand calls", {"v3 = InBounds v1 v1", "v4 = OpInvalid"})
                          .pass("late opt", {"- v4"})
                          .pass("deadcode", {"- v3", "- v2"})
                          .build();
  CHECK(decider(built, "v3") == "prove");
  CHECK(decider(built, "v2") == "prove");
  CHECK(decider(built, "v4") == "expand calls");
}

TEST_CASE("a check is not dead because nothing uses its result") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = NilCheck v1", "v3 = Load v2"})
                          .pass("schedule", {"v3 = Load v1"})
                          .pass("late nilcheck", {"- v2"})
                          .build();
  CHECK(decider(built, "v2") == "late nilcheck");
  CHECK(author_in(built, blame(built.function(), 1), "v2") == "start");
}

TEST_CASE("the last use to go decides, even round a loop") {
  const Built built = HistoryBuilder({"b1 = Ret v4 v5", "in b1", "v1 = Arg", "v2 = Phi v1 v3", "v3 = Neg v2",
                                      "v4 = A v2", "v5 = B v3"})
                          .pass("first", {"v4 = Zero"})
                          .pass("second", {"v5 = Zero"})
                          .pass("deadcode", {"- v1", "- v2", "- v3"})
                          .build();
  for (const char* value : {"v1", "v2", "v3"}) CHECK(decider(built, value) == "second");
}

TEST_CASE("a replaced value is blamed on its replacement, and shown as it was") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Neg v1", "v3 = Neg v2", "v4 = Use v3", "v5 = Unused"})
                          .rules("(Neg (Neg x)) => x")
                          .rule(1, {"v3 = Copy v1"})
                          .step("copy elimination", {"v4 = Use v1", "- v3"})
                          .pass("deadcode", {"- v2", "- v5"})
                          .build();
  CHECK(decider(built, "v3") == "t.rules:1");
  CHECK(decider(built, "v2") == "t.rules:1");
  CHECK(decider(built, "v5") == "start");
  const Blame first = blame_removed(built.function(), 3).front();
  CHECK(built.function().text(first.value, first.node) == "v3 = Neg v2");
  CHECK(built.function().author(first.swept).name == "copy elimination");
}

}  // namespace
}  // namespace irlog
