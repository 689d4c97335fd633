#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/index.h"

namespace irlog::ghc {

/// An expression of one `Core`.
enum class ExprId : std::uint32_t { none = UINT32_MAX };

/// Each comment lists the children, then says what `Expr::text` is.
enum class Form : std::uint8_t {
  variable,     ///< none; its name, `Module.name` if it has a module. Unused if a local binder has its key
  literal,      ///< none; as Core spells it. A foreign call is a literal too
  application,  ///< the function, then its arguments. The function may be an application itself
  lambda,       ///< binders, then the body
  let,          ///< a binder, its right-hand side, the body
  letrec,       ///< any number of binders, each followed by its right-hand side, then the body
  case_of,      ///< the scrutinee, a binder, then the alternatives
  alternative,  ///< binders, then the body; the constructor, the literal, or `__DEFAULT`
  cast,         ///< an expression and a coercion
  tick,         ///< the body; as Core spells it, or nothing for a source note, which has a `span`
  binder,       ///< its type or kind, if known; its name, without module or unique
  /// A `variable` or, after `forall`, a `binder` for each `operand_hole` of the text, which has no
  /// `@` and no brackets around it. See `TypeBuilder`.
  type,
  coercion,  ///< like a type; the text is empty if only the size is known
};

enum class BinderKind : std::uint8_t { term, join_point, type };

/// Where something is in the source. Lines and columns count from 1.
struct Span {
  Symbol file = Symbol::empty;  ///< empty if that is not known
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

struct Expr {
  Form form = Form::literal;
  BinderKind kind = BinderKind::term;
  Symbol text = Symbol::empty;
  /// Ties a variable to the innermost binder with this key, else to a top-level one, else to none.
  /// GHC's unique will do.
  std::uint64_t key = 0;
  /// What GHC calls a binder, as in `go_s1Ab`. See `hint_for`.
  Symbol hint = Symbol::empty;
  std::uint32_t size = 0;  ///< of a type or coercion, as GHC counts it
  std::uint32_t span = 0;  ///< in `Core::spans`, for a binder or a source note
  std::uint32_t first_child = 0;
  std::uint32_t child_count = 0;
};

/// GHC's measure of a right-hand side.
struct CoreSize {
  std::uint64_t terms = 0;
  std::uint64_t types = 0;
  std::uint64_t coercions = 0;

  CoreSize& operator+=(const CoreSize& more) {
    terms += more.terms;
    types += more.types;
    coercions += more.coercions;
    return *this;
  }
};

/// One top-level binding. No two of a program have the same key or the same hint.
struct Binding {
  ExprId binder = ExprId::none;
  /// With `none`, the binding is as it last was under its hint, and the binder needs no type.
  ExprId rhs = ExprId::none;
  /// GHC made the name up, so it may change. See `is_made_up`.
  bool local = false;
  /// GHC's own count, if the reader has it. It stands in for the types and coercions that a dump
  /// leaves out. Terms are always counted from the tree.
  CoreSize stated;
};

/// A module's Core at one moment, or any loose expressions.
///
/// The tree is flat, so that no depth is a danger: make children before their parent, and walk it
/// with a stack. A type may have many parents.
struct Core {
  Table<ExprId, Expr> exprs;
  std::vector<ExprId> child_pool;
  std::vector<Span> spans{Span{}};  ///< the first stands for none
  std::vector<Binding> bindings;    ///< in the program's order

  const Expr& operator[](ExprId id) const { return exprs[id]; }
  [[nodiscard]] std::span<const ExprId> children(ExprId id) const {
    return {child_pool.data() + exprs[id].first_child, exprs[id].child_count};
  }

  /// Makes a parent of the end of a reader's stack, from `first` on, and puts it there instead.
  void reduce(const Expr& expr, std::vector<ExprId>& stack, std::size_t first) {
    const ExprId parent = add(expr, std::span(stack).subspan(first));
    stack.resize(first);
    stack.push_back(parent);
  }

  /// `children` must not be a part of `child_pool`.
  ExprId add(Expr expr, std::span<const ExprId> children = {}) {
    expr.first_child = static_cast<std::uint32_t>(child_pool.size());
    expr.child_count = static_cast<std::uint32_t>(children.size());
    child_pool.insert(child_pool.end(), children.begin(), children.end());
    return exprs.add(expr);
  }
  ExprId add(const Expr& expr, std::initializer_list<ExprId> children) {
    return add(expr, std::span(children.begin(), children.size()));
  }
  std::uint32_t add(const Span& span) {
    spans.push_back(span);
    return static_cast<std::uint32_t>(spans.size() - 1);
  }
};

}  // namespace irlog::ghc
