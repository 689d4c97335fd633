#pragma once

// How runs lie in a remote. Each ref is named after an id, is never moved, and points to a commit
// with one file and no parent. So writers never contend, and a reader can take any ref alone.

#include <string>
#include <string_view>
#include <vector>

#include "git/repository.h"
#include "irlog/id.h"

namespace irlog::git {

/// With the version of the store's format.
inline const std::string our_refs = "refs/irlog/1/";

/// One kind of file in a remote.
struct Shelf {
  const char* folder;
  const char* file;

  [[nodiscard]] std::string prefix() const { return our_refs + folder + '/'; }
  [[nodiscard]] std::string ref(const Id& id) const { return prefix() + id.hex(); }
  /// Those that `refs` have of this kind.
  [[nodiscard]] std::vector<Id> ids(const Refs& refs) const;

  /// Writes the commit, and adds its ref to `refs`.
  void put(Repository& repository, const Id& id, std::string_view bytes, Refs& refs) const;
  /// Requires that the ref was fetched. Throws if `refs` lack it.
  [[nodiscard]] std::string get(const Repository& repository, const Id& id, const Refs& refs) const;
};

/// By `Manifest::id`.
inline constexpr Shelf manifests{"runs", "manifest"};
inline constexpr Shelf packs{"packs", "pack"};
/// By a pack's id, the ids of its blobs. They tell each side what it need not move.
inline constexpr Shelf inventories{"inventories", "inventory"};

[[nodiscard]] std::string encode_inventory(const std::vector<Id>& blobs);
/// Throws `Malformed`.
[[nodiscard]] std::vector<Id> decode_inventory(std::string_view bytes);

}  // namespace irlog::git
