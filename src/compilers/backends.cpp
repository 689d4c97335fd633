#include "compilers/backends.h"

#include <algorithm>
#include <array>
#include <set>

#include "compilers/ghc/asm_dialect.h"
#include "compilers/ghc/core_names.h"
#include "compilers/ghc/stg_dialect.h"
#include "compilers/go/allocation.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog {
namespace {

struct Backend {
  std::string_view dialect;
  std::string_view compiler;
  Allocator allocator{};
  std::span<const std::string_view> counters;
  /// What else a user may call a function.
  std::vector<std::string> (*aliases)(std::string_view name) = nullptr;
  /// How to get histories of this dialect from the compiler.
  std::string_view advice;

  [[nodiscard]] bool offers(BackendReport report) const {
    return report == BackendReport::counters ? !counters.empty() : allocator.read != nullptr;
  }
};

std::string_view without_suffix(std::string_view name, std::string_view suffix) {
  return name.substr(0, name.size() - (name.ends_with(suffix) ? suffix.size() : 0));
}

std::vector<std::string> binding_aliases(std::string_view name) {
  return {std::string(without_suffix(name, ghc::stg_suffix))};
}

/// `M.$wgo_s1Ab_entry` is code for `M.$wgo`, which is the worker of `M.go`.
std::vector<std::string> procedure_aliases(std::string_view name) {
  name = without_suffix(name, "_entry");
  const std::string module(without_suffix(name, ghc::unqualified(name)));
  const std::string_view binder = ghc::without_unique(ghc::unqualified(name));
  return {std::string(name), module + std::string(binder),
          module + std::string(binder.substr(binder.starts_with("$w") ? 2 : 0))};
}

constexpr std::array backends{
    Backend{"go", "go", {go::read_allocation}},
    Backend{"ghc-stg",
            "ghc",
            {},
            ghc::stg_counters,
            binding_aliases,
            "record the build, or import a log that was made with -ddump-stg-final"},
    Backend{"ghc-asm",
            "ghc",
            {ghc::read_allocation, true},
            {},
            procedure_aliases,
            "GHC's default allocator, the linear one, shows no stages: build with -fregs-graph or "
            "-fregs-iterative\n(a log for 'irlog import' needs -ddump-asm-regalloc-stages too)"},
};

const Backend* backend_of(std::string_view dialect) {
  const auto* const found = std::ranges::find(backends, dialect, &Backend::dialect);
  return found == backends.end() ? nullptr : found;
}

/// The backend that could give the report for a unit, if its compiler is run in the right way.
const Backend* backend_for(const Unit& unit, BackendReport report) {
  const Backend* own = backend_of(unit.toolchain.compiler);
  const std::string_view compiler = own == nullptr ? unit.toolchain.compiler : own->compiler;
  const auto* const found = std::ranges::find_if(
      backends, [&](const Backend& each) { return each.compiler == compiler && each.offers(report); });
  return found == backends.end() ? nullptr : found;
}

void keep_named(Target& target, const std::string& typed) {
  NameMatch best = NameMatch::none;
  std::vector<const FunctionInfo*> found;
  std::vector<std::string> names;
  for (const FunctionInfo* info : target.functions) {
    names.push_back(info->name);
    NameMatch match = typed == info->name
                          ? NameMatch::exact
                          : std::max(match_name(typed, info->key.name), NameMatch::unqualified);
    if (const auto aliases = backend_of(info->unit->toolchain.compiler)->aliases) {
      for (const std::string& alias : aliases(info->key.name))
        match = std::min(match, match_name(typed, alias));
    }
    if (match < best) found.clear();
    best = std::min(best, match);
    if (match == best && match != NameMatch::none) found.push_back(info);
  }
  if (found.empty()) {
    throw Error("this report has no function '" + typed + "' in " + target.run->info().name,
                did_you_mean(typed, names));
  }
  target.functions = std::move(found);
}

std::vector<const Unit*> units_named(const Run& run, const std::string& module) {
  std::vector<const Unit*> units;
  std::vector<std::string> names;
  for (const Unit* unit : run.units()) {
    names.push_back(unit->module);
    if (module.empty() || glob_matches(module, unit->module)) units.push_back(unit);
  }
  if (units.empty() && !module.empty())
    throw Error("no module '" + module + "' in " + run.info().name, did_you_mean(module, names));
  return units;
}

}  // namespace

const Allocator* allocator_of(std::string_view dialect) {
  const Backend* backend = backend_of(dialect);
  return backend != nullptr && backend->offers(BackendReport::regalloc) ? &backend->allocator : nullptr;
}

Size add_counters(std::span<const FunctionInfo* const> functions) {
  Size totals;
  for (const FunctionInfo* info : functions) {
    const Backend* backend = backend_of(info->unit->toolchain.compiler);
    if (backend == nullptr || backend->counters.empty()) continue;
    if (totals.empty()) {
      for (const std::string_view counter : backend->counters) totals.emplace_back(counter, 0);
    }
    for (const auto& [name, count] : info->size) {
      const auto total = std::ranges::find(totals, name, &Size::value_type::first);
      if (total != totals.end()) total->second += count;
    }
  }
  return totals;
}

BackendTarget backend_target(const Run& run, BackendReport report, const std::string& function,
                             const std::string& module) {
  const bool counters = report == BackendReport::counters;
  const std::string subject = counters ? "STG" : "register allocation";
  std::string advice = counters ? "only GHC has it" : "irlog reports it for Go and GHC";
  BackendTarget target{{&run}};
  std::set<std::string> lacking;
  std::set<std::string> covered;
  for (const Unit* unit : units_named(run, module)) {
    const Backend* backend = backend_for(*unit, report);
    if (backend == nullptr) continue;
    if (!backend->advice.empty()) advice = backend->advice;
    const bool own = backend->dialect == unit->toolchain.compiler;
    (own ? covered : lacking).insert(unit->module);
    if (!own) continue;
    for (const FunctionInfo& info : unit->functions) target.functions.push_back(&info);
    const std::string_view fact = unit->fact(counters ? "counters" : "regalloc");
    if (!fact.empty()) target.notes.emplace_back(fact);
  }
  if (target.functions.empty())
    throw Error(run.info().name + " has no " + subject + (module.empty() ? "" : " for " + module), advice);
  if (!function.empty()) keep_named(target, function);
  std::erase_if(lacking, [&](const std::string& name) { return covered.contains(name); });
  if (!lacking.empty() && function.empty()) {
    target.notes.push_back("this leaves out " + counted(lacking.size(), "module") + " without " + subject +
                           ", such as " + *lacking.begin() + "; " + advice.substr(0, advice.find('\n')));
  }
  return target;
}

}  // namespace irlog
