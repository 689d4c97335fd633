#pragma once

#include <string>
#include <string_view>

#include "irlog/attachments.h"

namespace irlog {

/// The `Rule::set` of a rule that stands for a whole pass, whose attempts are its remarks.
inline constexpr std::string_view remarks_set = "remarks";

/// What a pass said, in the compiler's words, about something that it did or could not do.
struct Remark {
  RuleId pass = RuleId::none;
  ValueId value = ValueId::none;  ///< or its block, such as a loop's header; else the function's own
  std::string_view kind;          ///< `passed`, `missed` or `analysis`
  std::string_view name;
  std::string_view message;
  std::string position;  ///< `FILE:LINE:COLUMN`, with the file's name in the store, or empty
};

/// How a remark is attached to a history.
[[nodiscard]] inline Attempt attempt_of(const Remark& remark, Symbols& symbols) {
  return {.value = remark.value,
          .rule = remark.pass,
          .check = symbols.intern(remark.name),
          .saw = symbols.intern(remark.message),
          .bindings = symbols.intern(remark.position),
          .order = symbols.intern(remark.kind)};
}

[[nodiscard]] inline Remark remark_in(const Attempt& attempt, const Attachments& texts) {
  return {attempt.rule,
          attempt.value,
          texts.text(attempt.order),
          texts.text(attempt.check),
          texts.text(attempt.saw),
          std::string(texts.text(attempt.bindings))};
}

}  // namespace irlog
