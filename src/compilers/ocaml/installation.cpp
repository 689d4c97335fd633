#include "compilers/ocaml/installation.h"

#include "compilers/divert.h"
#include "model/text.h"

namespace irlog::ocaml {

Installation Installation::ask(const std::string& compiler) {
  Installation installation;
  const std::string settings = capture(undiverted({compiler, "-config"})).output;
  for (const std::string_view line : lines_of(settings)) {
    const std::string_view value = trimmed(line.substr(line.find(':') + 1));
    if (line.starts_with("version:")) installation.version = value;
    if (line.starts_with("target:")) installation.target = value;
    if (line.starts_with("flambda:")) installation.flambda = value == "true";
  }
  return installation;
}

std::vector<Finding> examine() {
  const auto program = find_program("ocamlopt", environment("PATH"));
  if (!program) return {{.advice = {"install ocaml-nox, or put your own ocamlopt on the PATH"}}};
  const Installation installation = Installation::ask(*program);
  Finding finding{*program, installation.version, {"Lambda, Clambda and Cmm"}};
  if (installation.flambda) {
    finding.records.insert(finding.records.end(), {"each flambda pass", "inlining decisions"});
  } else {
    finding.advice.push_back(std::string("inlining decisions need flambda: ") + flambda_advice);
  }
  return {finding};
}

}  // namespace irlog::ocaml
