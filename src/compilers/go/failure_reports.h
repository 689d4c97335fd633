#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace irlog::go {

/// Rewrites one rule's matcher so that, when the rule is watched, it reports the check that fails.
///
/// `if A || !(B && C) { break }` becomes one `if` for each of A, B and C. Each is still evaluated
/// at most once and in the same order, which matters since conditions such as `clobber` edit the IR.
class FailureReports {
 public:
  /// `subject` is the matcher's parameter, `v` or `b`.
  FailureReports(std::string_view subject, std::uint32_t rule, bool has_condition,
                 std::string_view architecture)
      : subject_(subject), rule_(rule), has_condition_(has_condition), architecture_(architecture) {}

  /// Looks at the matcher's next lines. Returns how many it has replaced by appending to `out`.
  std::size_t visit(std::span<const std::string_view> lines, std::string& out);

 private:
  /// An argument of the probe's `irlogFailed`, and its line in the spec.
  struct Thing {
    std::string description;
    std::string expression;
  };

  [[nodiscard]] std::string report(std::string_view check, std::vector<Thing> things, std::string_view sees);
  [[nodiscard]] std::string shape_report(std::string_view mismatch);
  [[nodiscard]] std::string conjunct_check(std::string_view conjunct, std::string_view leave);

  std::string_view subject_;
  std::uint32_t rule_;
  bool has_condition_;
  std::string_view architecture_;
  std::uint32_t passed_ = 0;
  std::vector<std::string_view> variables_;
  std::vector<std::string> swaps_;
};

}  // namespace irlog::go
