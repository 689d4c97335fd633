#pragma once

#include <llvm/ADT/SetVector.h>

#include <optional>

#include "reporter.h"

namespace irlog::probe {

/// Reports the changes within a pass that can be told apart, each with the stack that made it.
///
/// What is too tangled to report while the pass is at work is left for the scan at its end.
class Steps {
 public:
  Steps(Stream& stream, Shadows& shadows, Reporter& reporter, Stacks& stacks, const Allocations& allocations)
      : stream_(stream), shadows_(shadows), reporter_(reporter), stacks_(stacks), allocations_(allocations) {}

  void begin_pass() {
    ++pass_;
    steps_ = 0;
    allowance_ = 0;
    allowed_.clear();
    spinning_ = false;
  }

  /// The uses of an instruction are about to go to `successor`.
  void replace(Shadow& old, Value& successor) {
    FunctionShadow& function = *old.function;
    const auto& instruction = *cast<Instruction>(old.value());
    if (!may_go_on(old)) return postpone(old, successor);
    // What was changed in place before now is not this fold's doing.
    catch_up(old, instruction);
    SmallSetVector<Shadow*, 8> users;
    for (const User* user : instruction.users()) {
      if (Shadow* known = shadows_.find(user, function)) users.insert(known);
    }
    users.remove_if([&](Shadow* user) { return !catch_up(*user, *cast<Instruction>(user->value())); });
    Newcomers newcomers;
    if (is_local(&successor) && !gather(&successor, function, newcomers, &instruction))
      return postpone(old, successor);
    if (!is_local(&successor) && instruction.use_empty()) return;

    stacks_.take();
    reporter_.step(function, Cause::replacement, stacks_.report_latest(), maker_of(newcomers));
    introduce(newcomers, function, &instruction);
    Shadow* heir = shadows_.find(&successor, function);
    if (heir == nullptr) reporter_.fold(old, successor);
    SmallVector<Ref, 8> forwarded;
    for (Shadow* user : users) {
      const auto& used_by = *cast<Instruction>(user->value());
      if (heir == nullptr) {
        reporter_.describe(*user, used_by, {&instruction, &successor});
      } else {
        user->signature = signature_of(used_by, {&instruction, &successor});
        forwarded.push_back(user->id);
      }
    }
    if (heir != nullptr) stream_.write(Tag::replace, old.id, heir->id, forwarded);
    old.replaced = true;
    const std::uint32_t generation = generation_of(old) + 1;
    Shadow& next = newcomers.empty() ? old : *heir;
    next.pass = pass_;
    next.generation = generation;
    last_birth_ = allocations_.serial();
  }

  /// An instruction without a result is being deleted. Nothing can be left that refers to it.
  void erase(Shadow& shadow) {
    if (!may_go_on(shadow)) return;
    stacks_.take();
    reporter_.step(*shadow.function, Cause::erasure, stacks_.report_latest());
    reporter_.remove(shadow);
  }

  /// Reports an instruction that was changed in place, with its new operands. False if it cannot.
  bool catch_up(Shadow& shadow, const Instruction& instruction) {
    if (shadow.signature == signature_of(instruction)) return true;
    Newcomers newcomers;
    if (!gather_operands(instruction, *shadow.function, newcomers, 0)) return false;
    reporter_.step(*shadow.function, newcomers.empty() ? Cause::drift : Cause::creation, 0,
                   newcomers.empty() ? 0 : allocations_.birth_of(*newcomers.back()).stack);
    introduce(newcomers, *shadow.function, nullptr);
    reporter_.describe(shadow, instruction);
    return true;
  }

  /// Reports a new instruction that no other uses, if it can.
  void add(Instruction& instruction, FunctionShadow& function) {
    const Allocations::Birth birth = allocations_.birth_of(instruction);
    // A clone comes with many others, which one commit should hold.
    if (birth.stack == 0 || birth.cloned) return;
    Newcomers newcomers;
    if (!gather(&instruction, function, newcomers, nullptr) || newcomers.empty()) return;
    reporter_.step(function, Cause::creation, 0, birth.stack);
    introduce(newcomers, function, nullptr);
  }

 private:
  /// New instructions, each after its operands.
  using Newcomers = SmallSetVector<Instruction*, 8>;

  static constexpr std::size_t most_newcomers = 32;
  static constexpr std::uint32_t most_generations = 24;

