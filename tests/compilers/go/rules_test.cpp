#include "compilers/go/patterns.h"
#include "compilers/go/rule_files.h"
#include "compilers/go/syntax.h"
#include "compilers/go/tag_rules.h"
#include "history_builder.h"
#include "testing.h"

namespace irlog::go {
namespace {

TEST_CASE("a rules file is divided as rulegen divides it, however it was saved") {
  for (const std::string end : {"\n", "\r\n"}) {
    std::string text;
    for (const char* line : {"// about", "", "(A x)", "  && ok(x) // why", "  =>", "(B", " x)", "(C) => (D)"})
      text.append(line).append(end);
    const auto rules = read_rules(text, "t.rules", "t");
    REQUIRE(rules.size() == 2);
    CHECK(rules[0].identity == "(A x) && ok(x) => (B x)");
    CHECK(std::pair(rules[0].first_line, rules[0].last_line) == std::pair(3U, 7U));
    CHECK(rules[1].name() == "t.rules:8");
  }
  CHECK(contains(error_of([] { return read_rules("\n(A) => (B", "t.rules", "t"); }), "t.rules:2"));
}

TEST_CASE("choices expand together, but not in an AuxInt or a condition") {
  CHECK(alternatives("(Add(8|16) [(a|b)]) && f(c|d) => (ADD(B|W))") ==
        Lines{"(Add8 [(a|b)]) && f(c|d) => (ADDB)", "(Add16 [(a|b)]) && f(c|d) => (ADDW)"});
}

TEST_CASE("a condition splits only at its outermost &&") {
  CHECK(conjuncts("a && f(b && c, \")\") && (d || e)").size() == 3);
  CHECK(conjuncts("a && b || c").size() == 1);
}

TEST_CASE("a pattern that does not parse is shown with a caret") {
  const Rulebook rulebook({}, test_ops());
  const auto error = [&](const std::string& text) {
    return error_of([&] { return parse_patterns(text, rulebook); });
  };
  CHECK(
      contains(error("(Add x (Const [c])"), "')' is missing:\n  (Add x (Const [c])\n                    ^"));
  CHECK(contains(error("(Add x (Cons))"), "\n          ^\ndid you mean 'Const'"));
  CHECK(contains(error("(Add [c x)"), "no closing ']'"));
  for (const char* text :
       {"", "x", "(", "()", "(Neg) y", "(Add x)", "(Add x:y)", "(Add 1)", "(Add <>)", "(Add ])"})
    CHECK(contains(error(text), "^"));
  std::string deep;
  for (int i = 0; i < 5000; ++i) deep += "(Neg ";
  CHECK(contains(error(deep), "nests more than"));
}

TEST_CASE("matchers and rules must correspond one to one") {
  const std::string matcher =
      "func rewriteValuet(v *Value) bool {\n// match: (Neg x)\n// result: x\nfor {\nreturn true\n}\n}\n";
  const auto tag = [&](const char* text) {
    const std::vector<Rule> rules = read_rules(text, "t.rules", "t");
    return tag_rules({"rewritet.go", matcher, "AMD64", rules, 40}, false);
  };
  CHECK(contains(tag("(Neg  x) => x"), "return v.irlogFired(40)"));
  CHECK(contains(error_of([&] { return tag("(Neg y) => y"); }), "rewritet.go:5: this matcher has no rule"));
  CHECK(contains(error_of([&] { return tag("(Neg x) => x\n(Sub x) => x"); }), "t.rules:2 has no matcher"));
}

}  // namespace
}  // namespace irlog::go
