#include "sql/database.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "model/names.h"
#include "model/text.h"
#include "sql/module.h"
#include "sql/scan.h"
#include "system/process.h"

namespace irlog::sql {
namespace {

class Database {
 public:
  /// The virtual tables are temporary ones, so that `file` gets none.
  Database(QueryScope& scope, std::vector<std::string> runs, const std::string& file)
      : source_{scope, std::move(runs), {scope.store(), dialect_of}} {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(
        file.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) throw Error(sqlite3_errstr(status));
    sqlite3_create_module(get(), "irlog", &module(), &source_);
    for (const TableInfo& table : tables())
      run(fmt::format("CREATE VIRTUAL TABLE temp.{} USING irlog", table.name));
  }

  [[nodiscard]] sqlite3* get() const { return handle_.get(); }

  void run(const std::string& statement) const {
    if (sqlite3_exec(get(), statement.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
      throw Error(sqlite3_errmsg(get()));
  }

 private:
  Source source_;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

int allow(void* /*data*/, int action, const char* /*a*/, const char* /*b*/, const char* /*schema*/,
          const char* /*view*/) {
  const bool harmless = action != SQLITE_ATTACH && action != SQLITE_DETACH && action != SQLITE_PRAGMA;
  return harmless ? SQLITE_OK : SQLITE_DENY;
}

std::string hint_for(std::string_view message) {
  const bool of_table = message.starts_with("no such table: ");
  if (!of_table && !message.starts_with("no such column: ")) return {};
  std::set<std::string> names;
  for (const TableInfo& table : tables()) {
    if (of_table) names.emplace(table.name);
    for (const ColumnInfo& column : of_table ? std::vector<ColumnInfo>() : columns_of(table))
      names.emplace(column.name);
  }
  return did_you_mean(message.substr(message.find_last_of(" .") + 1), {names.begin(), names.end()},
                      "'irlog query --schema' lists them");
}

/// The message, then the line of `text` with a caret at `place`.
Error error_at(std::string_view text, std::size_t place, const std::string& message) {
  place = std::min(place, text.size());
  const std::size_t begin = place == 0 ? 0 : text.rfind('\n', place - 1) + 1;
  std::string line(lines_of(std::string(text.substr(begin)) + '\n').front().size(), ' ');
  std::ranges::replace_copy(text.substr(begin, line.size()), line.begin(), '\t', ' ');
  const auto column =
      std::ranges::count_if(text.substr(begin, place - begin), [](char c) { return (c & 0xc0) != 0x80; });
  return Error(fmt::format("line {}, column {}: {}\n  {}\n  {:>{}}",
                           std::ranges::count(text.substr(0, place), '\n') + 1, column + 1, message, line,
                           '^', column + 1),
               hint_for(message));
}

Error refusal(sqlite3* database, int status, std::string_view text, std::size_t start) {
  const std::string message =
      status == SQLITE_OK || status == SQLITE_AUTH ? "a query can only read" : sqlite3_errmsg(database);
  if (const int offset = sqlite3_error_offset(database); offset >= 0)
    return error_at(text, start + offset, message);
  if (message == "incomplete input") return error_at(text, text.find_last_not_of(" \t\r\n") + 1, message);
  // Where SQLite gives no place, its message tends to end with the word that is wrong.
  const std::size_t word = message.starts_with("no such")
                               ? text.find(message.substr(message.rfind(' ') + 1), start)
                               : std::string::npos;
  return error_at(text, word != std::string::npos ? word : text.find_first_not_of(" \t\r\n", start), message);
}

void step_through(sqlite3* database, sqlite3_stmt* statement, const Results& results) {
  std::vector<std::string> names(sqlite3_column_count(statement));
  std::vector<Field> fields(names.size());
  for (int i = 0; i < std::ssize(names); ++i) names[i] = sqlite3_column_name(statement, i);
  results.begin(names);
  int status = 0;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    for (int i = 0; i < std::ssize(fields); ++i) {
      const int type = sqlite3_column_type(statement, i);
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, i));
      fields[i] = {type == SQLITE_NULL                              ? Field::Type::null
                   : type == SQLITE_INTEGER || type == SQLITE_FLOAT ? Field::Type::number
                                                                    : Field::Type::text,
                   {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement, i))}};
    }
    results.row(fields);
  }
  if (status != SQLITE_DONE) throw Error(sqlite3_errmsg(database));
}

}  // namespace

void query(QueryScope& scope, std::vector<std::string> runs, const std::string& text,
           const Results& results) {
  const Database database(scope, std::move(runs), ":memory:");
  sqlite3_set_authorizer(database.get(), allow, nullptr);
  for (const char* rest = text.c_str(); *rest != '\0';) {
    const std::size_t start = rest - text.c_str();
    sqlite3_stmt* prepared = nullptr;
    const int status = sqlite3_prepare_v2(database.get(), rest, -1, &prepared, &rest);
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared, sqlite3_finalize);
    if (status != SQLITE_OK || sqlite3_stmt_readonly(prepared) == 0)
      throw refusal(database.get(), status, text, start);
    if (prepared != nullptr) step_through(database.get(), prepared, results);
  }
}

void export_tables(QueryScope& scope, std::vector<std::string> runs, const fs::path& file) {
  if (fs::exists(file)) throw Error(file.string() + " exists", "remove it first, or name another file");
  outlast_signals();
  const ScratchFolder folder(fs::absolute(file).parent_path());
  {
    const Database database(scope, std::move(runs), folder.path() / "export");
    sqlite3_progress_handler(
        database.get(), 10'000, [](void*) { return caught_signal(); }, nullptr);
    database.run("PRAGMA journal_mode = OFF");
    for (const TableInfo& table : tables()) {
      database.run(declaration(table));
      database.run(fmt::format("INSERT INTO main.{0} SELECT * FROM temp.{0}", table.name));
    }
  }
  fs::rename(folder.path() / "export", file);
}

}  // namespace irlog::sql
