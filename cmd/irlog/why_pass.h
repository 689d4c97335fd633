#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "query.h"

namespace irlog {

/// `why PASS [VALUE]`: the remarks of a pass. `about` is a value, `FILE:LINE`, or empty.
int why_pass(Query& query, const std::string& pass, const std::string& about,
             std::optional<std::uint32_t> limit);

}  // namespace irlog
