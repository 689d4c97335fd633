#include "history/remark.h"

namespace irlog {

std::string remark(const Function& function, const Edit& edit, CommitIndex commit) {
  const History& history = function.history();
  if (edit.successor != ValueId::none) return "replaced by " + history.name(edit.successor);
  if (edit.kind == EditKind::add || edit.kind == EditKind::remove) return {};
  const auto earlier = function.changes(edit.value, commit - 1);
  if (!earlier.empty() && earlier.back().edit->block != edit.block && edit.block != ValueId::none)
    return "moved to " + history.name(edit.block);
  if (edit.follows == ValueId::none) return {};
  return edit.follows == ValueId::front ? "put first" : "put after " + history.name(edit.follows);
}

}  // namespace irlog
