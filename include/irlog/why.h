#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/function.h"
#include "irlog/pattern.h"

namespace irlog {

enum class Verdict : std::uint8_t { fired, pre_empted, failed, never_tried };
[[nodiscard]] std::string_view to_string(Verdict verdict);

/// A rule of one rulebook, or a pattern that is in none.
struct Question {
  RuleId rule = RuleId::none;
  std::vector<RulePattern> patterns;

  [[nodiscard]] static Question about_rule(RuleId rule, const Rulebook& rulebook, const Dialect& dialect);
  [[nodiscard]] static Question about_pattern(std::string_view text, const Rulebook& rulebook,
                                              const Dialect& dialect);
};

/// What became of a rule on one value.
struct Answer {
  ValueId value = ValueId::none;
  Verdict verdict = Verdict::never_tried;
  Evidence evidence = Evidence::inferred;
  /// The answer is about the tree after this commit. A rule that fired made the next.
  CommitIndex commit = 0;
  std::string_view pass;
  std::string check;  ///< the test that failed
  std::string saw;    ///< what was there instead
  /// The firing; or the commit that pre-empted the rule, which is always inferred; or the one that
  /// took the value first.
  CommitIndex by = no_commit;
  CommitIndex then_by = no_commit;       ///< a later rule that took the value straight after this one failed
  std::uint32_t passed = 0;              ///< how many checks succeeded first
  std::uint32_t likeness = 0;            ///< how much of the pattern was there, beyond the failed check too
  bool shape_matched = false;            ///< only what the compiler alone can evaluate is left
  std::vector<const Attempt*> attempts;  ///< all that were recorded, in order
};

struct Answers {
  /// One for each value: firings, then the nearest misses first.
  std::vector<Answer> values;
  /// Values that had the op so briefly that the history does not show whether the rule was tried.
  std::vector<ValueId> undetermined;
};

/// Why the rule did or did not apply to each value that had its op. Where the run watched the rule
/// the answers are the compiler's own; otherwise they are inferred from the history.
[[nodiscard]] Answers why(const Function& function, const Question& question);

/// Whether `a` should be read before `b`.
[[nodiscard]] bool nearer(const Answer& a, const Answer& b);

/// The values that a rule's pattern matched when it made `commit`, each with the name that the
/// pattern gives it, if any. The value that it fired on is first. Empty for other authors.
[[nodiscard]] std::vector<std::pair<ValueId, std::string>> matched_values(const Function& function,
                                                                          CommitIndex commit,
                                                                          const Question& question);

}  // namespace irlog
