#pragma once

#include <llvm/IR/ModuleSlotTracker.h>

#include <memory>
#include <string>

#include "digests.h"

namespace irlog::probe {

/// Gets LLVM's own text for one instruction or global.
///
/// LLVM's printer walks the module and numbers the function each time that it is called. So it is
/// given a copy in an empty module, with placeholders for the local operands.
class Printer {
 public:
  Printer(Stream& stream, const Module& module)
      : stream_(stream), module_(module), context_(module.getContext()), scratch_(*new Module("", context_)) {
    scratch_.setDataLayout(module.getDataLayout());
    Function* holder = Function::Create(FunctionType::get(Type::getVoidTy(context_), false),
                                        Function::ExternalLinkage, placeholder, scratch_);
    anchor_ = new UnreachableInst(context_, BasicBlock::Create(context_, "", holder));
    for (StructType* type : module.getIdentifiedStructTypes()) {
      if (!type->hasName()) numbered_types_.push_back(type);
    }
    renumber_globals();
  }

  [[nodiscard]] const Instruction& sample() const { return *anchor_; }

  /// Call it when globals may have come or gone.
  void renumber_globals() {
    const bool numbered =
        any_of(module_.global_values(), [](const Value& global) { return !global.hasName(); });
    slots_ = std::make_unique<ModuleSlotTracker>(numbered ? &module_ : &scratch_, false);
    if (numbered) shapes_.clear();
  }

  /// The instruction's line, without the name of its result.
  Ref shape(const Instruction& instruction, Substitution substitute = {}) {
    Ref& shape = shapes_[shape_key(instruction, substitute)];
    if (shape != 0) return shape;
    Instruction* copy = copy_with_placeholders(instruction, substitute);
    // The printer would follow the token of such a call.
    const bool relocates =
        isa<CallInst>(copy) && cast<CallInst>(copy)->getIntrinsicID() == Intrinsic::experimental_gc_relocate;
    const Value* callee = relocates ? cast<CallInst>(copy)->getCalledOperand() : nullptr;
    if (relocates) cast<CallInst>(copy)->setCalledOperand(stand_in(callee->getType(), "callee"));
    copy->insertBefore(anchor_);
    std::string text = print(*copy);
    copy->eraseFromParent();
    if (!instruction.getType()->isVoidTy()) text.erase(0, text.find(" = ") + 3);
    if (relocates)
      replace_all(text, std::string("%") + placeholder + "callee", '@' + callee->getName().str());
    replace_all(text, std::string("!\"") + placeholder + '"', "!0");
    return shape = stream_.text(StringRef(text).trim());
  }

  /// The line of a global or the first of a function, after its `; Function Attrs:` if it has any.
  Ref line(const GlobalValue& global) {
    std::string text;
    if (const auto* function = dyn_cast<Function>(&global)) {
      Function* copy = Function::Create(function->getFunctionType(), function->getLinkage(),
                                        function->getAddressSpace(), function->getName(), &scratch_);
      copy->copyAttributesFrom(function);
      if (!function->isDeclaration()) new UnreachableInst(context_, BasicBlock::Create(context_, "", copy));
      text = print_and_erase(*copy, *function);
      if (const std::size_t body = text.find("{\n"); body != std::string::npos) text.resize(body + 1);
    } else if (const auto* variable = dyn_cast<GlobalVariable>(&global);
               variable != nullptr && variable->hasName()) {
      auto* copy = new GlobalVariable(
          scratch_, variable->getValueType(), variable->isConstant(), variable->getLinkage(),
          variable->hasInitializer() ? cast<Constant>(variable->getOperand(0)) : nullptr, variable->getName(),
          nullptr, variable->getThreadLocalMode(), variable->getAddressSpace());
      copy->copyAttributesFrom(variable);
      text = print_and_erase(*copy, *variable);
    } else {
      text = print(global);
    }
    return stream_.text(StringRef(text).trim());
  }

