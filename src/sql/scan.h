#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "sql/tables.h"

namespace irlog::sql {

/// What all the tables of one query read from.
struct Source {
  QueryScope& scope;
  std::vector<std::string> runs;
  Readers readers;
};

/// `column = value`
struct Equality {
  std::size_t column = 0;
  std::string text;
  Cell number = 0;
};

struct ScanRequest {
  std::uint64_t used = 0;  ///< a bit for each column
  std::vector<Equality> equalities;
  std::vector<std::size_t> grouped_by;  ///< rows that agree in these columns must come together
};

/// Goes through the rows of a table that may satisfy a request. It reads only the runs and functions
/// that are asked for. If it is asked about the same ones again, as the inner table of a join is, it
/// keeps their rows and makes an index.
class Scan {
 public:
  Scan(Source& source, const TableInfo& table)
      : source_(source), table_(table), columns_(columns_of(table)) {}

  void start(const ScanRequest& request);
  void next();
  [[nodiscard]] bool done() const { return at_ == current_->size(); }

  /// Those that hold the current row, and its place in them.
  [[nodiscard]] std::pair<const Rows&, std::size_t> row() const {
    const Place& place = (*current_)[at_];
    return {rows_[place.rows], place.row};
  }
  [[nodiscard]] const std::vector<ColumnInfo>& columns() const { return columns_; }

 private:
  struct Place {
    std::uint32_t rows;
    std::uint32_t row;
  };

  [[nodiscard]] std::optional<std::string> wanted(const ScanRequest& request, std::string_view column) const;
  void choose_targets(const ScanRequest& request);
  void read(std::uint64_t most_commits);
  void read_functions(const Target& target);
  void index(const std::vector<std::size_t>& columns);
  void refill();

  Source& source_;
  const TableInfo& table_;
  std::vector<ColumnInfo> columns_;
  std::uint64_t used_ = 0;
  std::string author_;
  std::deque<Target> unread_;
  std::deque<Rows> rows_;
  std::vector<Place> places_;
  std::optional<std::string> subject_;  // the run, function and columns last asked about
  std::optional<std::unordered_map<std::uint64_t, std::vector<Place>>> index_;
  const std::vector<Place>* current_ = &places_;
  std::size_t at_ = 0;
};

}  // namespace irlog::sql
