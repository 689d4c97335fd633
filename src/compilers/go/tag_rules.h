#pragma once

#include <span>
#include <string>
#include <string_view>

#include "irlog/rules.h"

namespace irlog::go {

/// One file that rulegen generated, and the rules that it was generated from.
struct Matchers {
  std::string file;
  std::string_view text;
  std::string_view architecture;  ///< as op names have it: `AMD64`
  std::span<const Rule> rules;
  std::uint32_t first_rule = 0;  ///< the `RuleId` of the first
};

/// The file with each rule reporting that it fired and, with `report_failures`, each check that
/// fails. Throws unless its matchers and its rules correspond one to one.
[[nodiscard]] std::string tag_rules(const Matchers& matchers, bool report_failures);

}  // namespace irlog::go
