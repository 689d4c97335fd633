#include "irlog/attachments.h"

#include <algorithm>

namespace irlog {

SiteId Attachments::site(ValueId value, CommitIndex commit) const {
  const auto later = std::partition_point(relocations.begin(), relocations.end(), [&](const Relocation& r) {
    return std::pair(r.value, r.commit) <= std::pair(value, commit);
  });
  if (later != relocations.begin() && std::prev(later)->value == value) return std::prev(later)->site;
  return number(value) < birthplaces.size() ? birthplaces[value] : SiteId::none;
}

}  // namespace irlog
