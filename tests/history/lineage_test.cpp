#include "irlog/lineage.h"

#include "history_builder.h"
#include "irlog/revision.h"
#include "testing.h"

namespace irlog {
namespace {

Lines told(const Function& function, const std::vector<LogEntry>& entries) {
  Lines lines;
  for (const LogEntry& entry : entries) {
    std::string& line = lines.emplace_back(function.author(entry.commit).name + ':');
    for (const Edit* edit : entry.edits) line += ' ' + function.history().name(edit->value);
    for (const ValueId value : entry.merged) line += " merged " + function.history().name(value);
    for (const ValueId value : entry.doomed) line += " dooms " + function.history().name(value);
  }
  return lines;
}

Lines log_of(const Built& built, const std::string& name, bool deep = false) {
  const ValueId value = built.value(name);
  return told(built.function(), lineage(built.function(), {&value, 1}, deep));
}

TEST_CASE("a log follows a replacement forward, and back only to what a value was made for") {
  const Built built =
      HistoryBuilder({"v1 = Const [0]", "v2 = Sub v9 v9", "v3 = Load v9", "v4 = Use v2 v3", "v9 = Arg"})
          .rules("(Sub x x) => zero\n(Load x) => (Other x)")
          .pass("early", {"v1 = Zero"})
          .rule(1, {"v2 = Copy v1"})
          .rule(2, {"v3 = Copy v5", "v5 = Other v9"})
          .pass("late", {"v1 = Clear", "v5 = Last v9"})
          .build();
  CHECK(log_of(built, "v2") == Lines{"start: v2", "t.rules:1: v2", "late: v1"});
  CHECK(log_of(built, "v1") == Lines{"start: v1", "early: v1", "late: v1 merged v2"});
  CHECK(log_of(built, "v5") == Lines{"start: v3", "t.rules:2: v3 v5", "late: v5"});
}

TEST_CASE("a deep log follows what rules made on a value's behalf") {
  const Built built = HistoryBuilder({"v1 = Arg", "v2 = Div v1"})
                          .rules("(Sub x) => (Mul x (Const [9]))\n(Const [c]) => (Move [c])")
                          .rule(1, {"v2 = Mul v1 v3", "v3 = Const [9]"})
                          .rule(2, {"v3 = Move [9]"})
                          .build();
  CHECK(log_of(built, "v2") == Lines{"start: v2", "t.rules:1: v2"});
  CHECK(log_of(built, "v2", true) == Lines{"start: v2", "t.rules:1: v2 v3", "t.rules:2: v3"});
}

TEST_CASE("a log names who decided that a value should go, and then who swept it up") {
  const Built built = HistoryBuilder({"b1 = If v1 b2 b3", "b2 = Ret", "b3 = Exit", "in b1", "v1 = InBounds"})
                          .pass("prove", {"b1 = First b2 b3"})
                          .pass("deadcode", {"- v1"})
                          .build();
  CHECK(log_of(built, "v1") == Lines{"start: v1", "prove: dooms v1", "deadcode: v1"});
}

TEST_CASE("reloads and instructions count as the value") {
  const Built built =
      HistoryBuilder({"v1 = Const [7]", "v2 = A v1", "v3 = B v1"})
          .pass("regalloc", {"v4 = Const [7]", "v5 = Const [7]", "v2 = A v4", "v3 = B v5", "- v1"}, true)
          .pass("genssa", {"in v5", "i1 = MOV"})
          .build();
  CHECK(log_of(built, "i1") == Lines{"start: v1", "regalloc: v5 v1", "genssa: i1"});
  CHECK(log_of(built, "v1").back() == "genssa: i1");
}

TEST_CASE("a log goes back into the function that a value was cloned from") {
  HistoryBuilder callee({"v1 = Mul"}, "main.callee");
  const ValueId source = callee.value("v1");
  const Recording cloned = callee.pass("before", {"v1 = Shift"}).pass("after", {"v1 = Later"}).finish();
  HistoryBuilder caller({"v1 = Call"});
  caller.pass("inline", {"v2 = Shift"});
  caller.recorder().origin({caller.value("v2"), cloned.history.key, source, 1, Evidence::inferred});
  const Built built = caller.build({&cloned});
  Lines lines;
  const ValueId value = built.value("v2");
  trace(built.function(), {&value, 1}, false,
        [&](const Function& function, const std::vector<LogEntry>& entries, Evidence evidence) {
          lines.push_back(function.info().name + ' ' + std::string(to_string(evidence)));
          for (const std::string& line : told(function, entries)) lines.push_back(line);
        });
  CHECK(lines == Lines{"main.f recorded", "inline: v2", "main.callee inferred", "start: v1", "before: v1"});
}

TEST_CASE("a line has every value that was ever there") {
  const Built built = HistoryBuilder({"line 2", "v1 = A", "line 3", "v2 = B", "v3 = C"})
                          .pass("p", {"line 2", "v2 = B"})
                          .build();
  CHECK(values_at(built.function(), *SourceRange::parse("main.go:2")) ==
        std::vector{built.value("v1"), built.value("v2")});
  CHECK(values_at(built.function(), *SourceRange::parse("main.go:2,3")).size() == 3);
  CHECK(built.function().source_line(built.function().position(built.value("v3"), 0)) == "three");
}

}  // namespace
}  // namespace irlog
