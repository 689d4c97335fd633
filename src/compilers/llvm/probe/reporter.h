#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include "allocations.h"
#include "printer.h"

namespace irlog::probe {

/// Writes the records about single values, and keeps their shadows in step.
class Reporter {
 public:
  Reporter(Stream& stream, Shadows& shadows, Printer& printer, const Allocations& allocations)
      : stream_(stream), shadows_(shadows), printer_(printer), allocations_(allocations) {}

  void step(const FunctionShadow& function, Cause cause, Ref stack = 0, Ref maker = 0) {
    stream_.write(Tag::step, function.id, cause, stack, maker);
  }

  Shadow& declare(Value& value, FunctionShadow& function) {
    const auto* instruction = dyn_cast<Instruction>(&value);
    Source source = instruction == nullptr ? Source{} : allocations_.birth_of(*instruction).source;
    const Shadow* moved = shadows_.find(&value);
    if (moved != nullptr) source = {moved->function->id, moved->id};
    Shadow& shadow = shadows_.add(value, function);
    shadow.kind = kind_of(value);
    shadow.terminates = instruction != nullptr && instruction->isTerminator();
    stream_.write(Tag::declare, shadow.kind, name_of(value),
                  shadow.kind == Kind::effect ? stream_.text(instruction->getOpcodeName()) : 0,
                  source.function, source.value, moved == nullptr);
    // It may have the address of the operand that it took over from, which no signature would show.
    if (shadow.kind != Kind::header) {
      for (const User* user : value.users()) {
        if (Shadow* known = shadows_.find(user)) known->signature = 0;
      }
    }
    return shadow;
  }

  /// Every local operand must have a shadow.
  void describe(Shadow& shadow, const Instruction& instruction, Substitution substitute = {}) {
    SmallVector<Ref, 8> operands;
    each_local(instruction, [&](Value* operand) {
      operand = substitute(operand);
      if (!is_local(operand)) return;
      const Shadow* known = shadows_.find(operand, *shadow.function);
      operands.push_back(known == nullptr ? 0 : known->id);
    });
    shadow.signature = signature_of(instruction, substitute);
    shadow.shape = printer_.shape(instruction, substitute);
    stream_.write(Tag::set, shadow.id, shadow.shape, name_of(instruction), shadow.block->id,
                  location(instruction.getDebugLoc().get()), operands);
  }

  /// For an argument or a block, which has only a name.
  void describe(Shadow& shadow) {
    shadow.signature = signature_of_name(*shadow.value());
    stream_.write(Tag::set, shadow.id, 0, name_of(*shadow.value()), 0, 0, ArrayRef<Ref>());
  }

  void describe_header(Shadow& shadow, const Function& function) {
    SmallVector<Ref, 8> arguments;
    for (const Argument& argument : function.args()) arguments.push_back(shadows_.find(&argument)->id);
    const DISubprogram* source = function.getSubprogram();
    shadow.signature = signature_of(function);
    stream_.write(Tag::set, shadow.id, printer_.line(function), 0, 0,
                  source == nullptr ? 0 : location(path_of(*source), "", source->getLine(), 0, 0), arguments);
  }

  void fold(const Shadow& shadow, const Value& constant) {
    stream_.write(Tag::fold, shadow.id, printer_.constant(constant));
  }

  void remove(Shadow& shadow) {
    if (!std::exchange(shadow.removed, true)) stream_.write(Tag::remove, shadow.id);
    shadows_.bind(shadow, nullptr);
  }

  Ref location(StringRef file, StringRef function, unsigned line, unsigned column, Ref caller) {
    if (line == 0) return 0;
    stream_.write(Tag::location, stream_.text(file), stream_.text(function), line, column, caller);
    return ++location_count_;
  }

  static std::uint64_t signature_of_name(const Value& value) {
    Digest digest;
    add_name(digest, value);
    return digest.value();
  }

  /// Visits the operands that are local, and then the blocks of a phi. None may be null.
  template <typename Visit>
  static void each_local(const Instruction& instruction, const Visit& visit) {
    for (Value* operand : instruction.operands()) {
      if (is_local(operand)) visit(operand);
    }
    if (const auto* phi = dyn_cast<PHINode>(&instruction)) {
      for (BasicBlock* block : phi->blocks()) visit(block);
    }
  }

 private:
  static Kind kind_of(const Value& value) {
    if (isa<Function>(value)) return Kind::header;
    if (isa<Argument>(value)) return Kind::argument;
    if (isa<BasicBlock>(value)) return Kind::block;
    return value.getType()->isVoidTy() ? Kind::effect : Kind::result;
  }

  static std::string path_of(const DIScope& scope) {
    const StringRef name = scope.getFilename();
    return name.empty() || name.front() == '/' || scope.getDirectory().empty()
               ? name.str()
               : (scope.getDirectory() + "/" + name).str();
  }

  Ref name_of(const Value& value) { return isa<Function>(value) ? 0 : stream_.text(value.getName()); }

  Ref location(const DILocation* place) {
    if (place == nullptr) return 0;
    if (const auto known = locations_.find(place); known != locations_.end()) return known->second;
    const Ref caller = location(place->getInlinedAt());
    const DISubprogram* function = place->getScope()->getSubprogram();
    StringRef name;
    if (place->getInlinedAt() != nullptr && function != nullptr)
      name = function->getLinkageName().empty() ? function->getName() : function->getLinkageName();
    return locations_[place] =
               location(path_of(*place->getScope()), name, place->getLine(), place->getColumn(), caller);
  }

  Stream& stream_;
  Shadows& shadows_;
  Printer& printer_;
  const Allocations& allocations_;
  DenseMap<const DILocation*, Ref> locations_;
  Ref location_count_ = 0;
};

}  // namespace irlog::probe
