#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compilers/ghc/asm_stages.h"
#include "irlog/recorder.h"

namespace irlog::ghc {

/// For each unique, how many of a module's procedures have had it so far.
using RegisterCounts = std::unordered_map<std::string, std::uint32_t>;

/// The virtual registers of one procedure, as values. Each stays in the tree to say what became of it.
///
/// Its calls report changes to the recorder, and leave the commits to the caller.
class VirtualRegisters {
 public:
  VirtualRegisters(Recorder& recorder, Symbols& symbols);

  /// The block that holds them.
  [[nodiscard]] ValueId block() const { return block_; }
  /// The value of a virtual register, which is added if it is new.
  ValueId of(const Register& name);
  [[nodiscard]] bool known(const Register& name) const { return by_unique_.contains(name.unique); }
  /// The register that has taken this one's place through coalescing, or itself.
  ValueId survivor(ValueId value);
  /// The number of the real register that it was given, or -1.
  [[nodiscard]] int colour(ValueId value) const;

  /// Counts the registers in `earlier` too.
  void start(const StageGraph& graph, const std::vector<CodeBlock>& code, RegisterCounts& earlier);
  /// From lines such as `(s1Ew, %vI_n1HW)`.
  void coalesce(std::string_view pairs);
  void spill(ValueId value, std::string_view slot);
  void colour(const StageGraph& graph);

 private:
  void set(ValueId value, std::string_view op, std::string_view attributes, std::span<const ValueId> operands,
           std::string_view annotation = {});
  /// The neighbours of each node.
  std::unordered_map<ValueId, std::vector<ValueId>> conflicts(const StageGraph& graph);

  Recorder& recorder_;
  Symbols& symbols_;
  ValueId block_;
  ValueId last_ = ValueId::front;
  std::unordered_map<std::string_view, ValueId> by_unique_;
  std::unordered_map<ValueId, ValueId> coalesced_;
  std::unordered_map<ValueId, int> colours_;
};

}  // namespace irlog::ghc
