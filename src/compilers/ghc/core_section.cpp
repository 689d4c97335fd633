#include "compilers/ghc/core_section.h"

#include <algorithm>
#include <array>

#include "compilers/ghc/core_hints.h"
#include "compilers/ghc/core_names.h"
#include "compilers/ghc/core_parser.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

/// The number after `label`, which may have commas. Zero if there is none.
std::uint64_t count_after(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  if (at == std::string_view::npos) return 0;
  std::string digits(trimmed(text.substr(at + label.size(), 40)));
  digits.resize(std::min(digits.size(), digits.find_first_not_of("0123456789,")));
  std::erase(digits, ',');
  return parse_count(digits).value_or(0);
}

/// As in GHC's `Result size`.
std::uint64_t terms_in(const Core& program) {
  std::uint64_t terms = program.bindings.size();
  for (const Expr& expr : program.exprs) {
    if (expr.form == Form::lambda) {
      terms += expr.child_count - 1;
    } else if (expr.form == Form::let || expr.form == Form::letrec) {
      terms += expr.child_count / 2;
    } else if (expr.form == Form::literal || expr.form == Form::case_of || expr.form == Form::alternative ||
               (expr.form == Form::variable && expr.kind != BinderKind::type)) {
      ++terms;
    }
  }
  return terms;
}

/// As against a message of the build tool's that follows the program.
bool begins_binding(CoreScanner in) {
  if (in.peek().empty()) return false;
  in.word("a name");
  return in.peek() == "::" || in.peek() == "=" || in.rest().starts_with("[InlPrag") ||
         in.rest().starts_with("[Occ") || in.rest().starts_with("[Dmd") ||
         contains(in.rest().substr(0, 7), "Id");
}

Binding read_binding(CoreParser& parser, CoreScanner& in, const LogEntry& section) {
  const ExprId binder = parser.signature(in, BinderKind::term);
  if (in.peek() != "=") in.word("the binding's name again");
  in.expect("=");
  CoreScanner rhs(section, in.block(0));
  const Binding binding{.binder = binder, .rhs = parser.expression(rhs)};
  if (rhs.next() != '\0') throw rhs.expected("the end of the binding");
  return binding;
}

Core parse(const LogEntry& section, Symbols& symbols) {
  Core program;
  CoreParser parser(program, symbols);
  CoreScanner in(section, section.text);
  std::uint64_t total = 0;
  std::string_view comment;
  while (in.next() != '\0' && !in.rest().starts_with("------ Local rules")) {
    if (in.rest().starts_with("-- RHS size")) {
      comment = in.block(0);
    } else if (in.column() == 0 && (!comment.empty() || begins_binding(in))) {
      program.bindings.push_back(read_binding(parser, in, section));
      program.bindings.back().stated = {0, count_after(comment, "types:"),
                                        count_after(comment, "coercions:")};
      comment = {};
    } else if (const std::string_view other = in.block(0); other.starts_with("Result size")) {
      total = count_after(other, "terms:");
    }
  }
  if (!comment.empty() || (section.last && (program.bindings.empty() ? total > 0 || section.text.size() < 60
                                                                     : terms_in(program) < total)))
    throw in.expected("more bindings");
  return program;
}

}  // namespace

bool CoreSections::shows_program(const LogEntry& section) {
  constexpr std::array<std::string_view, 17> passes{
      "Desugar",         "Simplifier",    "Specialise",          "SpecConstr",     "Float ",
      "Called arity",    "Demand analy",  "Constructed Product", "Worker Wrapper", "Exitification",
      "Common sub-expr", "Liberate case", "Static argument",     "Tidy Core",      "CorePrep",
      "Core plugin",     "Add late cost"};
  const std::string_view title = section.title;
  if (contains(title, "statistics") || contains(title, "signatures") || contains(title, "rules") ||
      title.ends_with(':'))
    return false;
  return std::ranges::any_of(passes, [&](std::string_view pass) { return title.starts_with(pass); }) ||
         section.text.starts_with("Result size of " + section.title);
}

// GHC names the module of a binding or not, by what is in scope in the source.
void CoreSections::drop_own_module(Core& program, const LogEntry& section) {
  for (const Binding& binding : program.bindings) {
    if (module_.empty()) module_ = qualifier(symbols_.text(program[binding.binder].hint));
  }
  if (module_.empty()) module_ = section.module;
  if (module_.empty()) return;
  for (Expr& expr : program.exprs) {
    if (expr.form != Form::variable && expr.form != Form::binder && expr.form != Form::alternative) continue;
    Symbol& name = expr.form == Form::binder ? expr.hint : expr.text;
    const std::string_view text = symbols_.text(name);
    if (!text.starts_with(module_) || qualifier(text) != module_) continue;
    name = symbols_.intern(unqualified(text));
    expr.key = number(name);
  }
}

// Only CorePrep's dump gives the module of every name.
void CoreSections::spell_as_before(Core& program, const LogEntry& section) {
  const bool qualifies_all = section.title == "CorePrep";
  for (Expr& expr : program.exprs) {
    if (expr.form != Form::variable && expr.form != Form::alternative) continue;
    if (!qualifies_all) {
      spellings_.insert(expr.text);
    } else if (!spellings_.contains(expr.text)) {
      const Symbol bare = symbols_.intern(unqualified(symbols_.text(expr.text)));
      if (spellings_.contains(bare)) expr.text = bare;
    }
  }
}

void CoreSections::name_bindings(Core& program) {
  distinguish_hints(program, symbols_);
  bindings_.clear();
  for (Binding& binding : program.bindings) {
    Expr& binder = program.exprs[binding.binder];
    const Symbol printed{static_cast<std::uint32_t>(binder.key)};
    const std::string_view name = symbols_.text(printed);
    const Symbol stem = symbols_.intern(without_unique(name));
    const bool unique = stem != printed && !own_names_.contains(printed) &&
                        (has_unique(name) || locals_.contains(printed) ||
                         (own_names_.contains(stem) && name.substr(name.rfind('_')).starts_with("_r")));
    binder.text = unique ? stem : printed;
    binding.local = unique || is_made_up(name);
    bindings_.insert(binder.hint);
  }
  for (const Binding& binding : program.bindings) {
    if (program[binding.binder].text == program[binding.binder].hint)
      own_names_.insert(program[binding.binder].hint);
  }
  for (const Expr& expr : program.exprs) {
    if (expr.form == Form::binder && !bindings_.contains(expr.hint)) locals_.insert(expr.hint);
  }
}

Core CoreSections::read(const LogEntry& section) {
  Core program = parse(section, symbols_);
  drop_own_module(program, section);
  spell_as_before(program, section);
  name_bindings(program);
  return program;
}

std::optional<Symbol> CoreSections::binding(std::string_view name) const {
  const Symbol hint = symbols_.intern(unqualified(without_package(name)));
  return bindings_.contains(hint) ? std::optional(hint) : std::nullopt;
}

}  // namespace irlog::ghc
