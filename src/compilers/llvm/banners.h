#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace irlog::llvm {

/// Each banner has this in it, and ends in three stars.
inline constexpr std::string_view banner_mark = "*** IR ";

/// The line with which LLVM announces a dump, or says why there is none.
struct Banner {
  enum class Kind : std::uint8_t {
    start,
    before,
    after,
    unchanged,    ///< `omitted because no change`
    invalidated,  ///< the pass deleted its loop or call cycle, and no IR follows
    deleted,      ///< the pass deleted the function
    ignored,      ///< a pass manager, or a pass that was filtered out
    next_diff,    ///< within a diff of the module, the next function's
  };
  /// What the pass ran on.
  enum class Unit : std::uint8_t { unnamed, module, cycle, function, loop };

  Kind kind = Kind::ignored;
  Unit unit = Unit::unnamed;
  std::string pass;
  std::string function;    ///< for a cycle, several with `, ` between; may be empty for a loop
  bool commented = false;  ///< it begins with `;` or `#`, which those of `-print-changed` never do
};

/// Nothing unless the whole line is one banner.
[[nodiscard]] std::optional<Banner> parse_banner(std::string_view line);

}  // namespace irlog::llvm
