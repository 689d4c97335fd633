#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "irlog/attachments.h"

namespace irlog::ghc {

/// The test that a rule or an inlining failed. See `Attempt`.
struct FailedCheck {
  std::uint32_t passed = 0;
  std::string check;
  std::string saw;
};

/// What GHC decided about inlining one call. See `Decision`.
struct Consideration {
  std::string callee;
  Outcome outcome = Outcome::unchanged;
  std::string reason;
  std::string check;  ///< the test that failed
  std::string size;
  std::string threshold;
  std::string detail;
  bool is_call = true;  ///< false for a mention without arguments
};

/// Reads a trace of `-dinline-check`. `threshold` is that of `-funfolding-use-threshold`.
[[nodiscard]] Consideration read_consideration(std::string_view trace, std::uint32_t threshold);

/// For a call whose function has no unfolding: it is `NOINLINE` (`n`), a loop breaker (`l`), or neither.
[[nodiscard]] Consideration without_unfolding(std::string callee, char cause);

/// What the probe says of one rule and one call.
struct RuleCheck {
  bool rules_are_on = true;
  std::string_view activation;  ///< as in `[1]`; empty if the rule is active
  std::string_view verdict;     ///< a line of `-drule-check`
  std::string_view call;
  std::string_view phase;
};

/// Nothing if the rule is about to fire.
[[nodiscard]] std::optional<FailedCheck> read_rule_check(const RuleCheck& said);

}  // namespace irlog::ghc
