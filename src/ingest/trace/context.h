#pragma once

#include <memory>

#include "ingest/trace/line.h"
#include "ingest/trace/rule_table.h"
#include "irlog/symbols.h"

namespace irlog::trace_format {

/// What the readers of one module's functions share.
struct Context {
  Line& line;
  RuleTable& rules;
  std::shared_ptr<Symbols> symbols = std::make_shared<Symbols>();

  [[nodiscard]] Symbol symbol(const Field& field) const { return symbols->intern(field.text()); }
};

}  // namespace irlog::trace_format
