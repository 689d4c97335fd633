#include "irlog/why.h"

#include "history_builder.h"
#include "testing.h"

namespace irlog {
namespace {

Lines told(const Built& built, const Question& question) {
  const Function& function = built.function();
  const Answers answers = why(function, question);
  Lines lines;
  for (const Answer& answer : answers.values) {
    std::string& line = lines.emplace_back(function.history().name(answer.value) + ' ' +
                                           std::string(to_string(answer.verdict)));
    if (answer.by != no_commit) line += " by " + function.author(answer.by).name;
    if (!answer.check.empty()) line += ": " + answer.check + " / " + answer.saw;
  }
  for (const ValueId value : answers.undetermined)
    lines.push_back(function.history().name(value) + " undetermined");
  return lines;
}

Lines why_line(const Built& built, std::uint32_t line) {
  const Rulebook& rulebook = built.function().rulebook();
  return told(built, Question::about_rule(rulebook.resolve("t.rules:" + std::to_string(line)), rulebook,
                                          dialect_of("go")));
}

TEST_CASE("why gives the first check that failed, in the best order of operands, nearest first") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Const [8]", "v3 = Mul v1 v1", "v4 = Mul v2 v1",
                                      "v5 = Const [2]", "v6 = Mul v1 v5"})
                          .rules("(Mul x (Const [0x2])) => (Add x x)")
                          .pass("opt")
                          .sweep()
                          .rule(1, {"v6 = Add v1 v1"})
                          .round()
                          .settle()
                          .build();
  CHECK(why_line(built, 1) == Lines{"v6 fired by t.rules:1", "v4 failed: v2.AuxInt == 2 / v2.AuxInt = 8",
                                    "v3 failed: v1.Op == Const / v1 = Arg"});
}

TEST_CASE("where the shape matched, the condition must have failed") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Const [7]", "v3 = Mul v1 v2", "v4 = Sub v1 v2"})
                          .rules(
                              "(Mul x k:(Const [c])) && isPower(c) && clobber(k) => (Shift [log(c)] x)\n(Sub "
                              "x x) => (Const [0])")
                          .pass("opt")
                          .sweep()
                          .settle()
                          .build();
  CHECK(why_line(built, 1) == Lines{"v3 failed: isPower(c) / c = 7"});
  CHECK(why_line(built, 2) == Lines{"v4 failed: v2 == x / x = v1 (Arg)"});
}

TEST_CASE("a rule is never tried on a value that an earlier one takes, or that comes too late") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Neg v1", "v3 = Neg v1"})
                          .rules("(Neg x) && a(x) => (A x)\n(Neg (Const)) => (B)\n(Neg x) => (C x)")
                          .pass("opt")
                          .sweep()
                          .rule(1, {"v2 = A v1"})
                          .rule(3, {"v3 = C v1"})
                          .round()
                          .settle()
                          .pass("late", {"v4 = Neg v1"})
                          .build();
  CHECK(why_line(built, 2) ==
        Lines{"v3 failed: v1.Op == Const / v1 = Arg", "v2 never-tried by t.rules:1", "v4 never-tried"});
}

TEST_CASE("a miss names the later rule that then took the value") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Neg v1"})
                          .rules("(Neg (Const)) => (B)\n(Neg x) => (C x)")
                          .pass("opt")
                          .sweep()
                          .rule(2, {"v2 = C v1"})
                          .round()
                          .settle()
                          .build();
  const Question question = Question::about_rule(RuleId{0}, built.function().rulebook(), dialect_of("go"));
  CHECK(why(built.function(), question).values.at(0).then_by == 1);
}

TEST_CASE("no verdict is given that a try in the value's last round could overturn") {
  const Built built =
      HistoryBuilder({"v1 = Arg", "v2 = Shift [1] v1", "v3 = Neg v1", "v4 = Sub v3 v1"})
          .rules("(Neg (Shift x)) => (B)\n(Shift x) => (Field x)\n(Sub n:(Neg x) y) && clobber(n) => (C x y)")
          .pass("opt")
          .sweep()
          .rule(2, {"v2 = Field v1"})
          .round()
          .step("copy elimination", {"v1 = Copy v2", "v3 = Neg v2"})
          .rule(3, {"v4 = C v2 v2", "- v3"})
          .round()
          .settle()
          .build();
  CHECK(why_line(built, 1) == Lines{"v3 undetermined"});
}

TEST_CASE("nothing is claimed of a value that may or may not have had its turn") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Neg v1", "v3 = Sub v2 v1"})
                          .rules("(Neg (Const)) => (B)\n(Sub n:(Neg x) y) && clobber(n) => (C x y)")
                          .pass("opt")
                          .sweep()
                          .rule(2, {"v3 = C v1 v1", "- v2"})
                          .round()
                          .settle()
                          .build();
  CHECK(why_line(built, 1) == Lines{"v2 undetermined"});
}

TEST_CASE("a rule that rewrote part of the pattern first has pre-empted it") {
  HistoryBuilder builder({"v1 = Arg", "v2 = Shift [3] v1", "v3 = Add v1 v2"});
  builder.rules("(Add x (Shift [c] y)) => (AddShifted [c] x y)\n(Shift [c] x) => (Field [c] x)")
      .pass("lower")
      .sweep();
  SECTION("in place") { builder.rule(2, {"v2 = Field [3] v1"}); }
  SECTION("by replacing it") {
    builder.rule(2, {"v2 = Copy v4", "v4 = Field [3] v1"})
        .step("copy elimination", {"v3 = Add v1 v4", "- v2"});
  }
  const Built built = builder.round().settle().build();
  CHECK(why_line(built, 1).at(0).starts_with("v3 pre-empted by t.rules:2: "));
}

TEST_CASE("a pattern that is no rule is matched where rules run") {
  const Built built =
      HistoryBuilder({"b1 = If v3 b2 b2", "b2 = If v1 b1 b1", "in b1", "v1 = Arg", "v3 = Less v1 v1"})
          .rules("(Neg x) => x")
          .pass("opt")
          .sweep()
          .settle()
          .build();
  const Question question =
      Question::about_pattern("(If (Less x y) yes no)", built.function().rulebook(), dialect_of("go"));
  CHECK(told(built, question) == Lines{"b1 never-tried", "b2 failed: v1.Op == Less / v1 = Arg"});
  CHECK(why(built.function(), question).values.front().shape_matched);
}

}  // namespace
}  // namespace irlog
