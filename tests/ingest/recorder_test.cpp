#include "history_builder.h"
#include "irlog/object_ids.h"
#include "random_history.h"
#include "testing.h"

namespace irlog {
namespace {

Lines last_edits(HistoryBuilder& builder) {
  const History& history = builder.recorder().history();
  Lines lines;
  for (const Edit& edit : history.edits(history.head())) {
    lines.push_back(std::string(to_string(edit.kind)) + ' ' + history.name(edit.value) +
                    (edit.successor == ValueId::none ? "" : " by " + history.name(edit.successor)));
  }
  return lines;
}

TEST_CASE("replaying random edits gives the trees of a plain model") {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const RandomHistory random(seed);
    const History& history = random.recording.history;
    const std::vector<CommitIds> ids = commit_ids(history);
    Tree tree(history);
    std::map<Id, PlainTree> by_id;
    std::map<PlainTree, Id> by_content;
    for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
      tree.advance(commit);
      REQUIRE(plain(tree) == random.expected[commit]);
      REQUIRE(by_id.try_emplace(ids[commit].tree, random.expected[commit]).first->second ==
              random.expected[commit]);
      REQUIRE(by_content.try_emplace(random.expected[commit], ids[commit].tree).first->second ==
              ids[commit].tree);
    }
  }
}

TEST_CASE("a tree's id depends on its content and not on the way there") {
  const auto tree_of = [](HistoryBuilder& builder) {
    return commit_ids(builder.finish().history).back().tree;
  };
  HistoryBuilder direct({"b1 = Ret v2", "in b1", "v1 = Arg", "v2 = Neg v1", "order b1 v1 v2"});
  HistoryBuilder roundabout({"b1 = Ret v3", "in b1", "v3 = Arg", "v1 = Arg", "order b1 v3 v1"});
  roundabout.pass("p", {"in b1", "v2 = Neg v1", "b1 = Ret v2", "- v3", "order b1 v2 v1"})
      .pass("q", {"order b1 v1 v2"});
  HistoryBuilder reordered({"b1 = Ret v2", "in b1", "v1 = Arg", "v2 = Neg v1", "order b1 v2 v1"});
  const Id id = tree_of(direct);
  CHECK(tree_of(roundabout) == id);
  CHECK(tree_of(reordered) != id);
}

TEST_CASE("two functions with the same code share trees but no commit") {
  const CommitIds f = commit_ids(HistoryBuilder({"v1 = Arg"}, "main.f").finish().history).front();
  const CommitIds g = commit_ids(HistoryBuilder({"v1 = Arg"}, "main.g").finish().history).front();
  CHECK(f.tree == g.tree);
  CHECK(f.commit != g.commit);
}

TEST_CASE("an operand that follows a replacement is forwarded") {
  HistoryBuilder builder({"v1 = Arg", "v2 = Neg v1", "v3 = Neg v2", "v4 = Mul v3 v3"});
  builder.rules("(Neg (Neg x)) => x").rule(1, {"v3 = Copy v1"});
  CHECK(last_edits(builder) == Lines{"replace v3 by v1"});
  builder.step("copy elimination", {"v4 = Mul v1 v1", "- v3"});
  CHECK(last_edits(builder) == Lines{"forward v4", "remove v3"});
}

TEST_CASE("a pass that gives all of a value's uses to another has replaced it") {
  HistoryBuilder builder({"v1 = Arg", "v2 = Neg v1", "v3 = Neg v1", "v4 = Mul v2 v3", "v5 = Sub v3 v1"});
  SECTION("all") {
    builder.pass("cse", {"v4 = Mul v2 v2", "v5 = Sub v2 v1"});
    CHECK(last_edits(builder) == Lines{"forward v4", "forward v5", "replace v3 by v2"});
  }
  SECTION("but not if it leaves one") {
    builder.pass("other", {"v4 = Mul v2 v2"});
    CHECK(last_edits(builder) == Lines{"rewrite v4"});
  }
  SECTION("and a rule's change of operand is its own") {
    builder.rules("(Mul x y) => (Mul x x)").rule(1, {"v4 = Mul v3 v3"});
    CHECK(last_edits(builder) == Lines{"rewrite v4"});
  }
}

TEST_CASE("reordering moves as few values as it can") {
  HistoryBuilder builder(
      {"b1 = Ret", "in b1", "v1 = A", "v2 = B", "v3 = C", "v4 = D", "order b1 v1 v2 v3 v4"});
  builder.pass("p", {"order b1 v2 v3 v4 v1"});
  CHECK(last_edits(builder) == Lines{"move v1"});
  builder.pass("regalloc", {"in b1", "v5 = Spill v2", "v3 = C : AX", "order b1 v2 v5 v3 v4 v1"});
  CHECK(last_edits(builder) == Lines{"annotate v3", "add v5"});
}

TEST_CASE("only a rule's firing is kept when nothing changed") {
  HistoryBuilder builder({"v1 = Arg"});
  builder.rules("(Neg x) => (Neg x)").pass("idle", {"v1 = Arg"}).rule(1, {});
  CHECK(builder.finish().history.commits.size() == 2);
}

TEST_CASE("an edit to a value that does not exist is an error") {
  HistoryBuilder builder({"v1 = Arg"});
  CHECK(contains(error_of([&] { builder.pass("p", {"- v2"}); }), "cannot remove v2"));
}

TEST_CASE("a cycle is found although each turn makes fresh values") {
  HistoryBuilder builder({"b1 = Ret v2", "in b1", "v1 = Arg", "v2 = Neg v1"});
  builder.rules("(Neg x) => (Sub (Const [0]) x)\n(Sub (Const [0]) x) => (Neg x)").pass("opt").sweep();
  std::vector<CommitIndex> turn;
  for (int round = 0; round < 100 && turn.empty(); ++round) {
    const std::string zero = 'v' + std::to_string(10 + round / 2);
    if (round % 2 == 0) builder.rule(1, {"v2 = Sub " + zero + " v1", "in b1", zero + " = Const [0]"});
    if (round % 2 == 1) builder.rule(2, {"v2 = Neg v1"});
    turn = builder.recorder().end_round();
  }
  CHECK(turn.size() == 2);
  CHECK(builder.recorder().history().commits.size() < 20);
}

TEST_CASE("a long sweep that makes progress is no cycle") {
  HistoryBuilder builder({"b1 = Ret v1", "in b1", "v1 = Shift [0]"});
  builder.rules("(Shift [c]) => (Shift [c+1])").pass("opt").sweep();
  for (int round = 1; round < 60; ++round) {
    if (round < 30) builder.rule(1, {"v1 = Shift [" + std::to_string(round) + ']'});
    REQUIRE(builder.recorder().end_round().empty());
  }
}

}  // namespace
}  // namespace irlog
