#pragma once

#include "render/output.h"
#include "reports/costs.h"

namespace irlog {

/// As a table, or a line of JSON for each.
void print_costs(Output& out, std::span<const ListedCost> costs, Fate fate);

/// The counts by kind, and by function for those that have the most. Text only.
void print_cost_counts(Output& out, std::span<const ListedCost> costs, CostKinds kinds);

/// All that happened to some source lines.
struct Story {
  std::string place;
  std::vector<std::string_view> source = {};
  std::vector<ListedCost> removed = {};  ///< inlined calls too
  std::vector<ListedCost> remaining = {};
  /// Each rule that rewrote a value there, with its pass, in the order of their first firings.
  std::vector<std::pair<AuthorInfo, std::string>> rules = {};
};
void print_story(Output& out, const Story& story);

}  // namespace irlog
