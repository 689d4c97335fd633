#pragma once

#include "steps.h"

namespace irlog::probe {

/// Compares a whole function with its shadows after a pass, so that no change can be missed.
class Scanner {
 public:
  Scanner(Stream& stream, Shadows& shadows, Reporter& reporter, Printer& printer, Steps& steps)
      : stream_(stream), shadows_(shadows), reporter_(reporter), printer_(printer), steps_(steps) {}

  /// Whether a block is as irlog has it.
  [[nodiscard]] bool unchanged(const BasicBlock& block) const {
    const Shadow* shadow = shadows_.find(&block);
    return shadow != nullptr && unchanged(block, *shadow);
  }

  /// For after a pass that may have renamed a global, or changed a constant in place.
  void doubt_shapes(const Function& function) {
    for (const BasicBlock& block : function) {
      for (const Instruction& instruction : block) {
        const bool plain = all_of(instruction.operand_values(), [](const Value* operand) {
          return !isa<Constant>(operand) || isa<ConstantData>(operand);
        });
        Shadow* shadow = plain ? nullptr : shadows_.find(&instruction);
        if (shadow != nullptr && shadow->shape != printer_.shape(instruction)) shadow->signature = 0;
      }
    }
  }

  /// `body` is null if the function is gone.
  void scan(FunctionShadow& function, Function* body) {
    changed_.clear();
    const bool same_outline = body != nullptr && compare(function, *body);
    if (same_outline && changed_.empty() && function.postponed.empty()) return;
    if (same_outline) report_creations(function);
    ++scan_;
    leaving_.clear();
    reporter_.step(function, Cause::scan);
    if (body != nullptr) {
      report(function, *body, same_outline);
    } else if (function.header != nullptr) {
      leaving_.push_back(function.header);
      function.header = nullptr;
    }
    report_removals(function);
  }

 private:
  static bool unchanged(const BasicBlock& block, const Shadow& shadow) {
    auto next = shadow.held.begin();
    for (const Instruction& instruction : block) {
      if (next != shadow.held.end() && (*next)->value() == &instruction) {
        if ((*next++)->signature != signature_of(instruction)) return false;
      } else if (is_node(instruction)) {
        return false;
      }
    }
    return next == shadow.held.end() && !shadow.disturbed &&
           shadow.signature == Reporter::signature_of_name(block);
  }

  /// Finds the blocks that changed. False if the header, the arguments or the list of blocks did.
  bool compare(const FunctionShadow& function, Function& body) {
    const std::vector<Shadow*>& held = function.header->held;
    auto next = held.begin();
    for (const Argument& argument : body.args()) {
      if (next == held.end() || (*next)->value() != &argument) return false;
      if ((*next++)->signature != Reporter::signature_of_name(argument)) return false;
    }
    for (BasicBlock& block : body) {
      if (next == held.end() || (*next)->value() != &block) return false;
      if (!unchanged(block, **next++)) changed_.push_back(&block);
    }
    return next == held.end() && function.header->signature == signature_of(body);
  }

  /// A fold that gives an instruction a new operand replaces nothing, but is known by what it made.
  void report_creations(FunctionShadow& function) {
    for (BasicBlock* block : changed_) {
      for (Instruction& instruction : *block) {
        if (Shadow* shadow = shadows_.find(&instruction, function)) {
          const auto is_new = [&](const Value* operand) {
            return isa<Instruction>(operand) && shadows_.find(operand) == nullptr;
          };
          if (shadow->signature != signature_of(instruction) && any_of(instruction.operand_values(), is_new))
            steps_.catch_up(*shadow, instruction);
        } else if (instruction.getType()->isVoidTy() && !instruction.isTerminator() && is_node(instruction)) {
          steps_.add(instruction, function);
        }
      }
    }
  }

  Shadow& meet(Value& value, FunctionShadow& function) {
    Shadow* shadow = shadows_.find(&value, function);
    if (shadow == nullptr) shadow = &reporter_.declare(value, function);
    shadow->seen = scan_;
    return *shadow;
  }

