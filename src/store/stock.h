#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "store/pack.h"

namespace irlog {

/// The blobs that a store has already. One in a damaged frame does not count, so it is written again.
class Stock {
 public:
  /// The store need not exist.
  explicit Stock(const fs::path& store);

  /// A pack that was published since.
  void add(const Id& pack);
  [[nodiscard]] std::optional<Id> pack_with(const Id& blob);
  [[nodiscard]] std::vector<Id> packs() const;

 private:
  struct Entry {
    Entry(const fs::path& store, const Id& id);
    [[nodiscard]] bool has(const Id& blob);

    Id id;
    Pack pack;
    std::vector<bool> sound;  // each frame that was verified
  };

  fs::path store_;
  std::vector<std::unique_ptr<Entry>> entries_;
};

}  // namespace irlog
