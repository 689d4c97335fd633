#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace irlog {

/// The XXH3-128 of an object's content.
struct Id {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  [[nodiscard]] static Id of(std::string_view bytes);

  /// 32 digits, those of `high` first.
  [[nodiscard]] std::string hex() const;
  /// The first 10 digits, which text output shows.
  [[nodiscard]] std::string abbreviated() const;
  /// The first 32 bits, by which indexes are sorted.
  [[nodiscard]] std::uint32_t leading() const { return static_cast<std::uint32_t>(high >> 32); }

  /// Each half adds on its own, so a sum can be updated in any order.
  Id& operator+=(const Id& other) {
    low += other.low;
    high += other.high;
    return *this;
  }
  Id& operator-=(const Id& other) {
    low -= other.low;
    high -= other.high;
    return *this;
  }

  bool operator==(const Id&) const = default;
  std::strong_ordering operator<=>(const Id& other) const {
    return high != other.high ? high <=> other.high : low <=> other.low;
  }

  struct Hash {
    std::size_t operator()(const Id& id) const { return id.low; }
  };
};

/// The ids that begin with some digits: all from `first` to `last`, both included.
struct IdPrefix {
  Id first;
  Id last;

  /// Whether `text` is 4 to 32 hexadecimal digits.
  [[nodiscard]] static bool spelled_by(std::string_view text);
  /// Requires `spelled_by(digits)`.
  [[nodiscard]] static IdPrefix parse(std::string_view digits);

  [[nodiscard]] bool matches(const Id& id) const { return first <= id && id <= last; }
};

}  // namespace irlog
