#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compilers/llvm/report_tables.h"
#include "irlog/rules.h"

namespace irlog::llvm {

/// All that the plugin reported of one module.
struct FollowedModule {
  std::string source;  ///< as the compiler has it
  std::string name;
  std::string target;
  std::vector<Recording> recordings;
  std::vector<bool> finished;  ///< one for each recording
  /// Each fold that ran, and each pass that has remarks.
  Table<RuleId, Rule> rules;
  std::vector<RuleId> watched;
  std::set<std::string_view> heard;          ///< which of the inliner and the vectoriser ran
  std::map<std::string, std::string> files;  ///< the path of each source file, by its name
  std::string stop;                          ///< where the compiler stopped, if within a pass
};

/// Reads one of the plugin's files. `watched` are the passes whose remarks the user asked for.
/// The name is empty if the compiler stopped before it had a module.
[[nodiscard]] FollowedModule read_reports(std::string_view file, const Surroundings& surroundings,
                                          const std::vector<std::string>& watched);

}  // namespace irlog::llvm
