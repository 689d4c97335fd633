#pragma once

// The JSON Lines that docs/trace-format.md specifies.

#include <functional>
#include <span>
#include <string_view>

#include "ingest/format.h"

namespace irlog::trace_format {

/// Whether a file has a trace's header among its first lines.
[[nodiscard]] bool recognises(std::string_view name, std::string_view start);
[[nodiscard]] std::unique_ptr<Importer> open(Imported& result, DialectOf dialect_of);

/// Gives `line` each line of a trace from which `open` reads back the same functions, with the same
/// ids and attachments. With `only` empty it has the whole run.
void write(const Run& run, std::span<const FunctionInfo* const> only,
           const std::function<void(std::string_view)>& line);

}  // namespace irlog::trace_format