  /// Returns whether irlog has to be told the order.
  bool hold(Shadow& holder, std::vector<Shadow*>& now) {
    if (now == holder.held && !holder.disturbed) return false;
    append_range(leaving_, holder.held);
    holder.held.swap(now);
    holder.disturbed = false;
    return true;
  }

  void report_order(const Shadow& holder) {
    SmallVector<Ref, 32> order;
    if (holder.kind == Kind::header) order.push_back(holder.id);
    for (const Shadow* shadow : holder.held) order.push_back(shadow->id);
    stream_.write(Tag::order, holder.kind == Kind::header ? 0 : holder.id, order);
  }

  /// Values are declared in reading order, in which LLVM numbers them, and before any is described.
  void report(FunctionShadow& function, Function& body, bool same_outline) {
    const Ref declared = function.values;
    Shadow& header = *function.header;
    std::vector<Shadow*> outline;
    std::vector<Shadow*> held;
    SmallVector<Shadow*, 16> reordered;
    bool new_blocks = false;
    for (Argument& argument : body.args()) outline.push_back(&meet(argument, function));
    for (BasicBlock& block : body) {
      const auto next = header.held.begin() + std::min(outline.size(), header.held.size());
      Shadow& shadow =
          next != header.held.end() && (*next)->value() == &block ? **next : meet(block, function);
      shadow.seen = scan_;
      new_blocks = new_blocks || shadow.id > declared;
      outline.push_back(&shadow);
      if (same_members(block, shadow)) continue;
      held.clear();
      for (Instruction& instruction : block) {
        if (!is_node(instruction)) continue;
        Shadow& member = *held.emplace_back(&meet(instruction, function));
        if (std::exchange(member.block, &shadow) != &shadow) member.signature = 0;
      }
      if (hold(shadow, held)) reordered.push_back(&shadow);
    }
    if (hold(header, outline)) reordered.push_back(&header);
    if (!same_outline) reporter_.describe_header(header, body);
    for (Shadow* shadow : header.held) describe_changes(*shadow, new_blocks);
    for (const Shadow* holder : reordered) report_order(*holder);
  }

  static bool same_members(const BasicBlock& block, const Shadow& shadow) {
    auto next = shadow.held.begin();
    for (const Instruction& instruction : block) {
      if (next != shadow.held.end() && (*next)->value() == &instruction) {
        ++next;
      } else if (is_node(instruction)) {
        return false;
      }
    }
    return next == shadow.held.end() && !shadow.disturbed;
  }

  /// A new block may have the address of an old one, which a phi's signature would not show.
  void describe_changes(Shadow& holder, bool doubt_phis) {
    if (holder.signature != Reporter::signature_of_name(*holder.value())) reporter_.describe(holder);
    for (Shadow* shadow : holder.held) {
      const auto& instruction = *cast<Instruction>(shadow->value());
      if (shadow->signature != signature_of(instruction) || (doubt_phis && isa<PHINode>(instruction)))
        reporter_.describe(*shadow, instruction);
    }
  }

  void report_removals(FunctionShadow& function) {
    bool replaced = false;
    for (const auto& [old, successor] : std::exchange(function.postponed, {})) {
      const Shadow* heir = function.header == nullptr ? nullptr : shadows_.find(successor, function);
      if (heir == nullptr || heir == old || old->removed ||
          (old->value() != nullptr && !old->value()->use_empty()))
        continue;
      stream_.write(Tag::replace, old->id, heir->id, ArrayRef<Ref>());
      replaced = true;
    }
    // In one commit, a value's removal would hide that it was replaced.
    if (replaced) reporter_.step(function, Cause::scan);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t i = 0; i < leaving_.size(); ++i) {
      Shadow& shadow = *leaving_[i];
      if (shadow.seen == scan_) continue;
      append_range(leaving_, std::exchange(shadow.held, {}));
      reporter_.remove(shadow);
    }
  }

  Stream& stream_;
  Shadows& shadows_;
  Reporter& reporter_;
  Printer& printer_;
  Steps& steps_;
  std::uint32_t scan_ = 0;
  std::vector<BasicBlock*> changed_;
  std::vector<Shadow*> leaving_;  // each is gone unless this scan has seen it elsewhere
};

}  // namespace irlog::probe
