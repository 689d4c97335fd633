#pragma once

#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "shadows.h"

// Hashes that tell whether something changed, at a small part of the cost of printing it.
namespace irlog::probe {

/// Looks at an instruction as if one operand were another already.
struct Substitution {
  const Value* from = nullptr;
  Value* to = nullptr;

  Value* operator()(Value* operand) const { return operand == from ? to : operand; }
};

/// Alignment, predicate, ordering, calling convention and the like, whatever the kind of value.
inline unsigned subclass_data(const Value& value) {
  struct Access : Value {
    using Value::getSubclassDataFromValue;
  };
  return (value.*&Access::getSubclassDataFromValue)();
}

inline void add_name(Digest& digest, const Value& value) {
  if (value.hasName()) digest.add(hash_value(value.getName()));
}

template <typename... Atomic>
unsigned sync_scope(const Instruction& instruction) {
  return ((isa<Atomic>(instruction) ? cast<Atomic>(instruction).getSyncScopeID() : 0U) | ...);
}

/// All that an instruction says, apart from its name and operands.
inline Digest digest_of_operation(const Instruction& instruction) {
  Digest digest;
  digest.add(instruction.getOpcode() | instruction.getRawSubclassOptionalData() << 8 |
             subclass_data(instruction) << 16);
  digest.add(instruction.getType());
  if (const auto* call = dyn_cast<CallBase>(&instruction)) {
    digest.add(call->getFunctionType());
    digest.add(call->getAttributes().getRawPointer());
    for (const auto& bundle : call->bundle_op_infos()) {
      digest.add(bundle.Tag);
      digest.add(bundle.Begin);
    }
  } else if (const auto* element = dyn_cast<GetElementPtrInst>(&instruction)) {
    digest.add(element->getSourceElementType());
  } else if (const auto* slot = dyn_cast<AllocaInst>(&instruction)) {
    digest.add(slot->getAllocatedType());
  } else if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(&instruction)) {
    digest.add(shuffle->getShuffleMaskForBitcode());
  } else if (const auto* extract = dyn_cast<ExtractValueInst>(&instruction)) {
    digest.add(hash_value(extract->getIndices()));
  } else if (const auto* insert = dyn_cast<InsertValueInst>(&instruction)) {
    digest.add(hash_value(insert->getIndices()));
  } else if (const auto* choice = dyn_cast<SwitchInst>(&instruction)) {
    for (const auto& arm : choice->cases()) digest.add(arm.getCaseValue());
  } else if (instruction.isAtomic()) {
    digest.add(sync_scope<LoadInst, StoreInst, FenceInst, AtomicCmpXchgInst, AtomicRMWInst>(instruction));
  }
  return digest;
}

/// Changes whenever the instruction does, but for changes within a constant or global that it uses.
inline std::uint64_t signature_of(const Instruction& instruction, Substitution substitute = {}) {
  Digest digest = digest_of_operation(instruction);
  for (Value* operand : instruction.operands()) digest.add(substitute(operand));
  if (const auto* phi = dyn_cast<PHINode>(&instruction)) {
    for (const BasicBlock* block : phi->blocks()) digest.add(block);
  }
  digest.add(instruction.getDebugLoc().getAsMDNode());
  add_name(digest, instruction);
  return digest.value();
}

/// By content, since globals are renamed and the memory of a constant that is built on one is reused.
inline void add_constant(Digest& digest, const Value& value) {
  digest.add(&value);
  digest.add(value.getType());
  if (isa<GlobalValue>(value)) return add_name(digest, value);
  const auto* constant = dyn_cast<Constant>(&value);
  if (constant == nullptr) return;
  digest.add(value.getRawSubclassOptionalData() | subclass_data(value) << 8);
  if (const auto* element = dyn_cast<GEPOperator>(constant)) digest.add(element->getSourceElementType());
  for (const Value* part : constant->operands()) add_constant(digest, *part);
}

/// The same for instructions that print alike but for the names of local values.
inline std::uint64_t shape_key(const Instruction& instruction, Substitution substitute) {
  Digest digest = digest_of_operation(instruction);
  for (Value* use : instruction.operands()) {
    const Value* operand = substitute(use);
    if (is_local(operand)) {
      digest.add(operand->getType());
    } else {
      add_constant(digest, *operand);
    }
  }
  return digest.value();
}

/// Changes whenever the line of a global, or the first line of a function, does.
inline std::uint64_t signature_of(const GlobalValue& global) {
  Digest digest;
  add_name(digest, global);
  digest.add(global.getValueType());
  digest.add(global.getLinkage() | global.getVisibility() << 4 | global.getThreadLocalMode() << 8 |
             static_cast<unsigned>(global.getUnnamedAddr()) << 12 | subclass_data(global) << 16);
  digest.add(static_cast<std::uint64_t>(global.isDSOLocal()));
  digest.add(global.getComdat());
  digest.add(global.getSection().data());
  for (const Value* operand : global.operands()) digest.add(operand);
  if (const auto* function = dyn_cast<Function>(&global)) {
    digest.add(function->getAttributes().getRawPointer());
    digest.add(encode(function->getAlign()));
  } else if (const auto* variable = dyn_cast<GlobalVariable>(&global)) {
    digest.add(encode(variable->getAlign()) << 1 | static_cast<unsigned>(variable->isConstant()));
  }
  return digest.value();
}

}  // namespace irlog::probe
