#include "compilers/ghc/asm_history.h"

#include <algorithm>
#include <map>

#include "compilers/ghc/asm_dialect.h"
#include "compilers/ghc/asm_registers.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

using Kind = Instruction::Kind;

/// An instruction as the latest listing has it.
struct Tracked {
  Instruction shown;
  ValueId value = ValueId::none;
};

struct TrackedBlock {
  ValueId value = ValueId::none;
  std::vector<Tracked> instructions;
};

bool is_spill_code(const Instruction& instruction) { return instruction.kind >= Kind::spill; }

/// No stage reorders a block, and each may only drop moves and spill code or add spill code. So one
/// walk along two listings pairs their instructions, however the registers were renamed.
class StageRecorder {
 public:
  StageRecorder(std::string_view name, const std::shared_ptr<Symbols>& symbols)
      : symbols_(*symbols), recorder_({{}, std::string(name)}, symbols), registers_(recorder_, *symbols) {}

  void start(const std::vector<CodeBlock>& code, const StageGraph& graph, RegisterCounts& earlier) {
    registers_.start(graph, code, earlier);
    std::vector<ValueId> order;
    for (const CodeBlock& block : code) {
      if (blocks_.contains(block.label)) continue;
      order.push_back(recorder_.declare({symbols_.intern(block.label), Value::no_suffix, Role::block}));
      blocks_[block.label].value = order.back();
    }
    for (const CodeBlock& block : code) {
      TrackedBlock& tracked = blocks_[block.label];
      recorder_.set(tracked.value, {symbols_.intern("block")}, successors(block), ValueId::none);
      for (const Instruction& each : block.instructions)
        tracked.instructions.push_back(add(each, tracked.value));
    }
    for (const auto& [label, block] : blocks_) put_in_order(block);
    order.push_back(registers_.block());
    recorder_.set(order.back(), {symbols_.intern("registers")}, {}, ValueId::none);
    recorder_.order(ValueId::none, order);
    recorder_.commit({{AuthorKind::pass, symbols_.intern("start")}});
  }

  /// `code` is the next listing, which in a spill round has the spill code already.
  void coalesce(std::string_view pairs, const std::vector<CodeBlock>& code) {
    recorder_.begin_pass(symbols_.intern("coalescing"));
    registers_.coalesce(pairs);
    follow(code, [&](Tracked& old, const Instruction& now, ValueId block) {
      const bool spilled = std::ranges::any_of(now.registers, [&](const Register& r) { return is_new(r); });
      if (!spilled) old.shown = now;
      show(old, block);
    });
    commit(AuthorKind::pass, "coalescing");
  }

  void spill(std::string_view table, const std::vector<CodeBlock>& code) {
    recorder_.begin_pass(symbols_.intern("spill"));
    std::unordered_map<std::string_view, ValueId> stands_for;
    follow(code, [&](Tracked& old, const Instruction& now, ValueId /*block*/) {
      for (std::size_t i = 0; i < std::min(now.registers.size(), old.shown.registers.size()); ++i) {
        if (is_new(now.registers[i]) && !old.shown.registers[i].unique.empty())
          stands_for[now.registers[i].unique] = current(old.shown.registers[i]);
      }
      old.shown = now;
    });
    for (const CodeBlock& block : code) {
      if (blocks_.contains(block.label)) insert_spill_code(block, stands_for);
    }
    commit(AuthorKind::step, "spill round " + std::to_string(++round_));
    recorder_.note(symbols_.intern("register, stores, loads:\n" + std::string(table)));
  }

  void colour(const StageGraph& graph, const std::vector<CodeBlock>& code) {
    recorder_.begin_pass(symbols_.intern(colouring_pass));
    registers_.colour(graph);
    annotate(code, colouring_pass);
  }

  /// For the stages after the colouring.
  void tidy(std::string_view pass, const std::vector<CodeBlock>& code) {
    recorder_.begin_pass(symbols_.intern(pass));
    annotate(code, pass);
  }

  void note(std::string_view text) { recorder_.note(symbols_.intern(text)); }
  Recording finish() && { return std::move(recorder_).finish(); }

