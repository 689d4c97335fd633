#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "compilers/llvm/probe/records.h"
#include "irlog/attachments.h"

namespace irlog::llvm {

/// The pass whose remarks every recording has.
inline constexpr std::string_view vectoriser = "loop-vectorize";
/// A unit has a fact on each of these passes that ran.
inline constexpr std::string_view vectoriser_class = "LoopVectorizePass";
inline constexpr std::string_view inliner_class = "InlinerPass";

/// An optimisation remark, as LLVM made it.
struct ReportedRemark {
  probe::RemarkKind kind = probe::RemarkKind::missed;
  std::string_view pass;
  std::string_view name;
  std::string_view message;
  std::vector<std::pair<std::string_view, std::string_view>> arguments = {};

  /// The value of the first argument with this key, or nothing.
  [[nodiscard]] std::string_view argument(std::string_view key) const;
};

/// Nothing unless the remark says that a call was or was not inlined. It has no site or commit yet.
[[nodiscard]] std::optional<Decision> decision_in(const ReportedRemark& remark, Symbols& symbols);

}  // namespace irlog::llvm
