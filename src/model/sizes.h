#pragma once

#include <algorithm>

#include "irlog/dialect.h"

namespace irlog {

/// The count of this name, which is added if it is new.
inline std::uint64_t& count_in(Size& size, const std::string& name) {
  const auto entry = std::ranges::find(size, name, &Size::value_type::first);
  return entry == size.end() ? size.emplace_back(name, 0).second : entry->second;
}

inline void add_size(Size& total, const Size& part) {
  for (const auto& [name, count] : part) count_in(total, name) += count;
}

/// A count may wrap round, and comes right when as much is added.
inline void subtract_size(Size& total, const Size& part) {
  for (const auto& [name, count] : part) count_in(total, name) -= count;
}

/// Whether this is the size of a function that the compiler has dropped, or has yet to make.
[[nodiscard]] inline bool is_gone(const Size& size) {
  return std::ranges::all_of(size, [](const auto& count) { return count.second == 0; });
}

}  // namespace irlog
