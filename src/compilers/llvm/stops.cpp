#include "compilers/llvm/stops.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

namespace irlog::llvm {
namespace {

/// The plugin lets twice as many replacements in a row go by before it reports a spin.
constexpr std::size_t last_turns = 12;

/// Those with at least `least`, the commonest first.
std::string listed(const std::map<std::string, std::size_t>& counts, std::size_t least) {
  std::vector<std::pair<std::string_view, std::size_t>> ranked(counts.begin(), counts.end());
  std::ranges::sort(ranked, [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  std::string text;
  for (const auto& [name, count] : ranked) {
    if (count >= least) text.append(text.empty() ? "" : ", ").append(name);
  }
  return text;
}

}  // namespace

std::string describe_spin(const std::vector<const Folds*>& firings, const Symbols& symbols) {
  std::map<std::string, std::size_t> counts;
  for (const Folds* folds : std::span(firings).last(std::min(firings.size(), last_turns))) {
    const std::string callers = describe_callers(*folds, symbols);
    ++counts[std::string(symbols.text(folds->front())) + (callers.empty() ? "" : " (" + callers + ')')];
  }
  const std::string folds = listed(counts, 1);
  return ", which keeps rewriting its own results" + (folds.empty() ? "" : " in " + folds);
}

std::string describe_samples(const probe::Samples& samples, std::string_view program, ReportTables& tables,
                             const Symbols& symbols) {
  std::map<std::string, std::size_t> counts;
  for (std::size_t i = 0; i < std::min<std::size_t>(samples.count, samples.latest.size()); ++i) {
    Symbol outermost = Symbol::empty;
    for (const std::uint32_t address : samples.latest.at(i)) {
      const Symbol fold = address == 0 ? Symbol::empty : tables.fold_at(program, address);
      if (fold != Symbol::empty) outermost = fold;
    }
    if (outermost != Symbol::empty) ++counts[std::string(symbols.text(outermost))];
  }
  const std::string folds = listed(counts, 3);
  return folds.empty() ? "" : ", whose time goes to " + folds;
}

}  // namespace irlog::llvm
