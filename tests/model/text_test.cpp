#include "model/json_writer.h"
#include "model/names.h"
#include "render/output.h"
#include "testing.h"

namespace irlog {
namespace {

TEST_CASE("a function answers to its name, with less and less of it") {
  CHECK(match_name("net/http.Get", "net/http.Get") == NameMatch::exact);
  CHECK(match_name("http.Get", "net/http.Get") == NameMatch::unqualified);
  CHECK(match_name("Max", "p.Max[go.shape.a/b.T]") == NameMatch::unqualified);
  CHECK(match_name("(*File).Close", "os.(*File).Close") == NameMatch::unqualified);
  CHECK(match_name("File.Close", "os.(*File).Close") == NameMatch::member);
  CHECK(match_name("Close", "os.(*File).Close") == NameMatch::member);
  CHECK(match_name("Ge*", "net/http.Get") == NameMatch::pattern);
  CHECK(match_name("et", "net/http.Get") == NameMatch::none);
  CHECK(name_stem("p.Max[go.shape.int]") == "Max");
}

TEST_CASE("a demangled name answers without its scopes, parameters and type arguments") {
  const std::string_view method = "geo::Box<std::pair<int, int> >::area(geo::Unit (*)(int)) const";
  CHECK(match_name("geo::Box::area", method) == NameMatch::unqualified);
  CHECK(match_name("geo::Box<std::pair<int, int> >::area", method) == NameMatch::unqualified);
  CHECK(match_name("Box::area", method) == NameMatch::member);
  CHECK(match_name("ar*", method) == NameMatch::pattern);
  CHECK(match_name("Unit", method) == NameMatch::none);
  CHECK(match_name("rea", method) == NameMatch::none);
  CHECK(match_name("twice", "twice(int) [clone .specialized.1]") == NameMatch::unqualified);
  CHECK(match_name("fmt", "<a::B<fn() -> u8> as core::fmt::Debug>::fmt") == NameMatch::member);
  CHECK(name_stem(method) == "area");
  CHECK(name_stem("(anonymous namespace)::name[abi:cxx11]()") == "name");
  CHECK(name_stem("f(int)::{lambda(int)#1}::operator()(int) const") == "operator()");
  CHECK(name_stem("operator< <int>(A<int>, A<int>)") == name_stem("operator<"));
  CHECK(name_stem("os.(*File).Close") == "Close");
}

TEST_CASE("a pattern's pieces may not overlap") {
  CHECK(glob_matches("a*b*a", "aba"));
  CHECK_FALSE(glob_matches("ab*ba", "aba"));
}

TEST_CASE("the nearest names can be pasted into a shell") {
  CHECK(did_you_mean("Clos", {"os.(*File).Close", "os.Open"}) == "did you mean 'os.(*File).Close'?");
  CHECK(shell_command({"go", "it's", "-o=a"}) == "go 'it'\\''s' -o=a");
}

TEST_CASE("JSON stays valid and harmless whatever the text") {
  JsonWriter json;
  json.begin_array()
      .value("a\"\\\n\x1b</script><int>")
      .value("\xc3\xa9\xff\xc2\x9b\xe2\x82")
      .value(7)
      .value(nullptr)
      .end_array();
  CHECK(json.text() ==
        "[\"a\\\"\\\\\\n\\u001b\\u003c/script><int>\",\"\xc3\xa9\\ufffd\\u009b\\ufffd\\ufffd\",7,null]");
}

TEST_CASE("text for a terminal has no control characters") {
  CHECK(harmless("a\x1b[31m\xc2\x9b\xc3\xa9\n") == "a\\x1b[31m\\xc2\\x9b\xc3\xa9\\x0a");
  CHECK(Styled("\xc3\xa9t\xc3\xa9").width() == 3);
}

}  // namespace
}  // namespace irlog
