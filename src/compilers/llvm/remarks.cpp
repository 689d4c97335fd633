#include "compilers/llvm/remarks.h"

#include <algorithm>
#include <string>

#include "compilers/llvm/demangle.h"

namespace irlog::llvm {

std::string_view ReportedRemark::argument(std::string_view key) const {
  const auto found = std::ranges::find_if(arguments, [&](const auto& entry) { return entry.first == key; });
  return found == arguments.end() ? std::string_view() : found->second;
}

std::optional<Decision> decision_in(const ReportedRemark& remark, Symbols& symbols) {
  const std::string_view callee = remark.argument("Callee");
  if ((remark.pass != "inline" && remark.pass != "always-inline") || callee.empty() ||
      remark.kind == probe::RemarkKind::analysis) {
    return std::nullopt;
  }
  const bool inlined = remark.kind == probe::RemarkKind::passed;
  const bool too_costly = remark.name == "TooCostly";
  std::string_view reason = remark.argument("Reason");
  if (reason.empty() && !inlined) {
    reason = too_costly                                     ? "too costly to inline"
             : remark.name == "IncreaseCostInOtherContexts" ? "it would keep the caller from being inlined"
                                                            : remark.name;
  }
  Decision decision{.outcome = inlined ? Outcome::inlined : Outcome::prevented,
                    .callee = symbols.intern(demangled(callee)),
                    .reason = symbols.intern(reason),
                    .detail = symbols.intern(remark.message)};
  if (const std::string cost(remark.argument("Cost")); !cost.empty()) {
    // LLVM stops counting at the threshold.
    decision.benefit = symbols.intern("cost " + cost + (too_costly ? " or more" : ""));
    decision.threshold = symbols.intern("threshold " + std::string(remark.argument("Threshold")));
    if (reason.empty()) decision.reason = symbols.intern("the cost is below the threshold");
  }
  return decision;
}

}  // namespace irlog::llvm