  /// With its type.
  Ref constant(const Value& value) {
    Digest digest;
    add_constant(digest, value);
    Ref& known = shapes_[digest.value()];
    if (known != 0) return known;
    std::string text;
    raw_string_ostream out(text);
    value.printAsOperand(out, true, *slots_);
    number_types(text);
    return known = stream_.text(text);
  }

  template <typename Printable>
  Ref plain(const Printable& thing) {
    std::string text;
    raw_string_ostream(text) << thing;
    number_types(text);
    return stream_.text(StringRef(text).trim());
  }

 private:
  static void replace_all(std::string& text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
      text.replace(at, from.size(), to);
  }

  /// Away from its module, a type without a name is printed by its address.
  void number_types(std::string& text) const {
    for (std::size_t i = 0; i < numbered_types_.size(); ++i) {
      std::string address;
      raw_string_ostream(address) << "%\"type " << static_cast<const void*>(numbered_types_[i]) << '"';
      replace_all(text, address, '%' + std::to_string(i));
    }
  }

  std::string print(const Value& value) {
    std::string text;
    raw_string_ostream out(text);
    value.print(out, *slots_);
    number_types(text);
    return text;
  }

  template <typename Global>
  std::string print_and_erase(Global& copy, const Global& original) {
    if (original.hasComdat()) copy.setComdat(scratch_.getOrInsertComdat(original.getComdat()->getName()));
    // A function's attribute group needs a number, which only a tracker that is new gives it.
    auto kept = isa<Function>(&copy)
                    ? std::exchange(slots_, std::make_unique<ModuleSlotTracker>(&scratch_, false))
                    : nullptr;
    std::string text = print(copy);
    if (kept) slots_ = std::move(kept);
    copy.eraseFromParent();
    return text;
  }

  Value* stand_in(Type* type, const Twine& suffix) {
    const bool discards = context_.shouldDiscardValueNames();
    context_.setDiscardValueNames(false);
    Value* value = type->isLabelTy() ? static_cast<Value*>(BasicBlock::Create(context_, placeholder + suffix))
                                     : new Argument(type, placeholder + suffix);
    context_.setDiscardValueNames(discards);
    return value;
  }

  Value* numbered_stand_in(Type* type, unsigned number) {
    Value*& value = stand_ins_[{type, number}];
    if (value == nullptr) value = stand_in(type, Twine(number));
    return value;
  }

  Instruction* copy_with_placeholders(const Instruction& instruction, Substitution substitute) {
    Instruction* copy = instruction.clone();
    SmallVector<std::pair<unsigned, MDNode*>, 4> attached;
    copy->getAllMetadata(attached);
    for (const auto& [kind, node] : attached) copy->setMetadata(kind, nullptr);
    if (auto* call = dyn_cast<CallBase>(copy))
      call->setAttributes(call->getAttributes().removeFnAttributes(context_));
    unsigned locals = 0;
    for (Use& use : copy->operands()) {
      Value* operand = substitute(use);
      const auto* wrapped = dyn_cast<MetadataAsValue>(operand);
      if (is_local(operand)) {
        operand = numbered_stand_in(operand->getType(), locals++);
      } else if (wrapped != nullptr && !isa<MDString>(wrapped->getMetadata())) {
        operand = MetadataAsValue::get(context_, MDString::get(context_, placeholder));
      }
      use.set(operand);
    }
    if (auto* phi = dyn_cast<PHINode>(copy)) {
      for (unsigned i = 0; i < phi->getNumIncomingValues(); ++i)
        phi->setIncomingBlock(i, cast<BasicBlock>(numbered_stand_in(Type::getLabelTy(context_), locals++)));
    }
    return copy;
  }

  Stream& stream_;
  const Module& module_;
  LLVMContext& context_;
  Module& scratch_;  // the context owns it
  Instruction* anchor_ = nullptr;
  std::unique_ptr<ModuleSlotTracker> slots_;
  std::vector<StructType*> numbered_types_;
  DenseMap<std::pair<Type*, unsigned>, Value*> stand_ins_;
  DenseMap<std::uint64_t, Ref> shapes_;
};

}  // namespace irlog::probe
