#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/function.h"
#include "irlog/revision.h"

namespace irlog {

/// Which calls to show. What is empty lets all through.
struct InliningFilter {
  std::string callee;  ///< a name or a pattern, as for a function
  std::vector<Outcome> outcomes;
  std::optional<std::uint32_t> round;
  /// The call is there, or in a call there that was inlined. The file is named as in the store.
  std::optional<SourceRange> lines;
};

/// A call or a definition in a function's tree of decisions.
struct InliningEntry {
  const Decision* decision = nullptr;  ///< its `depth` is that in the tree
  std::uint32_t calls_above = 0;       ///< the depth without the definitions
  bool selected = true;                ///< false for a definition, and for a call that only leads to others
};

/// The function's decisions by round, each followed by those made within it: the calls that pass the
/// filter, and what they were made within.
[[nodiscard]] std::vector<InliningEntry> inlining_tree(const Function& function,
                                                       const InliningFilter& filter = {});

/// The call in the function's own code, then each call that led from there to the site.
[[nodiscard]] std::vector<Position> call_stack(const Function& function, SiteId site);

[[nodiscard]] std::string_view to_string(Outcome outcome);

}  // namespace irlog
