#include "compilers/go/examine.h"

#include "compilers/go/installation.h"
#include "compilers/go/instrument.h"
#include "irlog/error.h"

namespace irlog::go {

std::vector<Finding> examine() {
  const auto program = find_program("go", environment("PATH"));
  if (!program) return {{.advice = {"install golang-go, or put your own go on the PATH"}}};
  // With another setting, asking could download the toolchain that go.mod names.
  const auto installation = Installation::ask({{program->string()}, {{"GOPROXY", "off"}}});
  if (!installation) return {{.program = *program, .advice = {"'go env' fails: mend that first"}}};
  Finding finding{*program, installation->version};
  try {
    std::ignore = instrument(installation->compiler_sources() / "internal", installation->goarch, false);
    finding.records = {"every SSA rule and pass", "why a rule did not fire", "register allocation",
                       "inlining decisions"};
  } catch (const Error& error) {
    finding.advice.emplace_back(error.what());
    if (!error.hint().empty()) finding.advice.push_back(error.hint());
  }
  return {finding};
}

}  // namespace irlog::go
