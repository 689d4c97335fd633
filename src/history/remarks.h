#pragma once

#include <string_view>
#include <vector>

#include "irlog/function.h"
#include "irlog/revision.h"
#include "model/remark.h"

namespace irlog {

/// A remark, with when it was made.
struct MadeRemark : Remark {
  CommitIndex commit = 0;        ///< the last before it
  std::uint32_t occurrence = 0;  ///< in `Attachments::passes`
  std::string_view during;       ///< the pass, as the history names it

  /// Its position; the line is 0 if it has none.
  [[nodiscard]] SourceRange place() const { return SourceRange::parse(position).value_or(SourceRange()); }
};

/// Whether a question about `name` is one for the remarks of a pass, and not for a rule.
[[nodiscard]] bool asks_for_remarks(const Run& run, std::string_view name);

/// Whether the unit has all the remarks of this pass.
[[nodiscard]] bool has_remarks_of(const Run& run, const Unit& unit, std::string_view pass);

/// In the order made. `pass` is as the compiler's options or its history spell it.
[[nodiscard]] std::vector<MadeRemark> remarks_of(const Function& function, std::string_view pass);

}  // namespace irlog
