#include "compilers/ghc/family.h"

#include <algorithm>
#include <map>
#include <set>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/costs.h"
#include "compilers/ghc/stg_dialect.h"

namespace irlog::ghc {
namespace {

/// By their names without the module and without `stg_suffix`.
using Bindings = std::map<std::string_view, const FunctionInfo*>;

std::string_view own_name(std::string_view name, const std::string& module) {
  const bool qualified = name.starts_with(module) && name.substr(module.size()).starts_with('.');
  return qualified ? name.substr(module.size() + 1) : name;
}

/// The bindings that a name may be derived from, the likeliest first. GHC calls what it makes of `f`
/// `$wf`, `$sf`, `f1` or `f_go`.
std::vector<std::string_view> stems_of(std::string_view name) {
  std::vector<std::string_view> stems{name};
  for (name = original_name(name); !name.empty();) {
    stems.push_back(name);
    const std::size_t cut = name.back() >= '0' && name.back() <= '9' ? name.size() - 1 : name.rfind('_');
    name = cut == std::string_view::npos ? "" : name.substr(0, cut);
  }
  return stems;
}

class ModuleFamily {
 public:
  ModuleFamily(const Run& run, const Unit& core, std::set<std::string_view> asked)
      : run_(run), module_(core.module), core_(bindings_of(core)), asked_(std::move(asked)) {}

  void add_to(std::vector<const FunctionInfo*>& family) {
    add_reached(core_, family);
    std::set<std::string_view> in_stg;
    for (const Unit* unit : units("ghc-stg")) in_stg.merge(add_reached(bindings_of(*unit), family));
    for (const Unit* unit : units("ghc-asm")) {
      for (const FunctionInfo& procedure : unit->functions) {
        const Attachments attachments = run_.attachments(procedure);
        std::string_view binding = procedure.key.name;
        binding = binding.substr(0, binding.rfind('_'));
        for (const Reason& reason : attachments.reasons) {
          if (attachments.text(reason.topic) == within_topic) binding = attachments.text(reason.text);
        }
        binding = own_name(binding, module_);
        if (in_stg.contains(binding) || is_asked(binding)) family.push_back(&procedure);
      }
    }
  }

 private:
  [[nodiscard]] std::vector<const Unit*> units(std::string_view compiler) const {
    std::vector<const Unit*> all = run_.units();
    std::erase_if(all, [&](const Unit* unit) {
      return unit->module != module_ || unit->toolchain.compiler != compiler;
    });
    return all;
  }

  static Bindings bindings_of(const Unit& unit) {
    Bindings bindings;
    for (const FunctionInfo& function : unit.functions) {
      std::string_view name = own_name(function.key.name, unit.module);
      if (name.ends_with(stg_suffix)) name.remove_suffix(stg_suffix.size());
      bindings.emplace(name, &function);
    }
    return bindings;
  }

  /// The nearest stem that was asked for or is in the source, or nothing.
  std::string_view owner(std::string_view name) {
    for (const std::string_view stem : stems_of(name)) {
      if (asked_.contains(stem)) return stem;
      const auto binding = core_.find(stem);
      if (binding == core_.end()) continue;
      const auto [known, is_new] = in_source_.try_emplace(binding->second);
      if (is_new) {
        const History history = run_.history(*binding->second);
        known->second = history.text(history.commits.front().pass) == "start" && !history.edits(0).empty();
      }
      if (known->second) return stem;
    }
    return {};
  }

  bool is_asked(std::string_view name) {
    return std::ranges::any_of(stems_of(name),
                               [&](std::string_view stem) { return asked_.contains(stem); }) &&
           asked_.contains(owner(name));
  }

  /// Those named after what was asked for, and all without an owner that they lead to.
  std::set<std::string_view> add_reached(const Bindings& bindings, std::vector<const FunctionInfo*>& family) {
    std::set<std::string_view> reached;
    std::size_t next = family.size();
    const auto reach = [&](const Bindings::value_type& binding) {
      if (reached.insert(binding.first).second) family.push_back(binding.second);
    };
    for (const auto& binding : bindings) {
      if (is_asked(binding.first)) reach(binding);
    }
    for (; next < family.size(); ++next) {
      const History history = run_.history(*family[next]);
      const Tree head(history, history.head());
      for (const Listed& listed : listing(head)) {
        const Node& node = history.nodes[head.node(listed.value)];
        std::vector<std::string_view> words = words_in(history.text(node.attributes));
        // The ops of STG are words of ours.
        if (&bindings == &core_) words.push_back(history.text(node.op));
        for (const std::string_view word : words) {
          const auto binding = bindings.find(own_name(word, module_));
          if (binding != bindings.end() && owner(binding->first).empty()) reach(*binding);
        }
      }
    }
    return reached;
  }

  const Run& run_;
  const std::string& module_;
  Bindings core_;
  std::set<std::string_view> asked_;
  std::map<const FunctionInfo*, bool> in_source_;
};

}  // namespace

std::vector<const FunctionInfo*> families_of(const Run& run, std::span<const FunctionInfo* const> functions) {
  std::map<const Unit*, std::set<std::string_view>> asked;
  for (const FunctionInfo* function : functions) {
    if (function->unit->toolchain.compiler == "ghc")
      asked[function->unit].insert(own_name(function->key.name, function->unit->module));
  }
  std::vector<const FunctionInfo*> family;
  for (const FunctionInfo* function : functions) {
    if (auto names = asked.extract(function->unit))
      ModuleFamily(run, *function->unit, std::move(names.mapped())).add_to(family);
  }
  return family;
}

}  // namespace irlog::ghc
