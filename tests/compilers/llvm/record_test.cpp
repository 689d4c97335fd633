#include <random>
#include <set>

#include "compilers/llvm/command_line.h"
#include "compilers/llvm/elf.h"
#include "compilers/llvm/events.h"
#include "system/process.h"
#include "testing.h"

namespace irlog::llvm {
namespace {

CommandLine clang(std::string_view line) { return {Tool::clang, words_in(line)}; }

using Words = std::vector<std::string>;

TEST_CASE("a command of clang's has sources only if it runs passes") {
  CHECK(clang("clang -c a.c -MT b.c -include c.c -o d.o").sources == Words{"a.c"});
  CHECK(clang("clang -xc - -x none b.o").sources == Words{"-"});
  CHECK(clang("clang a.o -lm libb.a -o c.o").linked == Words{"a.o", "libb.a"});
  for (const char* idle : {"clang -E a.c", "clang -x c++-header a.cpp", "clang -c a.S", "clang"})
    CHECK(clang(idle).sources.empty());
  CHECK(clang("clang -S -emit-llvm -c x/a.c").output_of("x/a.c") == "a.ll");
  CHECK_FALSE(clang("clang -flto=thin -fno-lto a.c").pre_link);
  CHECK(clang("clang -cc1 a.c").with({"-v"}) == Words{"clang", "-cc1", "-v", "a.c"});
  CHECK(words_in(" \"a \\\"b\" 'c d'e\r\n\"\"") == Words{"a \"b", "c de", ""});
}

TEST_CASE("a fold is named without its class, and plumbing not at all") {
  CHECK(fold_name("_ZN4llvm16InstCombinerImpl8visitMulERNS_14BinaryOperatorE.cold") == "visitMul");
  CHECK(fold_name("_ZZN4llvm16InstCombinerImpl8visitAddERNS_14BinaryOperatorEENK3$_0clEv") == "visitAdd");
  CHECK(fold_name("_ZN12_GLOBAL__N_18Splitter7rewriteEv") == "Splitter::rewrite");
  for (const char* symbol : {"_ZN4llvm16InstCombinerImpl3runEv", "_ZN4llvm8LoadInstC2Ev", "malloc", "_Z", ""})
    CHECK(fold_name(symbol).empty());
}

TEST_CASE("what made an instruction is responsible only if the running fold called it") {
  const Folds visitor{Symbol{1}};
  const Folds helper{Symbol{2}, Symbol{1}};
  const Folds stranger{Symbol{3}};
  CHECK(makers_are_responsible(visitor, helper));
  CHECK_FALSE(makers_are_responsible(visitor, stranger));
  CHECK(makers_are_responsible({}, stranger));
}

TEST_CASE("no two values of a function get one name") {
  Symbols symbols;
  ValueNames names(symbols);
  std::mt19937 random(7);
  std::set<std::string> given;
  for (int i = 0; i < 2000; ++i) {
    const std::string number = std::to_string(random() % 300);
    const Words choices{"", "%x", "%x." + number, "%v" + number, "%v", "%\"x y\"", "%x_y"};
    const Value value =
        names.next(probe::Kind::result, symbols.intern(choices[random() % choices.size()]), {});
    const std::string suffix = value.suffix == Value::no_suffix ? "" : std::to_string(value.suffix);
    REQUIRE(given.insert(std::string(symbols.text(value.stem)) + suffix).second);
  }
}

TEST_CASE("a program's unwinding tables have its functions, and a cut one is refused") {
  const MappedFile program(own_program());
  const ElfFile file(program.bytes());
  std::set<std::pair<std::uint64_t, std::uint64_t>> unnamed;
  for (const CodeSymbol& function : file.unnamed_functions()) unnamed.emplace(function.start, function.size);
  const std::vector<CodeSymbol> named = file.functions(SHT_SYMTAB);
  const auto main = std::ranges::find(named, "main", &CodeSymbol::name);
  REQUIRE(main != named.end());
  CHECK(unnamed.contains({main->start, main->size}));
  CHECK_THROWS_AS(ElfFile(program.bytes().substr(0, 4096)), Malformed);
  CHECK_THROWS_AS(archive_members("!<arch>\n" + std::string(60, '9')), Malformed);
}

TEST_CASE("reports that the plugin could not write, or that are cut, are refused") {
  const auto read = [](std::uint64_t size, std::uint64_t error) {
    ByteWriter file;
    file.word(probe::FileHead{size, error, {}});
    return read_reports(file.bytes(), {}, {});
  };
  CHECK(read(0, 0).name.empty());
  CHECK_THROWS_AS(read(1, 0), Malformed);
  CHECK_THROWS_AS(read(0, ENOSPC), Error);
}

}  // namespace
}  // namespace irlog::llvm
