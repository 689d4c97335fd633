#pragma once

#include "irlog/history.h"
#include "store/frame.h"

namespace irlog {

/// Writes one blob.
void write_history(const History& history, FrameWriter& frame);

/// Throws `Malformed` unless the blob is a history that can be replayed.
[[nodiscard]] History read_history(const Blob& blob);

/// Only the key, which is quick.
[[nodiscard]] FunctionKey read_history_key(const Blob& blob);

}  // namespace irlog
