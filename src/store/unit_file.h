#pragma once

// A unit file is a pack with two more kinds of blob, which never reach a store.

#include "irlog/id.h"

namespace irlog {

/// The blob that holds the unit's table, which cannot be found by an id that the reader lacks.
inline constexpr Id unit_root_id{};

/// The blob that holds a history's keys for the commit index, so that nobody hashes it again.
[[nodiscard]] inline Id commit_keys_id(const Id& head) { return {~head.low, head.high}; }

}  // namespace irlog
