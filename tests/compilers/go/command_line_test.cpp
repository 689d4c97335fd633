#include "compilers/go/command_line.h"

#include "testing.h"

namespace irlog::go {
namespace {

CommandLine parse(const std::string& text) { return CommandLine::parse(split_quoted(text)); }

TEST_CASE("the packages of a go command are told from its flags and its program's arguments") {
  CHECK(parse("build -o out -tags x -race ./a ./b").packages == Lines{"./a", "./b"});
  CHECK(parse("run a.go b.go arg c.go").packages == Lines{"a.go", "b.go"});
  CHECK(parse("run . -n x").packages == Lines{"."});
  CHECK(parse("test -run X ./a ./b -count 1 -v word").packages == Lines{"./a", "./b"});
  CHECK(parse("test -update ./a").packages.empty());
  CHECK(parse("test ./a -args -tags x").load_flags.empty());
}

TEST_CASE("irlog takes over -toolexec and -C, and leaves the rest as it was") {
  const CommandLine command = parse("-C sub test --toolexec 'wrap -x' . -gcflags -N -coverprofile=c");
  CHECK(command.folder == "sub");
  CHECK(command.toolexec == "wrap -x");
  CHECK(command.rest == Lines{".", "-gcflags", "-N", "-coverprofile=c"});
  CHECK(command.load_flags == Lines{"-gcflags=-N"});
  CHECK(command.variant_flags == Lines{"-cover"});
}

TEST_CASE("only commands that really compile are recorded") {
  CHECK(parse("run . -n").compiles());
  for (const char* text : {"vet .", "build -n", "build -compiler gccgo", "", "version"})
    CHECK_FALSE(parse(text).compiles());
  CommandLine command = parse("build");
  command.add_defaults("-mod=mod '-toolexec=my tool'");
  CHECK(command.toolexec == "my tool");
}

}  // namespace
}  // namespace irlog::go
