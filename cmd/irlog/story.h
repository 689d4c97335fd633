#pragma once

#include "query.h"

namespace irlog {

/// `irlog why FILE:LINE`, for a source line. `typed` is how the user spelled it.
int tell_story(Query& query, SourceRange lines, const std::string& typed);

}  // namespace irlog
