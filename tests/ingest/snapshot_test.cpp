#include <algorithm>
#include <random>
#include <set>

#include "history/deciders.h"
#include "ingest/snapshot_text.h"
#include "irlog/lineage.h"
#include "irlog/revision.h"
#include "testing.h"

namespace irlog {
namespace {

TEST_CASE("renaming binders and functions changes nothing, even where they swap names") {
  SnapshotText text;
  text.pass("start", {"f = (fn x_1 (fn y_2 (g x_1 y_2 @lvl_3 @lvl_4)))", "lvl_3 = (one)", "lvl_4 = (two)"})
      .pass("rename", {"f = (fn p_2 (fn q_1 (g p_2 q_1 @k_4 @k_3)))", "k_4 = (one)", "k_3 = (two)"})
      .pass("reorder", {"r_9 = (two)", "f = (fn a_7 (fn b_8 (g a_7 b_8 @r_8 @r_9)))", "r_8 = (one)"});
  REQUIRE(text.names() == Lines{"f", "lvl", "lvl_2"});
  for (const std::string& name : text.names()) CHECK(text.log(name).empty());
  CHECK(text.blame("f").back() == "start: e4 = g x y lvl lvl_2");
}

TEST_CASE("an expression is not blamed for what became of its parts") {
  SnapshotText text;
  text.pass("start", {"f = (fn x_1 (neg (mul x_1 2)))"}).pass("reduce", {"f = (fn x_1 (neg (shl x_1 1)))"});
  CHECK(text.log("f") == Lines{"reduce: remove e4, forward e3, add e5"});
  CHECK(text.blame("f").back() == "reduce: e5 = shl x 1");
  const Function& function = text.function("f");
  CHECK(function.history().commits.back().evidence == Evidence::inferred);
  CHECK(lineage(function, values_named(function, "e5")).size() == 2);
}

TEST_CASE("SSA values keep their names when the compiler renumbers them") {
  SnapshotText text;
  text.pass("start", {"f: b0; v1 = arg; v2 = add v1 0; v3 = mul v2 v2; v4 = mul v2 v2; v5 = sub v3 v4; br "
                      "b1; b1; ret v5"})
      .pass("simplify",
            {"f: b0; v1 = arg; v2 = mul v1 v1; v3 = mul v1 v1; v4 = sub v2 v3; br b5; b5; ret v4"})
      .pass("cse", {"f: b0; v1 = arg; v2 = mul v1 v1; v3 = sub v2 v2; br b4; b4; ret v3"});
  CHECK(text.log("f") == Lines{"simplify: remove v2, forward v3, forward v4", "cse: remove v4, forward v5"});
}

TEST_CASE("of two equal values, the earlier is the one that stays") {
  SnapshotText text;
  text.pass("start", {"f: b0; a = arg; p = neg a; q = use p; r = mul a a; s = neg a; t = sub s r; ret t"})
      .pass("cse", {"f: b0; a = arg; x = neg a; y = mul a a; z = sub x y; ret z"});
  CHECK(text.log("f") == Lines{"cse: remove q, remove s, forward t"});
}

TEST_CASE("operands that were shuffled do not pass for a replacement") {
  SnapshotText text;
  text.pass("start", {"f: b0; a = arg; p = neg a; q = abs a; r = add p q; ret r"})
      .pass("fold", {"f: b0; a = arg; q = abs a; r = add q a; ret r"});
  CHECK(text.log("f") == Lines{"fold: remove p, rewrite r"});
}

TEST_CASE("operands that were replaced and swapped are each followed to their own successor") {
  SnapshotText text;
  text.pass("start", {"f: b0; a = arg; b = other; p = shl a 3; q = shl b 1; r = add p q; ret r"})
      .pass("rank", {"f: b0; a = arg; b = other; y = mul b 2; x = mul a 8; r = add y x; ret r"});
  const Function& function = text.function("f");
  const ValueId successor = function.changes(values_named(function, "p").front()).back().edit->successor;
  CHECK(successor == values_named(function, "x").front());
}

TEST_CASE("a value is followed to its successor although its user was replaced too") {
  SnapshotText text;
  text.pass("start", {"f: b0; a = arg; p = mul a 8; q = add p 1; ret q"})
      .pass("fold", {"f: b0; a = arg; x = shl a 3; y = or x 1; ret y"});
  const Function& function = text.function("f");
  CHECK(lineage(function, values_named(function, "x")).size() == 2);
}

TEST_CASE("what was in a block went when the jump to the block did") {
  SnapshotText text;
  text.pass("start", {"f: b0; a = arg; cbr a b1 b2; b1; p = panic a; b2; ret a"})
      .pass("prune", {"f: b0; a = arg; ret a"});
  const Function& function = text.function("f");
  CHECK(function.pass(deciders(function)[values_named(function, "p").front()]) == "prune");
}

TEST_CASE("a hoisted value moves, and its blocks stay what they were") {
  SnapshotText text;
  text.pass("start",
            {"f: b0; a = arg; br b1; b1; i = phi a j; h = mul a a; j = add i h; cbr j b1 b2; b2; ret j"})
      .pass("licm",
            {"f: b7; p = arg; q = mul p p; br b8; b8; r = phi p s; s = add r q; cbr s b8 b9; b9; ret s"});
  CHECK(text.log("f") == Lines{"licm: move h"});
}

TEST_CASE("a chain of firings is the log of the value that the first took") {
  SnapshotText text;
  text.pass("start", {"f = (fn x_1 (box (plus x_1 x_1)))"})
      .pass("simplify", {"f = (fn x_1 (box (add# x_1 x_1)))"},
            {{"class op", "f", "plus", "plusInt"}, {"unfold", "f", "plusInt", "add#"}});
  CHECK(text.log("f") == Lines{"class op: rewrite e4", "unfold: remove e4, forward e3, add e5"});
}

TEST_CASE("a rule that only joins what others made is blamed for the joint") {
  SnapshotText text;
  text.pass("start", {"f = (fn s_1 (sum (upto s_1)))"})
      .pass("simplify", {"f = (fn s_1 (loop plus s_1))"},
            {{"upto", "f", "upto", "build loop"},
             {"sum", "f", "sum", "foldr"},
             {"fold/build", "f", "foldr build", ""}});
  CHECK(text.blame("f").back() == "fold/build: e5 = loop plus s");
}

TEST_CASE("a node that two rules may have made belongs to the pass") {
  SnapshotText text;
  text.pass("start", {"f = (pair (left 1) (right 2))"})
      .pass("simplify", {"f = (pair (left (made 1)) (right 2))"},
            {{"a", "f", "p", "made"}, {"b", "f", "q", "made"}, {"c", "gone", "r", ""}});
  CHECK(text.blame("f")[3] == "simplify: e5 = made 1");
  CHECK(text.log("example.(module)") == Lines{"c:"});
}

TEST_CASE("code that is floated out, and inlined again, has an origin") {
  SnapshotText text;
  text.pass("start", {"f = (fn x_1 (add x_1 (fib (dec 30))))"})
      .pass("float", {"lvl_2 = (fib (dec 30))", "f = (fn x_1 (add x_1 @lvl_2))"})
      .pass("inline", {"f = (fn x_1 (add x_1 (fib (dec 30))))"});
  CHECK(text.matcher.sizes().size() == 3);
  CHECK(text.matcher.sizes()[1].size == Size{{"nodes", 7}});
  const Function& function = text.function("f");
  Lines story;
  trace(function, values_named(function, "e7"), false,
        [&](const Function& here, const std::vector<LogEntry>& entries, Evidence evidence) {
          story.push_back(here.info().name + ' ' + std::string(here.pass(entries.front().commit)) + ' ' +
                          std::string(to_string(evidence)));
        });
  CHECK(story == Lines{"f inline recorded", "lvl float inferred", "f start inferred"});
  CHECK(text.function("lvl").attachments().passes.size() == 3);
}

TEST_CASE("a long list costs no stack, and one change in it is one edit") {
  const auto list = [](const std::string& middle) {
    std::string text = "f = ";
    for (int i = 0; i < 20'000; ++i) text += i == 12'345 ? "(cons (box " + middle + ") " : "(cons (box 1) ";
    return text + "nil" + std::string(20'000, ')');
  };
  SnapshotText text;
  text.pass("start", {list("1")}).pass("fold", {list("2")});
  CHECK(text.log("f") == Lines{"fold: rewrite e24693"});
}

TEST_CASE("a snapshot whose lists do not fit is refused") {
  SnapshotText text;
  const Symbol f = text.symbols->intern("f");
  const auto add = [&](const FunctionSnapshot& function) {
    return error_of([&] { text.matcher.add({.functions = {function}}); });
  };
  CHECK(contains(add({.name = "f", .hint = f, .nodes = {{.operand_count = 1}}, .operands = {1}}),
                 "an operand is no node"));
  CHECK(contains(add({.name = "f", .hint = f, .nodes = {{.holder = 0}}}), "before its holder"));
  CHECK(contains(add({.name = "f", .hint = f, .unchanged = true}), "said to be unchanged"));
}

/// Words of a tree, of which each pass changes a few.
class RandomTree {
 public:
  explicit RandomTree(std::uint32_t seed) : random_(seed), words_(grow(5)) {}

  std::string op() { return "op" + std::to_string(random_() % 6); }

  std::string next() {
    for (int i = 0; i < 3; ++i) {
      auto first = words_.begin() + static_cast<std::ptrdiff_t>(random_() % words_.size());
      while (!first->starts_with('(')) --first;
      auto last = first + 1;
      for (int depth = 1; depth > 0; ++last) depth += last->starts_with('(') ? 1 : *last == ")" ? -1 : 0;
      Lines fresh = grow(3);
      if (random_() % 2 == 0) fresh.insert(fresh.end() - 1, first, last);
      words_.insert(words_.erase(first, last), fresh.begin(), fresh.end());
    }
    std::string text;
    for (const std::string& word : words_) text += ' ' + word;
    return text;
  }

 private:
  Lines grow(int depth) {  // NOLINT(misc-no-recursion)
    Lines words{'(' + (random_() % 4 == 0 ? "fn x_" + std::to_string(random_() % 9) : op())};
    for (auto count = random_() % 4; count > 0; --count) {
      const Lines part = depth == 0 ? Lines{"x_" + std::to_string(random_() % 9)} : grow(depth - 1);
      words.insert(words.end(), part.begin(), part.end());
    }
    words.emplace_back(")");
    return words;
  }

  std::mt19937 random_;
  Lines words_;
};

/// Each node in reading order, with its operands' places in that order in place of names.
Lines nameless(const Function& function, CommitIndex commit) {
  const History& history = function.history();
  const Tree tree(history, commit);
  const std::vector<Listed> order = listing(tree);
  Lines lines;
  for (const auto [value, depth] : order) {
    const Node& node = history.nodes[tree.node(value)];
    std::string& line = lines.emplace_back(
        std::to_string(depth).append(history.text(node.op)).append(history.text(node.attributes)));
    for (const ValueId operand : history.operands(tree.node(value))) {
      line += ' ' + std::to_string(std::ranges::find(order, operand, &Listed::value) - order.begin());
    }
  }
  return lines;
}

TEST_CASE("whatever the firings say, the tree after each pass is its snapshot") {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    RandomTree tree(seed);
    SnapshotText text;
    Lines alone;
    for (int pass = 0; pass < 6; ++pass) {
      const std::string code = tree.next();
      alone.push_back('p' + std::to_string(pass) + " =" + code);
      std::vector<SnapshotText::Fired> firings;
      firings.reserve(10);
      for (int i = 0; i < pass * 2; ++i) {
        firings.push_back({tree.op(), "f", tree.op() + (i % 3 == 0 ? ' ' + tree.op() : ""),
                           i % 4 == 0 ? "" : tree.op() + ' ' + tree.op()});
      }
      text.pass("pass", {"f =" + code}, firings);
    }
    SnapshotText expected;
    expected.pass("start", alone);
    const Function& function = text.function("f");
    for (std::size_t pass = 0; pass < alone.size(); ++pass) {
      REQUIRE(nameless(function, function.attachments().passes[pass].end - 1) ==
              nameless(expected.function('p' + std::to_string(pass)), 0));
    }
    std::set<std::string> names;
    for (const ValueId value : function.history().values.keys())
      REQUIRE(names.insert(function.history().name(value)).second);
    REQUIRE(std::ranges::count_if(function.history().commits, [](const Commit& commit) {
              return commit.author.kind == AuthorKind::rule;
            }) == 30);
  }
}

}  // namespace
}  // namespace irlog
