#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include "compilers/ghc/core_drafts.h"
#include "compilers/ghc/core_scopes.h"

namespace irlog::ghc {

/// Spells the variables, literals and types of one program, with no local name in the text.
class AtomWriter {
 public:
  AtomWriter(const Core& core, Symbols& symbols, Drafts& drafts);

  [[nodiscard]] static bool is_atom(Form form) {
    return form == Form::variable || form == Form::literal || form == Form::type || form == Form::coercion;
  }

  /// Appends to `text`, which is a field of `draft`. Returns the `head` of a variable.
  Symbol write(ExprId atom, Draft& draft, std::string& text);
  /// A draft for a binder, not yet placed or in scope, with its type and that type's size. A `forall`
  /// in the type takes its names from the lambdas that `rhs` begins with.
  DraftId declare(ExprId binder, Construct construct, ExprId rhs = ExprId::none);

  void bind(ExprId binder, DraftId draft) { scopes_.bind(core_[binder].key, {.draft = draft}); }
  void unbind(std::size_t count) { scopes_.unbind(count); }

 private:
  /// One of the three.
  struct Meaning {
    DraftId draft = DraftId::none;
    Symbol function = Symbol::empty;
    Symbol spelling = Symbol::empty;  // of a variable that is bound within a type
  };

  Symbol variable(const Expr& variable, Draft& draft, std::string& text);
  void type(ExprId type, Draft& draft, std::string& text, ExprId rhs);
  [[nodiscard]] std::vector<ExprId> type_parameters(ExprId rhs) const;
  DraftId draft_of_type_variable(ExprId binder);

  const Core& core_;
  Symbols& symbols_;
  Drafts& drafts_;
  Scopes<Meaning> scopes_;
  std::unordered_map<ExprId, DraftId> awaited_;  // type variables that a signature has named already
  Table<Symbol, Symbol> heads_;
};

}  // namespace irlog::ghc
