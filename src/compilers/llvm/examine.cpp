#include "compilers/llvm/examine.h"

#include <set>

#include "compilers/llvm/installation.h"
#include "compilers/llvm/plugin.h"
#include "model/text.h"
#include "system/process.h"

namespace irlog::llvm {
namespace {

std::set<fs::path> tools_on_path() {
  std::set<fs::path> tools;
  const std::string path = environment("PATH");
  for (const std::string_view folder : split(path, ':')) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
      const std::string name = entry.path().filename();
      const std::size_t dash = name.find('-');
      const std::string stem = name.substr(0, dash);
      if ((stem == "clang" || stem == "opt") &&
          (dash == std::string::npos || parse_count(name.substr(dash + 1))) &&
          fs::is_regular_file(entry.path(), absent)) {
        tools.insert(fs::canonical(entry.path()));
      }
    }
  }
  return tools;
}

Finding finding_for(const Installation& installation) {
  Finding finding{installation.program, installation.version, {"each pass"}};
  if (installation.headers.empty()) {
    finding.advice = {installation.advice() + " for folds, exact lineage, decisions and faster recording"};
  } else if (plugin_compiler(installation.program).empty()) {
    finding.advice = {"install g++, to build the plugin with"};
  } else {
    finding.records = {"each pass and fold", "exact lineage", "inlining decisions", "remarks"};
  }
  return finding;
}

}  // namespace

std::vector<Finding> examine() {
  std::vector<Finding> findings;
  std::set<std::string> versions{""};
  for (const fs::path& tool : tools_on_path()) {
    const Installation installation(tool);
    if (versions.insert(installation.version).second) findings.push_back(finding_for(installation));
  }
  if (findings.empty()) return {{.advice = {"install clang-19, llvm-19 and llvm-19-dev"}}};
  return findings;
}

}  // namespace irlog::llvm
