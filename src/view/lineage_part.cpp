#include "irlog/lineage.h"
#include "view/part.h"
#include "view/parts.h"

namespace irlog::view {

std::string lineage_part(const Function& function) {
  Part part;
  Column& edits = part.column("edit");
  Column& edit_ends = part.column("editEnd");
  Column& doomed = part.column("doomed");
  Column& deciders = part.column("decider");
  Column& doomed_ends = part.column("doomedEnd");
  Column& merged = part.column("merged");
  std::uint32_t edit_count = 0;
  std::uint32_t doomed_count = 0;
  each_lineage(function, [&](std::span<const LogEntry> entries) {
    std::uint32_t merged_count = 0;
    for (const LogEntry& entry : entries) {
      for (const Edit* edit : entry.edits) edits.add(edit - function.history().edit_pool.data());
      for (const ValueId value : entry.doomed) {
        doomed.add(value);
        deciders.add(entry.commit);
      }
      edit_count += entry.edits.size();
      doomed_count += entry.doomed.size();
      merged_count += entry.merged.size();
    }
    edit_ends.add(edit_count);
    doomed_ends.add(doomed_count);
    merged.add(merged_count);
  });
  return part.finish();
}

}  // namespace irlog::view
