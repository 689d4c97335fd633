#pragma once

// What `bisect` can switch off in the probe. probe/irlog_switch.go reads these spellings.

#include "compilers/search.h"
#include "system/process.h"

namespace irlog::go {

/// With a function, only there. With a value's number too, only on that value and once the rule has fired
/// `after` times.
[[nodiscard]] std::string rule_switch(RuleId rule, std::string_view function = {}, std::uint32_t after = 0,
                                      std::uint32_t value = 0);
[[nodiscard]] std::string pass_switch(std::string_view pass, std::string_view function = {});

/// Runs the probe with the trial's switches, apart from those with which it cannot compile the package.
/// It finds those by compiling again, which is far quicker than a build, and notes them for later trials.
int compile_switched(const Trial& trial, const Invocation& compiler);

}  // namespace irlog::go
