#include "compilers/go/switches.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/text.h"

namespace irlog::go {

std::string rule_switch(RuleId rule, std::string_view function, std::uint32_t after, std::uint32_t value) {
  return fmt::format("rule\t{}\t{}\t{}\t{}", number(rule), function, after, value);
}

std::string pass_switch(std::string_view pass, std::string_view function) {
  return fmt::format("pass\t{}\t{}", pass, function);
}

int compile_switched(const Trial& trial, const Invocation& compiler) {
  const ScratchFolder folder(trial.folder());
  const auto compile = [&](std::span<const std::string> off) {
    Invocation probe = compiler;
    probe.environment["IRLOG_PROBE_SWITCHES"] = folder.path() / "switches";
    write_file(folder.path() / "switches", fmt::to_string(fmt::join(off, "\n")));
    return capture(probe);
  };
  Switches off = trial.switches();
  const Switches mandatory = trial.lines("mandatory");
  std::erase_if(off, [&](const std::string& each) { return std::ranges::count(mandatory, each) > 0; });
  // It compiles with the first `low`.
  for (std::size_t low = 0;;) {
    const Captured result = compile(off);
    if (result.status == 0 || low == off.size() || caught_signal() != 0) {
      fmt::print(stderr, "{}{}", result.output, result.errors);
      return result.status;
    }
    for (std::size_t high = off.size(); high - low > 1;) {
      const std::size_t middle = (low + high) / 2;
      (compile(std::span(off).first(middle)).status == 0 ? low : high) = middle;
    }
    // It may only be the last of several rules that can do one job.
    if (low == 0 || compile(std::span(off).subspan(low, 1)).status != 0)
      trial.add_line("mandatory", off[low]);
    off.erase(off.begin() + static_cast<std::ptrdiff_t>(low));
  }
}

}  // namespace irlog::go
