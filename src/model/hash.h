#pragma once

// Most inputs are a few words long, where the call into the shared library costs as much as the hash.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <span>

#include "irlog/id.h"

namespace irlog {

static_assert(std::endian::native == std::endian::little,
              "ids are hashed as they lie in memory, which the format defines as little-endian");

inline Id hash_bytes(const void* data, std::size_t size) {
  const XXH128_hash_t hash = XXH3_128bits(data, size);
  return {hash.low64, hash.high64};
}

inline Id hash_ids(std::span<const Id> ids) { return hash_bytes(ids.data(), ids.size_bytes()); }

inline Id hash_ids(std::initializer_list<Id> ids) { return hash_ids({ids.begin(), ids.size()}); }

}  // namespace irlog
