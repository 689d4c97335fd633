#pragma once

#include "ingest/trace/context.h"
#include "irlog/snapshot.h"

namespace irlog::trace_format {

/// What a `snapshot` event shows. `func` is the function of one that has `nodes`.
[[nodiscard]] ModuleSnapshot read_snapshot(Context& context, const Field& event, std::string_view func,
                                           bool first);

}  // namespace irlog::trace_format
