#pragma once

#include <span>
#include <vector>

#include "irlog/attachments.h"
#include "irlog/store.h"
#include "store/frame.h"

namespace irlog {

/// The lines of each scope, without its file. Blobs hold lines relative to the anchors, which the
/// unit keeps, so a function that only moved in its file has the same blob.
[[nodiscard]] std::vector<Extent> extents_of(const Attachments& attachments);

[[nodiscard]] Id attachments_id(const Attachments& attachments);

/// Writes one blob.
void write_attachments(const Attachments& attachments, FrameWriter& frame);

/// With no `extents`, each scope begins at line 0. Throws `Malformed`.
[[nodiscard]] Attachments read_attachments(const Blob& blob, std::span<const Extent> extents);

/// Throws `Malformed` if the attachments speak of a commit that the history does not have.
void check_attachments(const Attachments& attachments, std::size_t commits);

}  // namespace irlog
