#include "compilers/ghc/examine.h"

#include "model/text.h"
#include "system/process.h"

namespace irlog::ghc {

std::vector<Finding> examine() {
  const auto program = find_program("ghc", environment("PATH"));
  if (!program) return {{.advice = {"install ghc, or put your own on the PATH"}}};
  const Captured version = capture({{*program, "--numeric-version"}});
  if (version.status != 0)
    return {{.program = *program, .advice = {"'ghc --numeric-version' fails: mend that first"}}};
  Finding finding{
      *program,
      std::string(trimmed(version.output)),
      {"Core after every pass and iteration", "every RULE and inlining", "final STG", "register allocation"}};
  if (finding.version.starts_with("8.10.") || finding.version.starts_with("9.0.")) {
    finding.records.emplace_back("why a RULE or an inlining did not happen");
  } else {
    finding.advice.emplace_back(
        "the plugin is for GHC 8.10 and 9.0; text dumps are slower, and give no --why");
  }
  return {finding};
}

}  // namespace irlog::ghc
