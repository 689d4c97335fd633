#pragma once

#include <span>
#include <string>
#include <string_view>

#include "history/readers.h"
#include "sql/rows.h"

namespace irlog::sql {

/// What a table's rows are made for.
struct Wanted {
  std::string_view run;
  std::string_view author;  ///< others' rows may be left out; empty for all
};

/// One of the two ways of making rows is null.
struct TableInfo {
  std::string_view name;
  std::string_view about;
  std::string_view columns;  ///< separated by spaces; `#` ends the name of one that has numbers
  void (*of_run)(Readers&, const Target&, Rows&);
  void (*of_function)(const Function&, const Wanted&, Rows&);
};

[[nodiscard]] std::span<const TableInfo> tables();

struct ColumnInfo {
  std::string_view name;
  bool numeric;
};
[[nodiscard]] std::vector<ColumnInfo> columns_of(const TableInfo& table);

/// `CREATE TABLE ...`
[[nodiscard]] std::string declaration(const TableInfo& table);

}  // namespace irlog::sql
