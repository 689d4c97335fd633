#pragma once

#include <sqlite3.h>

namespace irlog::sql {

/// SQLite's virtual-table interface over `Scan`. Its client data is a `Source`, and each table is
/// created under the name of a `TableInfo`.
[[nodiscard]] const sqlite3_module& module();

}  // namespace irlog::sql
