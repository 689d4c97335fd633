#include "compilers/ghc/costs.h"

#include <algorithm>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/core_scanner.h"
#include "compilers/ghc/family.h"
#include "model/text.h"

namespace irlog::ghc {

std::string unspecialised_fact(std::string_view function) {
  function = without_package(function);
  return "unspecialised " + std::string(qualifier(function)) + '.' +
         std::string(original_name(unqualified(function)));
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words = split(text.substr(0, text.find('"')), ' ');
  for (std::string_view& word : words) {
    while (word.size() > 1 && word.front() == '[') word.remove_prefix(1);
    while (word.size() > 1 && (word.back() == ';' || (word.back() == ']' && !word.ends_with("[]"))))
      word.remove_suffix(1);
  }
  std::erase(words, "");
  return words;
}

Table<ValueId, std::uint32_t> recursion_depths(const Tree& tree,
                                               const std::function<bool(NodeIndex)>& calls_itself,
                                               const std::function<bool(ValueId)>& is_function) {
  const History& history = tree.history();
  const std::vector<Listed> order = listing(tree);
  Table<ValueId, bool> recursive(history.values.size());
  Table<ValueId, bool> open(history.values.size());
  std::vector<ValueId> path;
  for (const auto& [value, depth] : order) {
    for (; path.size() > depth; path.pop_back()) open[path.back()] = false;
    path.push_back(value);
    open[value] = true;
    if (calls_itself(tree.node(value))) recursive[path.front()] = true;
    for (const ValueId operand : history.operands(tree.node(value))) {
      if (open[operand] && is_function(operand)) recursive[operand] = true;
    }
  }
  Table<ValueId, std::uint32_t> depths(history.values.size(), 0);
  for (const Listed& listed : order) {
    const ValueId holder = tree.block(listed.value);
    if (tree.alive(holder)) depths[listed.value] = depths[holder] + (recursive[holder] ? 1 : 0);
  }
  return depths;
}

std::string GhcCosts::advice(const Unit& unit, CostKind kind) const {
  if (shows(unit, kind)) return {};
  switch (kind) {
    case CostKind::allocation:
      return "it needs the final STG, which a binding that was inlined away has not, and a log has with "
             "-ddump-stg-final";
    case CostKind::spill:
    case CostKind::reload:
      return "GHC's usual, linear allocator reports nothing; compile with -fregs-graph";
    case CostKind::dictionary:
      return "it needs the final Core, which a log has with -ddump-simpl";
    case CostKind::not_inlined:
      return "it needs the Core that 'irlog record' takes with its plugin";
    default:
      return {};
  }
}

std::vector<const FunctionInfo*> GhcCosts::related(const Run& run,
                                                   std::span<const FunctionInfo* const> functions) const {
  return families_of(run, functions);
}

}  // namespace irlog::ghc
