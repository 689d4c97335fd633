#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compilers/ghc/core.h"
#include "compilers/ghc/core_scanner.h"
#include "compilers/ghc/printed_types.h"

namespace irlog::ghc {

/// Reads Core as GHC prints it. What is unfinished is on a stack, so that no depth is a danger.
///
/// A name is its own key and hint, unique and all. Each call throws where the text is not Core.
class CoreParser {
 public:
  CoreParser(Core& core, Symbols& symbols) : core_(core), symbols_(symbols), types_(core, symbols) {}

  ExprId expression(CoreScanner& in);
  /// The binder of a definition with its type, up to and without the second mention of its name.
  ExprId signature(CoreScanner& in, BinderKind kind);
  /// A rule's `Before`: a function with `TyArg`s and `ValArg`s.
  ExprId call(CoreScanner& in);

 private:
  /// What the expression being read will be a part of.
  enum class Context : std::uint8_t { body, application, brackets, definition, scrutinee, alternatives };
  /// What to read next.
  enum class Need : std::uint8_t { expression, arguments, end };
  struct Open {
    Context context;
    Expr expr;
    std::size_t first;  // of its children, in `done_`
  };

  void open(Context context, const Expr& expr) { open_.push_back({context, expr, done_.size()}); }
  void close();
  Need begin(CoreScanner& in);
  Need arguments(CoreScanner& in);
  Need end(CoreScanner& in);
  Need end_brackets(CoreScanner& in);
  Need end_definition(CoreScanner& in);
  Need definition(CoreScanner& in);
  Need alternative(CoreScanner& in);
  void tick(CoreScanner& in);
  ExprId atom(CoreScanner& in);
  ExprId binder(CoreScanner& in);
  Expr named(Form form, std::string_view word);

  Core& core_;
  Symbols& symbols_;
  PrintedTypes types_;
  std::vector<Open> open_;
  std::vector<ExprId> done_;
};

}  // namespace irlog::ghc
