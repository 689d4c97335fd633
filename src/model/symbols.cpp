#include "irlog/symbols.h"

#include <cstring>
#include <utility>

#include "model/hash.h"

namespace irlog {

Symbols::Symbols() : slots_(256) { entries_.add({{}, Id::of("")}); }

Symbol Symbols::intern(std::string_view text) { return intern(text, hash_bytes(text.data(), text.size())); }

Symbol Symbols::intern(std::string_view text, const Id& id) {
  if (text.empty()) return Symbol::empty;
  const auto check = static_cast<std::uint32_t>(id.low);
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = check & mask;
  for (; slots_[at].symbol != Symbol::empty; at = (at + 1) & mask) {
    if (slots_[at].check == check && entries_[slots_[at].symbol].id == id) return slots_[at].symbol;
  }
  char* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
  std::memcpy(copy, text.data(), text.size());
  const Symbol symbol = entries_.add({{copy, text.size()}, id});
  slots_[at] = {check, symbol};
  if (entries_.size() * 2 > slots_.size()) grow();
  return symbol;
}

void Symbols::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 4));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.symbol == Symbol::empty) continue;
    std::size_t at = slot.check & mask;
    while (slots_[at].symbol != Symbol::empty) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace irlog
