#pragma once

#include "render/output.h"
#include "sql/database.h"

namespace irlog {

/// The results of SQL statements: aligned columns, or a line of JSON for each row.
class ResultTable {
 public:
  explicit ResultTable(Output& out) : out_(out) {}

  void begin(std::span<const std::string> names);
  void add(std::span<const sql::Field> fields);
  void end();

 private:
  Output& out_;
  std::vector<std::string> names_;
  Columns rows_;
  std::size_t waiting_ = 0;
};

}  // namespace irlog
