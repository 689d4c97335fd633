#include "compilers/go/allocation.h"

#include <algorithm>
#include <unordered_map>

#include "irlog/snapshot.h"
#include "model/text.h"

namespace irlog::go {
namespace {

std::string_view op_of(const Tree& tree, ValueId value) {
  return tree.alive(value) ? tree.history().text(tree.history().nodes[tree.node(value)].op)
                           : std::string_view();
}

/// Memory, flags and tuples need no register. A constant that the allocator makes anew at each use is
/// gone afterwards, and needs none in between.
bool wants_register(const Tree& before, const Tree& after, ValueId value) {
  const History& history = before.history();
  if (!before.alive(value) || !after.alive(value) || history.values[value].role != Role::value) return false;
  const std::string_view op = op_of(before, value);
  const std::string_view type = history.text(history.nodes[before.node(value)].type);
  const bool tuple = type.starts_with("mem,") || type.ends_with(",mem") ||
                     history.text(history.nodes[after.node(value)].annotation).starts_with('<');
  return op != "SP" && op != "SB" && type != "mem" && type != "flags" && type != "void" && !type.empty() &&
         !tuple;
}

/// Finds where each register is live by walking back from its uses to its definition.
class Liveness {
 public:
  Liveness(const Tree& tree, Allocation& allocation, Graphs graphs)
      : tree_(tree),
        history_(tree.history()),
        allocation_(allocation),
        graphs_(graphs),
        registers_(history_.values.size(), nowhere),
        predecessors_(history_.values.size()),
        live_out_(history_.values.size()),
        slots_(allocation.registers.size(), nowhere) {
    for (std::uint32_t i = 0; i < allocation.registers.size(); ++i)
      registers_[allocation.registers[i].value] = i;
    for (const ValueId value : history_.values.keys()) {
      if (tree.alive(value) && history_.values[value].role == Role::block) blocks_.push_back(value);
    }
  }

  void run() {
    find_predecessors();
    find_live_out();
    for (const ValueId block : blocks_) walk_back(block);
  }

 private:
  struct Use {
    ValueId block;
    bool at_end;
  };
  struct Live {
    std::uint32_t index;
    std::uint32_t since;  // in instructions from the block's end
  };

  /// A block's annotation lists them, in the order of its phis' operands.
  void find_predecessors() {
    std::unordered_map<std::string, ValueId> named;
    for (const ValueId block : blocks_) named.emplace(history_.name(block), block);
    for (const ValueId block : blocks_) {
      for (const auto word : split(history_.text(history_.nodes[tree_.node(block)].annotation), ' ')) {
        const auto found = named.find(std::string(word));
        if (found != named.end()) predecessors_[block].push_back(found->second);
      }
    }
  }

  [[nodiscard]] std::vector<std::vector<Use>> uses() const {
    std::vector<std::vector<Use>> found(allocation_.registers.size());
    for (const ValueId user : history_.values.keys()) {
      const auto operands = history_.operands(tree_.node(user));
      const ValueId block = history_.values[user].role == Role::block ? user : tree_.block(user);
      if (block == ValueId::none) continue;
      const bool phi = op_of(tree_, user) == "Phi" && operands.size() == predecessors_[block].size();
      for (std::size_t i = 0; i < operands.size(); ++i) {
        if (registers_[operands[i]] != nowhere)
          found[registers_[operands[i]]].push_back({phi ? predecessors_[block][i] : block, phi});
      }
    }
    return found;
  }

  void find_live_out() {
    Table<ValueId, std::uint32_t> entered(history_.values.size(), nowhere);
    std::vector<std::vector<Use>> all = uses();
    for (std::uint32_t index = 0; index < all.size(); ++index) {
      const ValueId home = tree_.block(allocation_.registers[index].value);
      for (std::vector<Use>& pending = all[index]; !pending.empty();) {
        const auto [block, at_end] = pending.back();
        pending.pop_back();
        if (at_end && (live_out_[block].empty() || live_out_[block].back() != index))
          live_out_[block].push_back(index);
        if (block == home || std::exchange(entered[block], index) == index) continue;
        for (const ValueId earlier : predecessors_[block]) pending.push_back({earlier, true});
      }
    }
  }

  void revive(std::uint32_t index) {
    if (index == nowhere || slots_[index] != nowhere) return;
    slots_[index] = live_.size();
    live_.push_back({index, passed_});
  }

  void retire(std::uint32_t index) {
    const std::uint32_t slot = slots_[index];
    if (slot == nowhere) return;
    allocation_.registers[index].lifetime += passed_ - live_[slot].since;
    live_[slot] = live_.back();
    slots_[live_[slot].index] = slot;
    slots_[index] = nowhere;
    live_.pop_back();
  }