  [[nodiscard]] std::uint32_t generation_of(const Shadow& shadow) const {
    return shadow.pass == pass_ ? shadow.generation : 0;
  }

  /// Folds that undo each other would fill the disk. The pass may yet end, and then nothing is lost
  /// but their names.
  bool may_go_on(const Shadow& shadow) {
    if (allowed_.insert(shadow.function).second)
      allowance_ += 1000 + 10 * std::size_t{shadow.function->values};
    if (++steps_ <= allowance_ && generation_of(shadow) < most_generations) return true;
    if (!std::exchange(spinning_, true)) stream_.write(Tag::spin, shadow.function->id);
    return false;
  }

  static void postpone(Shadow& old, Value& successor) {
    if (!std::exchange(old.replaced, true)) old.function->postponed.emplace_back(&old, &successor);
  }

  /// The stack that made the last of them, if that was surely for the replacement at hand.
  [[nodiscard]] Ref maker_of(const Newcomers& newcomers) const {
    if (newcomers.empty()) return 0;
    const Allocations::Birth birth = allocations_.birth_of(*newcomers.back());
    const bool unused = newcomers.back()->use_empty() && birth.serial > last_birth_;
    return unused || newcomers.back()->getParent() == nullptr ? birth.stack : 0;
  }

  /// The nearest instruction before `at` that irlog has in the same block, or null at the front.
  [[nodiscard]] std::optional<const Shadow*> predecessor(const Instruction& at, const Shadow& block) const {
    int distance = 0;
    for (const Instruction* before = at.getPrevNode(); before != nullptr; before = before->getPrevNode()) {
      const Shadow* known = shadows_.find(before);
      if (known != nullptr && known->block == &block) return known;
      if (is_node(*before) && ++distance > 256) return std::nullopt;
    }
    return nullptr;
  }

  bool gather_operands(const Instruction& user, const FunctionShadow& function, Newcomers& found,
                       std::size_t depth) {
    // A pass may leave an operand empty for a while.
    if (is_contained(user.operand_values(), nullptr)) return false;
    bool whole = true;
    Reporter::each_local(
        user, [&](Value* operand) { whole = whole && gather(operand, function, found, nullptr, depth); });
    return whole;
  }

  /// Collects what irlog lacks of a value. One that is in no block yet will go before `anchor`.
  bool gather(Value* value, const FunctionShadow& function, Newcomers& found, const Instruction* anchor,
              std::size_t depth = 0) {
    if (value != nullptr && shadows_.find(value, function) != nullptr) return true;
    auto* instruction = dyn_cast_or_null<Instruction>(value);
    if (instruction == nullptr || depth + found.size() > most_newcomers) return false;
    if (found.contains(instruction)) return true;
    const Instruction* at = instruction->getParent() == nullptr ? anchor : instruction;
    const Shadow* block = at == nullptr ? nullptr : shadows_.find(at->getParent(), function);
    if (block == nullptr || !predecessor(*at, *block)) return false;
    // New phis can use each other.
    if (is_contained(path_, instruction)) return true;
    path_.push_back(instruction);
    const bool whole = gather_operands(*instruction, function, found, depth + 1);
    path_.pop_back();
    found.insert(instruction);
    return whole;
  }

  void introduce(const Newcomers& newcomers, FunctionShadow& function, const Instruction* anchor) {
    for (Instruction* instruction : newcomers) reporter_.declare(*instruction, function);
    for (const Instruction* instruction : newcomers) {
      const Instruction& at = instruction->getParent() == nullptr ? *anchor : *instruction;
      Shadow& shadow = *shadows_.find(instruction);
      Shadow& block = *shadows_.find(at.getParent());
      const Shadow* before = predecessor(at, block).value_or(nullptr);
      shadow.block = &block;
      block.held.push_back(&shadow);
      block.disturbed = true;
      reporter_.describe(shadow, *instruction);
      stream_.write(Tag::place, shadow.id, before == nullptr ? 0 : before->id);
    }
  }

  Stream& stream_;
  Shadows& shadows_;
  Reporter& reporter_;
  Stacks& stacks_;
  const Allocations& allocations_;
  SmallVector<const Instruction*, most_newcomers> path_;
  std::uint32_t pass_ = 0;
  std::uint32_t last_birth_ = 0;
  std::size_t steps_ = 0;
  std::size_t allowance_ = 0;
  SmallPtrSet<const FunctionShadow*, 4> allowed_;
  bool spinning_ = false;
};

}  // namespace irlog::probe
