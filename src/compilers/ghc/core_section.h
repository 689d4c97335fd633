#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "compilers/ghc/core.h"
#include "compilers/ghc/log_splitter.h"
#include "irlog/symbols.h"

namespace irlog::ghc {

/// Reads the successive sections that show one module's program, and spells each name alike in all.
class CoreSections {
 public:
  explicit CoreSections(Symbols& symbols) : symbols_(symbols) {}

  /// Whether a section is the program after a pass, as against statistics or another IR.
  [[nodiscard]] static bool shows_program(const LogEntry& section);

  /// Throws if the section is not Core, or is cut off.
  [[nodiscard]] Core read(const LogEntry& section);

  /// What its binders or else the log call the module. Empty if neither does.
  [[nodiscard]] const std::string& module() const { return module_; }
  /// The hint of the latest program's binding that the log calls so, if there is one.
  [[nodiscard]] std::optional<Symbol> binding(std::string_view name) const;

 private:
  void drop_own_module(Core& program, const LogEntry& section);
  void spell_as_before(Core& program, const LogEntry& section);
  void name_bindings(Core& program);

  Symbols& symbols_;
  std::string module_;
  std::unordered_set<Symbol> bindings_;
  std::unordered_set<Symbol> spellings_;  // of variables and patterns so far
  std::unordered_set<Symbol> own_names_;  // of the top-level bindings that had no unique
  std::unordered_set<Symbol> locals_;     // hints that were bound within a binding
};

}  // namespace irlog::ghc
