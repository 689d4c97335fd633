#pragma once

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ValueHandle.h>

#include <deque>
#include <vector>

#include "stream.h"

namespace irlog::probe {

struct Shadow;

/// Is told as it happens what LLVM does to a value that has a shadow.
class Listener {
 public:
  virtual void replacing(Shadow& shadow, Value& successor) = 0;
  virtual void deleting(Shadow& shadow) = 0;

 protected:
  ~Listener() = default;
};

/// What irlog was last told of a function, argument, block or instruction.
struct Shadow final : CallbackVH {
  explicit Shadow(Listener& listener) : listener(listener) {}

  /// Null once it is deleted.
  [[nodiscard]] Value* value() const { return getValPtr(); }
  using CallbackVH::setValPtr;
  void allUsesReplacedWith(Value* successor) override { listener.replacing(*this, *successor); }
  void deleted() override { listener.deleting(*this); }

  std::uint64_t signature = 0;  ///< 0 if it has to be described again
  Listener& listener;
  struct FunctionShadow* function = nullptr;
  Shadow* block = nullptr;
  std::vector<Shadow*> held;  ///< a block's instructions; a header's arguments and blocks
  Ref id = 0;
  Ref shape = 0;
  std::uint32_t seen = 0;        ///< by the scan of this number
  std::uint32_t pass = 0;        ///< in which `generation` counts
  std::uint32_t generation = 0;  ///< how many replacements in a row led to it
  Kind kind = Kind::result;
  bool disturbed = false;  ///< `held` is not in the order that irlog has
  bool terminates = false;
  bool replaced = false;
  bool removed = false;
};

struct FunctionShadow {
  Ref id = 0;
  Ref values = 0;  ///< how many were declared
  Shadow* header = nullptr;
  /// Replacements that could not be reported as they happened.
  std::vector<std::pair<Shadow*, WeakTrackingVH>> postponed;
};

/// Which value an instruction is a copy of.
struct Source {
  Ref function = 0;
  Ref value = 0;
};

/// A shadow is never freed, so a pointer to one outlasts its value.
class Shadows {
 public:
  explicit Shadows(Listener& listener) : listener_(listener) {}

  [[nodiscard]] Shadow* find(const Value* value) const { return live_.lookup(value); }
  /// Null too for one that has moved in from another function.
  [[nodiscard]] Shadow* find(const Value* value, const FunctionShadow& function) const {
    Shadow* shadow = find(value);
    return shadow != nullptr && shadow->function == &function ? shadow : nullptr;
  }

  Shadow& add(Value& value, FunctionShadow& function) {
    Shadow& shadow = all_.emplace_back(listener_);
    shadow.function = &function;
    shadow.id = ++function.values;
    bind(shadow, &value);
    return shadow;
  }

  /// From now on it is the shadow of `value`, or with null of nothing.
  void bind(Shadow& shadow, Value* value) {
    if (shadow.value() != nullptr) live_.erase(shadow.value());
    if (value != nullptr) {
      if (Shadow* other = std::exchange(live_[value], &shadow)) other->setValPtr(nullptr);
    }
    shadow.setValPtr(value);
  }

 private:
  Listener& listener_;
  std::deque<Shadow> all_;
  DenseMap<const Value*, Shadow*> live_;
};

inline bool is_local(const Value* value) {
  return isa<Instruction>(value) || isa<BasicBlock>(value) || isa<Argument>(value);
}

/// Debug intrinsics are no part of a history.
inline bool is_node(const Instruction& instruction) { return !isa<DbgInfoIntrinsic>(instruction); }

}  // namespace irlog::probe