 private:
  void commit(AuthorKind kind, std::string_view author) {
    recorder_.commit({{kind, symbols_.intern(author)}, Evidence::inferred, true});
  }

  [[nodiscard]] bool is_new(const Register& name) const {
    return !name.unique.empty() && !registers_.known(name);
  }
  ValueId current(const Register& name) { return registers_.survivor(registers_.of(name)); }

  [[nodiscard]] bool is_new_spill_code(const Instruction& instruction) const {
    return is_spill_code(instruction) && !spilled_.contains(instruction.slot());
  }

  std::vector<ValueId> successors(const CodeBlock& block) {
    std::vector<ValueId> targets;
    for (const Instruction& instruction : block.instructions) {
      const std::size_t label = instruction.text.find(" _");
      if (!instruction.text.starts_with('j') || label == std::string_view::npos) continue;
      const auto target = blocks_.find(instruction.text.substr(label + 2));
      if (target != blocks_.end()) targets.push_back(target->second.value);
    }
    return targets;
  }

  static std::string_view op_of(const Instruction& instruction) {
    if (instruction.kind == Kind::spill) return asm_op::spill;
    if (instruction.kind == Kind::reload) return asm_op::reload;
    return instruction.kind == Kind::move ? asm_op::move : asm_op::instruction;
  }

  static std::string text_of(const Instruction& instruction) {
    return (instruction.locked ? "lock " : "") + std::string(instruction.text);
  }

  /// Gives the value the instruction's text, with holes for its virtual registers.
  void show(const Tracked& tracked, ValueId block) {
    const Instruction& instruction = tracked.shown;
    std::string text = instruction.locked ? "lock " : "";
    std::vector<ValueId> operands;
    const char* copied = instruction.text.data();
    for (const Register& each : instruction.registers) {
      if (each.unique.empty()) continue;
      text.append(copied, each.spelling.data()) += operand_hole;
      copied = each.spelling.data() + each.spelling.size();
      operands.push_back(current(each));
    }
    text.append(copied, instruction.text.data() + instruction.text.size());
    const auto origin = spilled_.find(instruction.slot());
    if (is_spill_code(instruction) && origin != spilled_.end() && origin->second != ValueId::none) {
      text.append(" for ") += operand_hole;
      operands.push_back(origin->second);
    }
    recorder_.set(tracked.value, {symbols_.intern(op_of(instruction)), {}, symbols_.intern(text)}, operands,
                  block);
  }

  Tracked add(const Instruction& instruction, ValueId block) {
    Tracked tracked{instruction, recorder_.declare({symbols_.intern("i"), ++instructions_})};
    show(tracked, block);
    return tracked;
  }

  void put_in_order(const TrackedBlock& block) {
    std::vector<ValueId> values;
    values.reserve(block.instructions.size());
    for (const Tracked& each : block.instructions) values.push_back(each.value);
    recorder_.order(block.value, values);
  }

  bool becomes(const Register& old, const Register& now) {
    if (old.unique.empty()) return now.unique.empty() && old.number == now.number;
    if (now.unique.empty()) return registers_.colour(current(old)) == now.number;
    return is_new(now) || current(old) == current(now);
  }

  bool becomes(const Instruction& old, const Instruction& now) {
    if (old.kind == Kind::other || keeps_all_) return true;
    if (old.registers.empty() || now.registers.empty()) return false;
    // The clean-up reloads from a register that has the slot's value.
    if (old.kind == Kind::reload && now.kind == Kind::move)
      return becomes(old.registers[0], now.registers[1]);
    // Coalescing drops a move within one register, although that may be spilled next.
    if (old.kind == Kind::move && !old.registers[0].unique.empty() && !old.registers[1].unique.empty() &&
        current(old.registers[0]) == current(old.registers[1]) && !old.text.starts_with("movl")) {
      return false;
    }
    return old.kind == now.kind && old.slot() == now.slot() &&
           std::ranges::equal(old.registers, now.registers,
                              [&](const Register& a, const Register& b) { return becomes(a, b); });
  }

