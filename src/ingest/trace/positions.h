#pragma once

#include <map>
#include <tuple>

#include "ingest/trace/line.h"
#include "irlog/attachments.h"

namespace irlog::trace_format {

/// One place of a `pos`.
struct Place {
  Scope scope;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// The places of a `pos`, the outermost call first. None if it is absent.
[[nodiscard]] std::vector<Place> read_places(const Field& pos, Symbols& symbols);

/// Gives each distinct position of one function one site.
class SiteCache {
 public:
  /// The site of a `pos`, or `none`. `add(place, caller)` makes one that is new.
  template <typename Add>
  SiteId find(const Field& pos, Symbols& symbols, const Add& add) {
    SiteId site = SiteId::none;
    for (const Place& place : read_places(pos, symbols)) {
      const auto [entry, is_new] =
          sites_.try_emplace({place.line, place.column, place.scope.file, place.scope.function, site});
      if (is_new) entry->second = add(place, site);
      site = entry->second;
    }
    return site;
  }

 private:
  std::map<std::tuple<std::uint32_t, std::uint32_t, Symbol, Symbol, SiteId>, SiteId> sites_;
};

}  // namespace irlog::trace_format
