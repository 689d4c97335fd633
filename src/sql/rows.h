#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "irlog/symbols.h"

namespace irlog::sql {

/// A number, or a symbol of its `Rows`, as its column says.
using Cell = std::int64_t;
inline constexpr Cell null = INT64_MIN;

/// Some rows of a table, with only the columns that a query uses.
class Rows {
 public:
  /// `used` has a bit for each column.
  explicit Rows(std::uint64_t used) : used_(used), width_(std::popcount(used)) {}

  /// One argument for each column: a number, a text, or a function that gives one and is called only if
  /// the column is used. An empty text or optional is NULL.
  void add(const auto&... cells) {
    std::size_t column = 0;
    (((used_ >> column++ & 1) != 0 ? put(cells) : void()), ...);
    identities_.push_back(next_identity_++);
  }
  /// The next rows are about this run or function.
  void begin(std::string_view run, std::string_view function) {
    next_identity_ = Id::of(run).low ^ Id::of(function).high;
  }
  /// In place of rows that are left out, so that the others keep their identities.
  void skip(std::size_t count) { next_identity_ += count; }

  [[nodiscard]] std::size_t size() const { return identities_.size(); }
  [[nodiscard]] std::uint64_t identity(std::size_t row) const { return identities_[row]; }
  [[nodiscard]] Cell at(std::size_t row, std::size_t column) const {
    const std::uint64_t bit = std::uint64_t{1} << column;
    return (used_ & bit) == 0 ? null : cells_[row * width_ + std::popcount(used_ & (bit - 1))];
  }
  [[nodiscard]] std::string_view text(Cell cell) const { return texts_.text(static_cast<Symbol>(cell)); }
  /// The same in every `Rows`, as a cell is not.
  [[nodiscard]] const Id& id(Cell cell) const { return texts_.id(static_cast<Symbol>(cell)); }

 private:
  template <typename Value>
  void put(const Value& value) {
    if constexpr (std::is_invocable_v<Value>) {
      put(value());
    } else if constexpr (std::is_integral_v<Value>) {
      cells_.push_back(static_cast<Cell>(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      cells_.push_back(std::string_view(value).empty() ? null : number(texts_.intern(value)));
    } else {
      value ? put(*value) : cells_.push_back(null);
    }
  }

  std::uint64_t used_;
  std::size_t width_;
  std::uint64_t next_identity_ = 0;
  std::vector<std::uint64_t> identities_;
  std::vector<Cell> cells_;
  Symbols texts_;
};

}  // namespace irlog::sql
