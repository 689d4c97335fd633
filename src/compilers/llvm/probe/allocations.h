#pragma once

#include <array>

#include "shadows.h"
#include "stacks.h"

namespace irlog::probe {

/// Knows who made each instruction of the running pass, and of which other it is a copy.
///
/// LLVM announces neither, and most folds have returned by the time that their result is put to use.
/// So LLVM's calls of `operator new` come here, where the fold is still on the stack.
class Allocations {
 public:
  struct Birth {
    Address size = 0;
    std::uint32_t serial = 0;
    Ref stack = 0;
    bool cloned = false;
    Source source;
  };

  Allocations(Stacks& stacks, const Shadows& shadows) : stacks_(stacks), shadows_(shadows) {}

  /// `sample` is any instruction that may be cloned.
  void begin(const Instruction& sample) {
    for (const char* symbol :
         {"_ZN4llvm4UsernwEm", "_ZN4llvm4UsernwEmj", "_ZN4llvm4UsernwEmjj",
          "_ZN4llvm4User24allocateFixedOperandUserEmjj", "_ZN4llvm4UsernwEmNS0_26HungOffOperandsAllocMarkerE",
          "_ZN4llvm4UsernwEmNS0_28IntrusiveOperandsAllocMarkerE",
          "_ZN4llvm4UsernwEmNS0_41IntrusiveOperandsAndDescriptorAllocMarkerE"}) {
      if (const Code code(symbol); code.start() != 0) allocators_.push_back(code);
    }
    if (allocators_.empty()) return;
    instance = this;
    redirect(program_at(allocators_.front().start()), "_Znwm", reinterpret_cast<void*>(&allocate));
    sample_ = &sample;
    sample.clone()->deleteValue();
    sample_ = nullptr;
  }

  /// The file that has LLVM's code.
  [[nodiscard]] dl_phdr_info program() const { return program_at(clone_.start()); }

  /// Returns what it was before.
  bool set_listening(bool listening) { return std::exchange(listening_, listening); }
  void forget() { births_.clear(); }
  /// That of the latest birth.
  [[nodiscard]] std::uint32_t serial() const { return serial_; }

  [[nodiscard]] Birth birth_of(const Instruction& instruction) const {
    // An instruction's memory begins with its operands, or with a pointer to them.
    const auto object = reinterpret_cast<Address>(&instruction);
    const auto operands = reinterpret_cast<Address>(instruction.op_begin());
    const bool in_front = operands + instruction.getNumOperands() * sizeof(Use) == object;
    const Address start = in_front ? operands : object - sizeof(Use*);
    const auto* call = dyn_cast<CallBase>(&instruction);
    const bool bundled = call != nullptr && call->hasOperandBundles();
    return births_.lookup(bundled ? reinterpret_cast<Address>(call->bundle_op_info_begin()) : start);
  }

 private:
  /// The registers that a call preserves, as DWARF numbers them.
#if defined(__x86_64__)
  static constexpr std::array<int, 6> preserved{3, 6, 12, 13, 14, 15};
#else
  static constexpr std::array<int, 0> preserved{};
#endif

  static void* allocate(std::size_t size) {
    void* memory = ::operator new(size);
    const auto caller = reinterpret_cast<Address>(__builtin_return_address(0));
    if (any_of(instance->allocators_, [&](const Code& code) { return code.holds(caller); })) {
      if (instance->sample_ != nullptr) instance->calibrate();
      if (instance->listening_) instance->note(reinterpret_cast<Address>(memory), size);
    }
    return memory;
  }

  void note(Address memory, Address size) {
    stacks_.take();
    const bool cloned = any_of(stacks_.latest(), [&](Address address) { return clone_.holds(address); });
    const Birth birth{size, ++serial_, stacks_.report_latest(), cloned, cloned ? source() : Source{}};
    births_[memory] = birth;
  }

  /// What a register holds in the running `Instruction::clone`.
  [[nodiscard]] Address register_in_clone(int number) const {
    struct Search {
      const Code& clone;
      int number;
      Address found;
    } search{clone_, number, 0};
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* data) {
          Search& search = *static_cast<Search*>(data);
          if (!search.clone.holds(_Unwind_GetIP(context))) return _URC_NO_REASON;
          search.found = _Unwind_GetGR(context, search.number);
          return _URC_END_OF_STACK;
        },
        &search);
    return search.found;
  }

  /// `Instruction::clone` needs its original again after the allocation, so it keeps it in a register.
  void calibrate() {
    for (const int number : preserved) {
      if (register_in_clone(number) == reinterpret_cast<Address>(sample_)) original_register_ = number;
    }
  }

  /// The register's content counts only if it is an instruction that is known, or a copy of one.
  [[nodiscard]] Source source() const {
    if (original_register_ < 0) return {};
    const Address original = register_in_clone(original_register_);
    if (const Shadow* shadow =
            shadows_.find(reinterpret_cast<const Value*>(original)))  // NOLINT(performance-no-int-to-ptr)
      return {shadow->function->id, shadow->id};
    // Of the allocations that have held that address, the latest is the one that is there now.
    Birth latest;
    for (Address before = 0; before <= 16 * sizeof(Use); before += sizeof(Use*)) {
      const Birth birth = births_.lookup(original - before);
      if (birth.size > before && birth.serial > latest.serial) latest = birth;
    }
    return latest.source;
  }

  static inline Allocations* instance = nullptr;

  Stacks& stacks_;
  const Shadows& shadows_;
  const Code clone_{"_ZNK4llvm11Instruction5cloneEv"};
  SmallVector<Code, 4> allocators_;
  const Instruction* sample_ = nullptr;
  int original_register_ = -1;
  bool listening_ = false;
  std::uint32_t serial_ = 0;
  DenseMap<Address, Birth> births_;
};

}  // namespace irlog::probe
