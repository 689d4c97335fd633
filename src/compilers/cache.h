#pragma once

#include "system/files.h"

namespace irlog {

/// Where probes, private build caches and recorded units are kept: `$IRLOG_CACHE`, else `irlog` in
/// the user's cache folder. It is made if need be. Any file in it may be deleted while no recording
/// holds a shared lock on it.
[[nodiscard]] fs::path cache_folder();

/// Says that a file in the cache is in use, so that older ones go first. False if it is not there.
bool refresh(const fs::path& file);

/// A file's name, size and time of change, as text.
[[nodiscard]] std::string stamp_of(const fs::path& file);

/// Deletes the files that were used longest ago, until the cache is under `$IRLOG_CACHE_LIMIT`
/// megabytes. Does nothing while another recording runs, or if it looked a short while ago.
void trim_cache();

}  // namespace irlog
