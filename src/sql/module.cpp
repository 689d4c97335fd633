#include "sql/module.h"

#include <algorithm>
#include <sstream>

#include "sql/scan.h"

namespace irlog::sql {
namespace {

struct VirtualTable : sqlite3_vtab {
  Source& source;
  const TableInfo& info;
};

struct Cursor : sqlite3_vtab_cursor {
  Scan scan;
};

Scan& scan_of(sqlite3_vtab_cursor* cursor) { return static_cast<Cursor*>(cursor)->scan; }

/// No exception may pass through SQLite.
int guarded(sqlite3_vtab* table, const auto& work) noexcept {
  try {
    work();
    return SQLITE_OK;
  } catch (const std::exception& error) {
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("%s", error.what());
    return SQLITE_ERROR;
  }
}

int connect(sqlite3* database, void* source, int /*count*/, const char* const* words, sqlite3_vtab** made,
            char** /*error*/) {
  const auto info = std::ranges::find(tables(), words[2], &TableInfo::name);
  if (info == tables().end()) return SQLITE_ERROR;
  const int status = sqlite3_declare_vtab(database, declaration(*info).c_str());
  if (status == SQLITE_OK) *made = new VirtualTable{{}, *static_cast<Source*>(source), *info};
  return status;
}

/// A module whose two are the same function would be a table in itself.
int create(sqlite3* database, void* source, int count, const char* const* words, sqlite3_vtab** made,
           char** error) {
  return connect(database, source, count, words, made, error);
}

int disconnect(sqlite3_vtab* table) {
  delete static_cast<VirtualTable*>(table);
  return SQLITE_OK;
}

/// Whether the query's order is only a GROUP BY, which a scan can do faster than SQLite's sorter.
bool only_groups(sqlite3_index_info* plan) {
  return plan->nOrderBy > 0 && sqlite3_vtab_distinct(plan) == 1 &&
         std::all_of(plan->aOrderBy, plan->aOrderBy + plan->nOrderBy,
                     [](const auto& term) { return term.iColumn >= 0; });
}

/// The plan is the columns used, how many of the rest are compared with the arguments, and those grouped by.
int plan_scan(sqlite3_vtab* table, sqlite3_index_info* plan) {
  const TableInfo& info = static_cast<VirtualTable*>(table)->info;
  const std::vector<ColumnInfo> columns = columns_of(info);
  std::string listed;
  int arguments = 0;
  double rows = info.of_function != nullptr ? 1e7 : 1e4;
  for (int i = 0; i < plan->nConstraint; ++i) {
    const auto& constraint = plan->aConstraint[i];
    if (constraint.usable == 0 || constraint.op != SQLITE_INDEX_CONSTRAINT_EQ || constraint.iColumn < 0 ||
        sqlite3_stricmp(sqlite3_vtab_collation(plan, i), "BINARY") != 0) {
      continue;
    }
    plan->aConstraintUsage[i].argvIndex = ++arguments;
    listed += ' ' + std::to_string(constraint.iColumn);
    rows /= columns[constraint.iColumn].name == "run"    ? 2
            : columns[constraint.iColumn].name == "func" ? 1000
                                                         : 20;
  }
  if (only_groups(plan)) {
    plan->orderByConsumed = 1;
    for (int i = 0; i < plan->nOrderBy; ++i) listed += ' ' + std::to_string(plan->aOrderBy[i].iColumn);
  }
  plan->estimatedCost = rows + 1;
  plan->estimatedRows = static_cast<sqlite3_int64>(rows) + 1;
  plan->idxStr = sqlite3_mprintf("%llu%s", plan->colUsed & ((1ULL << columns.size()) - 1), listed.c_str());
  plan->needToFreeIdxStr = 1;
  return SQLITE_OK;
}

int open(sqlite3_vtab* table, sqlite3_vtab_cursor** made) {
  const auto* ours = static_cast<VirtualTable*>(table);
  return guarded(table, [&] { *made = new Cursor{{}, Scan(ours->source, ours->info)}; });
}

int close(sqlite3_vtab_cursor* cursor) {
  delete static_cast<Cursor*>(cursor);
  return SQLITE_OK;
}

int filter(sqlite3_vtab_cursor* cursor, int /*number*/, const char* plan, int count,
           sqlite3_value** arguments) {
  return guarded(cursor->pVtab, [&] {
    std::istringstream in(plan);
    ScanRequest request;
    in >> request.used;
    for (sqlite3_value* argument : std::span(arguments, count)) {
      Equality& equality = request.equalities.emplace_back(Equality{.number = sqlite3_value_int64(argument)});
      in >> equality.column;
      request.used |= std::uint64_t{1} << equality.column;
      const unsigned char* text = sqlite3_value_text(argument);
      equality.text.assign(text, text + sqlite3_value_bytes(argument));
    }
    for (std::size_t column = 0; in >> column;) request.grouped_by.push_back(column);
    scan_of(cursor).start(request);
  });
}

int next(sqlite3_vtab_cursor* cursor) {
  return guarded(cursor->pVtab, [&] { scan_of(cursor).next(); });
}

int column(sqlite3_vtab_cursor* cursor, sqlite3_context* result, int place) {
  const Scan& scan = scan_of(cursor);
  const auto [rows, row] = scan.row();
  const Cell cell = rows.at(row, place);
  if (cell == null) return SQLITE_OK;
  if (scan.columns()[place].numeric) {
    sqlite3_result_int64(result, cell);
  } else {
    const std::string_view text = rows.text(cell);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how SQLite defines SQLITE_TRANSIENT
    sqlite3_result_text64(result, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
  return SQLITE_OK;
}

/// SQLite merges the scans of an OR by this, so it is the same in each that finds the row.
int row_id(sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
  const auto [rows, row] = scan_of(cursor).row();
  *id = static_cast<sqlite3_int64>(rows.identity(row));
  return SQLITE_OK;
}

}  // namespace

const sqlite3_module& module() {
  static const sqlite3_module methods{
      .iVersion = 1,
      .xCreate = create,
      .xConnect = connect,
      .xBestIndex = plan_scan,
      .xDisconnect = disconnect,
      .xDestroy = disconnect,
      .xOpen = open,
      .xClose = close,
      .xFilter = filter,
      .xNext = next,
      .xEof = [](sqlite3_vtab_cursor* cursor) { return scan_of(cursor).done() ? 1 : 0; },
      .xColumn = column,
      .xRowid = row_id};
  return methods;
}

}  // namespace irlog::sql
