#include "compilers/go/escapes.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace irlog::go {
namespace {

struct Allocator {
  std::string_view prefix;  ///< of the callee
  std::string_view topic;   ///< of the expressions that it serves; empty if they go to the heap in any case
};

constexpr auto allocators = std::to_array<Allocator>({
    {"newobject", "object"},
    {"mallocgc", "object"},
    {"makeslice", "slice"},
    {"makemap", "map"},
    {"convT", "interface"},
    {"concat", "string"},
    {"intstring", "string"},
    {"stringtoslice", "string"},
    {"slicebytetostring", "string"},
    {"slicerunetostring", "string"},
    {"makechan", ""},
    {"growslice", ""},
    {"moveSlice", ""},
});

const Allocator* allocator(std::string_view callee) {
  const auto* found = std::ranges::find_if(
      allocators, [&](const Allocator& each) { return callee.starts_with(each.prefix); });
  return found == allocators.end() || callee == "slicebytetostringtmp" ? nullptr : found;
}

/// A topic is one of `allocators`', after `heap ` or `stack `.
constexpr std::string_view on_stack = "stack ";

/// The calls and the expressions of one kind on one line of one inlined body.
struct Line {
  std::vector<Cost*> calls;
  std::vector<const Reason*> reasons;
};

void pair_up(const Attachments& attachments, Line& line) {
  const auto column = [&](const auto* each) { return attachments.sites[each->site].column; };
  std::erase_if(line.calls, [&](Cost* call) {
    const auto there = [&](const auto* other) { return column(other) == column(call); };
    const auto found = std::ranges::find_if(line.reasons, there);
    if (found == line.reasons.end()) return false;
    call->reason = attachments.text((*found)->text);
    line.reasons.erase(found);
    return true;
  });
  // Some calls have the column of their statement.
  if (line.calls.size() == 1 && line.reasons.size() == 1)
    line.calls.front()->reason = attachments.text(line.reasons.front()->text);
}

}  // namespace

bool allocates(std::string_view callee) { return allocator(callee) != nullptr; }

void explain_allocations(const Attachments& attachments, std::vector<Cost>& costs) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, SiteId, std::string_view>, Line> lines;
  const auto key = [&](SiteId id, std::string_view topic) {
    const Site& site = attachments.sites[id];
    return std::tuple(site.scope, site.line, site.caller, topic);
  };
  for (Cost& cost : costs) {
    if (cost.kind == CostKind::allocation && cost.site != SiteId::none)
      lines[key(cost.site, allocator(cost.what)->topic)].calls.push_back(&cost);
  }
  for (const Reason& reason : attachments.reasons) {
    const std::string_view topic = attachments.text(reason.topic);
    // What stays on the stack can still need the heap if it is large: a map that grows, a long string.
    if (reason.site == SiteId::none || topic == "stack object") continue;
    const auto line = lines.find(key(reason.site, topic.substr(topic.find(' ') + 1)));
    if (line != lines.end()) line->second.reasons.push_back(&reason);
  }
  for (auto& entry : lines) pair_up(attachments, entry.second);
}

void add_stack_allocations(const Attachments& attachments, std::vector<Cost>& costs) {
  for (const Reason& reason : attachments.reasons) {
    const std::string_view topic = attachments.text(reason.topic);
    if (!topic.starts_with(on_stack) || topic == "stack string" || topic == "stack map") continue;
    costs.push_back({.kind = CostKind::allocation,
                     .site = reason.site,
                     .reason = std::string(attachments.text(reason.text)),
                     .stage = "escape analysis"});
  }
}

}  // namespace irlog::go
