#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "compilers/ghc/core.h"
#include "compilers/ghc/type_builder.h"
#include "irlog/symbols.h"
#include "system/bytes.h"

namespace irlog::ghc {

/// Reads a string as probe/Channel.hs writes it.
[[nodiscard]] std::string_view read_string(ByteReader& in);

/// Reads the bindings that probe/Snapshot.hs writes.
class ProbeCore {
 public:
  explicit ProbeCore(Symbols& symbols) : symbols_(symbols), types_(core_, symbols) {}

  /// The probe knows each name by how many it sent before.
  void add_name(std::string_view name) { names_.push_back(symbols_.intern(name)); }
  [[nodiscard]] Symbol name(ByteReader& in) const { return names_[in.below(names_.size())]; }
  /// A binder without a type.
  [[nodiscard]] Expr identity(ByteReader& in);

  /// Adds a binding to the program, and returns what GHC's dumps call it.
  Symbol read_binding(ByteReader& in);
  [[nodiscard]] const Core& program() const { return core_; }
  void begin_program();

 private:
  void read_part(char tag, ByteReader& in);
  void reduce(const Expr& expr, std::uint64_t count);
  ExprId read_type(ByteReader& in);
  std::uint32_t read_span(ByteReader& in);
  Symbol qualified(Symbol module, Symbol name);

  Symbols& symbols_;
  Core core_;
  TypeBuilder types_;
  std::vector<Symbol> names_;
  std::vector<ExprId> stack_;
  std::unordered_map<std::uint64_t, Symbol> qualified_;
};

}  // namespace irlog::ghc
