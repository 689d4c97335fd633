#pragma once

// Runs, functions, passes, rule counts and faults.

#include <span>
#include <string>
#include <vector>

#include "irlog/function.h"
#include "render/output.h"
#include "reports/rule_counts.h"
#include "store/fsck.h"

namespace irlog {

void print_runs(Output& out, std::span<const RunInfo> runs);

/// `Recorded run-1: 4 functions, 212 commits, 31 KB (go1.19.8 linux/amd64)`
[[nodiscard]] std::string describe_recording(std::string_view verb, const RunInfo& run, std::uint64_t bytes);

/// Unless `all`, the text folds passes that changed nothing.
void print_passes(Output& out, const Function& function, bool all);

void print_rule_counts(Output& out, std::span<const RuleCount> counts);
void print_pre_emptions(Output& out, std::span<const PreEmptionCount> counts);
void print_fsck(Output& out, const FsckReport& report);

}  // namespace irlog
