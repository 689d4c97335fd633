#pragma once

#include <string>
#include <vector>

namespace irlog::git {

/// For each name, one that is safe as a file's name and as one part of a ref's, on any system.
///
/// No two are the same, even where letter case does not count. A name that is safe already keeps
/// its spelling before others get it, and after that the earlier one wins; the rest get `-2` and so on.
[[nodiscard]] std::vector<std::string> ref_names(const std::vector<std::string>& names);

}  // namespace irlog::git
