#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "history/scope.h"
#include "system/files.h"

namespace irlog::sql {

/// One value of a result. Its text lasts until the next row.
struct Field {
  enum class Type : std::uint8_t { null, number, text };

  Type type = Type::null;
  std::string_view text;
};

struct Results {
  std::function<void(std::span<const std::string>)> begin;  ///< a statement, with its columns' names
  std::function<void(std::span<const Field>)> row;
};

/// Runs each statement of `text` over these runs. It throws, pointing at the place, at one that is wrong,
/// or that would write or attach anything.
void query(QueryScope& scope, std::vector<std::string> runs, const std::string& text, const Results& results);

/// Writes every table into a new, plain database. Throws if `file` exists.
void export_tables(QueryScope& scope, std::vector<std::string> runs, const fs::path& file);

}  // namespace irlog::sql
