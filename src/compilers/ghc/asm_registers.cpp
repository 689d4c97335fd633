#include "compilers/ghc/asm_registers.h"

#include <utility>

#include "compilers/ghc/asm_dialect.h"
#include "model/text.h"

namespace irlog::ghc {

VirtualRegisters::VirtualRegisters(Recorder& recorder, Symbols& symbols)
    : recorder_(recorder),
      symbols_(symbols),
      block_(recorder.declare({symbols.intern("registers"), Value::no_suffix, Role::block})) {}

void VirtualRegisters::set(ValueId value, std::string_view op, std::string_view attributes,
                           std::span<const ValueId> operands, std::string_view annotation) {
  recorder_.set(value, {symbols_.intern(op), {}, symbols_.intern(attributes), symbols_.intern(annotation)},
                operands, block_);
}

ValueId VirtualRegisters::of(const Register& name) {
  const auto [entry, added] = by_unique_.try_emplace(name.unique);
  if (added) {
    entry->second = recorder_.declare({symbols_.intern(name.spelling)});
    set(entry->second, asm_op::temporary, {}, {});
    recorder_.place(entry->second, std::exchange(last_, entry->second));
  }
  return entry->second;
}

ValueId VirtualRegisters::survivor(ValueId value) {
  ValueId last = value;
  while (coalesced_.contains(last)) last = coalesced_[last];
  while (value != last) value = std::exchange(coalesced_[value], last);
  return last;
}

int VirtualRegisters::colour(ValueId value) const {
  const auto found = colours_.find(value);
  return found == colours_.end() ? -1 : found->second;
}

std::unordered_map<ValueId, std::vector<ValueId>> VirtualRegisters::conflicts(const StageGraph& graph) {
  std::unordered_map<ValueId, std::vector<ValueId>> neighbours;
  for (const StageGraph::Node& node : graph.nodes) neighbours.try_emplace(of(node.name));
  for (const auto& [a, b] : graph.conflicts) {
    neighbours[of(a)].push_back(of(b));
    neighbours[of(b)].push_back(of(a));
  }
  return neighbours;
}

void VirtualRegisters::start(const StageGraph& graph, const std::vector<CodeBlock>& code,
                             RegisterCounts& earlier) {
  auto neighbours = conflicts(graph);
  auto lives = lifetimes(code);
  for (const StageGraph::Node& node : graph.nodes) {
    std::string facts = std::string(lifetime_prefix) + std::to_string(lives[node.name.unique]);
    if (const std::uint32_t count = earlier[std::string(node.name.unique)]++; count > 0)
      facts += std::string(seen_before) + counted(count, "earlier procedure");
    set(of(node.name), asm_op::unallocated, node.register_class, neighbours[of(node.name)], facts);
  }
}

void VirtualRegisters::coalesce(std::string_view pairs) {
  for (const std::string_view line : lines_of(pairs)) {
    const std::size_t open = line.find('(') + 1;
    const auto from = by_unique_.find(line.substr(open, line.find(',') - open));
    const std::vector<Register> to = registers_in(line);
    if (from == by_unique_.end() || to.empty() || !known(to.front())) continue;
    const ValueId heir = of(to.front());
    if (survivor(heir) == from->second || !coalesced_.emplace(from->second, heir).second) continue;
    set(from->second, asm_op::coalesced, std::string("with ") + operand_hole, {&heir, 1});
    recorder_.replace(from->second, heir);
  }
}

void VirtualRegisters::spill(ValueId value, std::string_view slot) {
  set(value, asm_op::spilled, "to " + std::string(slot), {});
}

void VirtualRegisters::colour(const StageGraph& graph) {
  auto neighbours = conflicts(graph);
  for (const StageGraph::Node& node : graph.nodes) {
    if (node.colour < 0) continue;
    colours_[of(node.name)] = node.colour;
    set(of(node.name), asm_op::given, real_register_name(node.colour), neighbours[of(node.name)]);
  }
}

}  // namespace irlog::ghc