  /// Calls `update` for each instruction that `code` still has, and removes the others.
  template <typename Update>
  void follow(const std::vector<CodeBlock>& code, const Update& update) {
    for (const CodeBlock& listed : code) {
      const auto found = blocks_.find(listed.label);
      if (found == blocks_.end()) continue;
      auto now = listed.instructions.begin();
      std::vector<Tracked> kept;
      for (Tracked& old : found->second.instructions) {
        while (now != listed.instructions.end() && is_new_spill_code(*now)) ++now;
        if (now == listed.instructions.end() || !becomes(old.shown, *now)) {
          recorder_.remove(old.value);
          continue;
        }
        update(old, *now++, found->second.value);
        kept.push_back(std::move(old));
      }
      found->second.instructions = std::move(kept);
    }
  }

  void insert_spill_code(const CodeBlock& listed, std::unordered_map<std::string_view, ValueId>& stands_for) {
    TrackedBlock& block = blocks_[listed.label];
    std::vector<Tracked> merged;
    auto old = block.instructions.begin();
    for (const Instruction& each : listed.instructions) {
      if (old != block.instructions.end() && old->shown.text.data() == each.text.data()) {
        merged.push_back(std::move(*old++));
        continue;
      }
      if (is_new_spill_code(each) && !each.registers.empty()) {
        const ValueId origin = stands_for.try_emplace(each.registers[0].unique, ValueId::none).first->second;
        spilled_.emplace(each.slot(), origin);
        if (origin != ValueId::none) registers_.spill(origin, each.slot());
      }
      // Spill code spells a register as the graphs do, so it must be the first to name one.
      merged.push_back(add(each, block.value));
    }
    block.instructions = std::move(merged);
    for (const Tracked& each : block.instructions) show(each, block.value);
    put_in_order(block);
  }

  void annotate(const std::vector<CodeBlock>& code, std::string_view pass) {
    keeps_all_ = pass == final_pass;
    const History& history = recorder_.history();
    follow(code, [&](Tracked& old, const Instruction& now, ValueId block) {
      const bool rewritten = old.shown.kind == Kind::reload && now.kind == Kind::move;
      old.shown = now;
      if (rewritten) return show(old, block);
      const NodeIndex node = recorder_.tree().node(old.value);
      Fields fields = history.nodes[node];
      const Symbol text = symbols_.intern(text_of(now));
      fields.annotation = text == fields.attributes ? Symbol::empty : text;
      const std::vector<ValueId> operands(history.operands(node).begin(), history.operands(node).end());
      recorder_.set(old.value, fields, operands, block);
    });
    commit(AuthorKind::pass, pass);
  }

  Symbols& symbols_;
  Recorder recorder_;
  VirtualRegisters registers_;
  std::map<std::string_view, TrackedBlock> blocks_;
  std::unordered_map<std::string_view, ValueId> spilled_;  // the register of each slot
  std::uint32_t instructions_ = 0;
  std::uint32_t round_ = 0;
  bool keeps_all_ = false;
};

}  // namespace

Recording record_stages(const Stages& stages, const std::shared_ptr<Symbols>& symbols,
                        RegisterCounts& earlier) {
  using Part = StagePart::Kind;
  StageRecorder recorder(stages.subject, symbols);
  std::map<Part, std::string_view> latest;
  for (const auto& [kind, text] : stages.parts) {
    latest[kind] = text;
    if (kind == Part::start_graph)
      recorder.start(parse_code(latest[Part::start_code]), parse_graph(text), earlier);
    if (kind == Part::spilled_code || kind == Part::coalesced_code) {
      const std::vector<CodeBlock> code = parse_code(text);
      recorder.coalesce(std::exchange(latest[Part::coalesced], {}), code);
      if (kind == Part::spilled_code) recorder.spill(latest[Part::spills], code);
    }
    if (kind == Part::allocated_code)
      recorder.colour(parse_graph(latest[Part::coloured_graph]), parse_code(text));
    if (kind == Part::cleaned_code) recorder.tidy("clean-up", parse_code(text));
    if (kind == Part::final_code) recorder.tidy(final_pass, parse_code(text));
    if (kind != Part::score) continue;
    const std::size_t moves = text.find(moves_note);
    if (moves != std::string_view::npos)
      recorder.note(trimmed(text.substr(moves, text.find('\n', moves) - moves)));
  }
  return std::move(recorder).finish();
}

}  // namespace irlog::ghc
