// Puts GHC's checks into words. The logic is that of `tryUnfolding` and `ruleAppCheck_help`.

#include "compilers/ghc/checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/text.h"

namespace irlog::ghc {
namespace {

/// What follows the label, up to one of `ends`.
std::string_view after(std::string_view text, std::string_view label, std::string_view ends = " ") {
  const std::size_t at = text.find(label);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + label.size());
  return text.substr(0, text.find_first_of(ends));
}

void refuse(Consideration& call, Outcome outcome, std::string reason, std::string check) {
  call.outcome = outcome;
  call.reason = std::move(reason);
  call.check = std::move(check);
}

void explain_refusal(Consideration& call, std::string_view text) {
  const std::string_view arguments = after(text, "arg infos [", "]");
  const auto given =
      arguments.empty() ? 0 : static_cast<std::uint32_t>(std::ranges::count(arguments, ',') + 1);
  const std::uint32_t arity = parse_count(after(text, "ALWAYS_IF(arity=", ",")).value_or(0);
  call.is_call = given > 0;
  if (given < arity && !(given > 0 && contains(text, "unsat_ok=True"))) {
    refuse(call, Outcome::unchanged, fmt::format("it has {} of its {}", given, counted(arity, "argument")),
           "enough_arguments");
  } else if (contains(text, "IF_ARGS") && contains(text, "is work-free: False")) {
    refuse(call, Outcome::unchanged, "it would duplicate work", "work_free");
  } else if (contains(text, "some_benefit False")) {
    refuse(call, Outcome::unchanged, "neither its arguments nor its context promise a benefit",
           "some_benefit");
  } else {
    refuse(call, Outcome::unchanged, "too large", "discounted_size <= threshold");
  }
}

}  // namespace

Consideration read_consideration(std::string_view trace, std::uint32_t threshold) {
  const std::string text = squeezed(trace);
  Consideration call{.callee = std::string(after(text, ": "))};
  if (text.starts_with("Inactive")) {
    refuse(call, Outcome::prevented, "a NOINLINE or INLINE pragma keeps it inactive", "unfolding_is_active");
    return call;
  }
  if (text.ends_with(" UnfNever")) {
    refuse(call, Outcome::prevented, "it is too large ever to inline, or never returns", "may_unfold");
    return call;
  }
  call.detail = after(text, call.callee + ' ', "\n");
  if (const std::string_view size = after(text, "discounted size = "); !size.empty()) {
    call.size = fmt::format("discounted size {}", size);
    call.threshold = fmt::format("threshold {}", threshold);
  }
  if (text.ends_with("YES")) {
    call.outcome = Outcome::inlined;
    call.reason = call.size.empty() ? "tiny, or meant to be inlined" : "small enough";
  } else {
    explain_refusal(call, text);
  }
  return call;
}

Consideration without_unfolding(std::string callee, char cause) {
  Consideration call{.callee = std::move(callee)};
  refuse(call, Outcome::prevented,
         cause == 'n'   ? "it is NOINLINE"
         : cause == 'l' ? "it is recursive, and the loop breaker"
                        : "it has no unfolding",
         "has_unfolding");
  return call;
}

std::optional<FailedCheck> read_rule_check(const RuleCheck& said) {
  const std::size_t mark = said.verdict.rfind("\": ");
  const std::string_view verdict = said.verdict.substr(mark == std::string_view::npos ? 0 : mark + 3);
  const bool matches = verdict.starts_with("matches");
  const auto failed = [&](std::uint32_t passed, const char* check, std::string_view cause) {
    return FailedCheck{passed, check, fmt::format("{} in phase {}: {}", said.call, said.phase, cause)};
  };
  // A rule that would match, were it only active, has come nearest.
  const std::uint32_t if_off = matches ? 5 : 0;
  if (!said.rules_are_on) return failed(if_off, "rules_enabled", "they need -O or -fenable-rewrite-rules");
  if (!said.activation.empty()) {
    return failed(if_off, "rule_is_active",
                  fmt::format("{}its phase is {}", matches ? "it matches, but " : "", said.activation));
  }
  if (matches) return std::nullopt;
  if (verdict.starts_with("too few")) return failed(1, "enough_arguments", verdict);
  if (verdict.starts_with("all arguments")) return failed(4, "arguments_match_together", verdict);
  return failed(verdict.starts_with("arguments") ? 3 : 2, "arguments_match", verdict);
}

}  // namespace irlog::ghc
