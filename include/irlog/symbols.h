#pragma once

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <vector>

#include "irlog/id.h"
#include "irlog/index.h"

namespace irlog {

/// Interned strings, each with its hash. Many histories share one table.
///
/// Views of the text stay valid as long as the table does. Not safe to add to from two threads.
class Symbols {
 public:
  Symbols();

  Symbol intern(std::string_view text);
  /// A string of another table, without hashing it again.
  Symbol intern(const Symbols& other, Symbol symbol) { return intern(other.text(symbol), other.id(symbol)); }

  [[nodiscard]] std::string_view text(Symbol symbol) const { return entries_[symbol].text; }
  [[nodiscard]] const Id& id(Symbol symbol) const { return entries_[symbol].id; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::string_view text;
    Id id;
  };
  /// With part of the id, so that a search seldom has to look at an entry that is not the one.
  struct Slot {
    std::uint32_t check = 0;
    Symbol symbol = Symbol::empty;
  };

  Symbol intern(std::string_view text, const Id& id);
  void grow();

  std::pmr::monotonic_buffer_resource arena_;
  Table<Symbol, Entry> entries_;
  std::vector<Slot> slots_;  // open addressing; `empty` marks a free slot
};

}  // namespace irlog