  /// In SSA form two values conflict just if one is live where the other is defined.
  void define(std::uint32_t index) {
    if (index == nowhere) return;
    retire(index);
    allocation_.registers[index].conflicts += live_.size();
    for (const Live& other : live_) {
      ++allocation_.registers[other.index].conflicts;
      if (graphs_ == Graphs::with) allocation_.plain.conflicts.emplace_back(other.index, index);
    }
  }

  void walk_back(ValueId block) {
    std::vector<ValueId> code;
    for (ValueId value = tree_.first(block); value != ValueId::none; value = tree_.next(value))
      code.push_back(value);
    code.push_back(block);
    passed_ = 0;
    for (const std::uint32_t index : live_out_[block]) revive(index);
    std::ranges::reverse(code);
    for (const ValueId value : code) {
      define(registers_[value]);
      if (op_of(tree_, value) == "Phi") continue;
      for (const ValueId operand : history_.operands(tree_.node(value))) revive(registers_[operand]);
      ++passed_;
    }
    while (!live_.empty()) retire(live_.back().index);
  }

  const Tree& tree_;
  const History& history_;
  Allocation& allocation_;
  Graphs graphs_;
  std::vector<ValueId> blocks_;
  Table<ValueId, std::uint32_t> registers_;  // places in the allocation's
  Table<ValueId, std::vector<ValueId>> predecessors_;
  Table<ValueId, std::vector<std::uint32_t>> live_out_;
  std::vector<Live> live_;
  std::vector<std::uint32_t> slots_;  // each register's place in `live_`
  std::uint32_t passed_ = 0;
};

/// The values of which the allocator made a copy, or gave a use to another value.
Table<ValueId, bool> split_values(const Tree& before, const Tree& after) {
  const History& history = before.history();
  Table<ValueId, bool> split(history.values.size());
  for (const ValueId user : history.values.keys()) {
    const auto old = history.operands(before.node(user));
    const auto now = history.operands(after.node(user));
    for (std::size_t i = 0; i < std::max(old.size(), now.size()); ++i) {
      if (i < old.size() && i < now.size() && old[i] == now[i]) continue;
      split[i < old.size() ? old[i] : now[i]] = true;
    }
  }
  return split;
}

void colour(Allocation& allocation, const Tree& before, const Tree& after) {
  const History& history = before.history();
  const Table<ValueId, bool> split = split_values(before, after);
  allocation.coloured.conflicts = allocation.plain.conflicts;
  for (const VirtualRegister& each : allocation.registers) {
    const std::string_view annotation = history.text(history.nodes[after.node(each.value)].annotation);
    const std::string_view home = annotation.substr(0, annotation.find(' '));
    // A stack slot is `x[int]`.
    const bool stays =
        !split[each.value] && each.lifetime > 0 && std::ranges::all_of(home, is_word_character);
    allocation.plain.nodes.push_back({each.value});
    allocation.coloured.nodes.push_back({each.value, std::string(stays ? home : "")});
  }
}

}  // namespace

Allocation read_allocation(const Function& function, Graphs graphs) {
  const History& history = function.history();
  const Attachments& attachments = function.attachments();
  const auto pass = std::ranges::find(attachments.passes, "regalloc",
                                      [&](const PassMark& mark) { return attachments.text(mark.name); });
  if (pass == attachments.passes.end() || pass == attachments.passes.begin() ||
      std::next(pass) == attachments.passes.end()) {
    return {};
  }
  Allocation allocation{.before = std::prev(pass)->end - 1, .after = pass->end - 1};
  const Tree before(history, allocation.before);
  Tree after = before;
  after.advance(allocation.after);

  Table<ValueId, bool> spilled(history.values.size());
  for (const ValueId value : history.values.keys()) {
    const std::string_view op = before.alive(value) ? std::string_view() : op_of(after, value);
    if (op == "Copy") ++allocation.moves;
    if (op == "LoadReg") allocation.reloads.push_back(value);
    if (op != "StoreReg") continue;
    allocation.spills.push_back(value);
    for (const ValueId operand : history.operands(after.node(value))) spilled[operand] = true;
  }
  for (const ValueId value : history.values.keys()) {
    if (wants_register(before, after, value))
      allocation.registers.push_back({.value = value, .spilled = spilled[value]});
  }
  Liveness(before, allocation, graphs).run();
  if (graphs == Graphs::with) colour(allocation, before, after);
  return allocation;
}

}  // namespace irlog::go
