#include "irlog/symbols.h"

#include <cstring>

#include "model/hash.h"

namespace irlog {

Symbols::Symbols() : slots_(256, Symbol::empty) { entries_.add({{}, Id::of("")}); }

Symbol Symbols::intern(std::string_view text) {
  if (text.empty()) return Symbol::empty;
  const Id id = hash_bytes(text.data(), text.size());
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = id.low & mask;
  for (; slots_[slot] != Symbol::empty; slot = (slot + 1) & mask) {
    if (entries_[slots_[slot]].id == id) return slots_[slot];
  }
  char* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
  std::memcpy(copy, text.data(), text.size());
  const Symbol symbol = entries_.add({{copy, text.size()}, id});
  slots_[slot] = symbol;
  if (entries_.size() * 2 > slots_.size()) grow();
  return symbol;
}

void Symbols::grow() {
  slots_.assign(slots_.size() * 4, Symbol::empty);
  const std::size_t mask = slots_.size() - 1;
  for (const Symbol symbol : entries_.keys()) {
    std::size_t slot = entries_[symbol].id.low & mask;
    while (slots_[slot] != Symbol::empty) slot = (slot + 1) & mask;
    slots_[slot] = symbol;
  }
}

}  // namespace irlog
