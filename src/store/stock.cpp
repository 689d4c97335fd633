#include "store/stock.h"

#include <algorithm>

#include "store/layout.h"

namespace irlog {

Stock::Entry::Entry(const fs::path& store, const Id& id)
    : id(id), pack(pack_path(store, id)), sound(pack.frames().size()) {}

bool Stock::Entry::has(const Id& blob) {
  try {
    const auto number = pack.find(blob);
    if (!number) return false;
    const std::size_t frame = pack.frame_of(*number);
    if (!sound[frame]) sound[frame] = !pack.stored(frame).empty();
    return true;
  } catch (const Error&) {
    return false;
  }
}

Stock::Stock(const fs::path& store) : store_(store) {
  if (!fs::exists(packs_folder(store))) return;
  for (const Id& id : list_packs(store)) {
    try {
      add(id);
    } catch (const Error&) {
      continue;
    }
  }
}

void Stock::add(const Id& pack) { entries_.push_back(std::make_unique<Entry>(store_, pack)); }

std::optional<Id> Stock::pack_with(const Id& blob) {
  const auto found = std::ranges::find_if(entries_, [&](const auto& entry) { return entry->has(blob); });
  if (found == entries_.end()) return std::nullopt;
  // The next blob is probably there too.
  std::rotate(entries_.begin(), found, std::next(found));
  return entries_.front()->id;
}

std::vector<Id> Stock::packs() const {
  std::vector<Id> ids(entries_.size());
  std::ranges::transform(entries_, ids.begin(), [](const auto& entry) { return entry->id; });
  return ids;
}

}  // namespace irlog
