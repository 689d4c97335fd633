#include "compilers/ghc/firings.h"

#include <algorithm>
#include <unordered_map>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/core_parser.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

/// A function and its arguments.
struct Call {
  ExprId function;
  std::vector<ExprId> arguments;
};

Call call_of(const Core& core, ExprId expr) {
  Call call{expr, {}};
  while (core[call.function].form == Form::application || core[call.function].form == Form::tick) {
    const auto children = core.children(call.function);
    call.arguments.insert(call.arguments.end(), children.rbegin(), children.rend() - 1);
    call.function = children.front();
  }
  std::ranges::reverse(call.arguments);
  return call;
}

/// The names by which the nodes of some Core will be known.
struct Names {
  std::vector<Symbol> nodes;  // heads and binders, in reading order
  std::vector<Symbol> heads;
  std::vector<Symbol> mentioned;  // free variables that are not applied here, but may come to be
};

/// The lambdas that each expression begins with are about to be applied, unless `whole`.
Names names_in(const Core& core, std::span<const ExprId> exprs, bool whole) {
  Names names;
  std::unordered_map<std::uint64_t, Symbol> bound;
  std::vector<std::pair<ExprId, bool>> stack;
  for (const ExprId expr : exprs) stack.emplace_back(expr, !whole);
  std::ranges::reverse(stack);
  while (!stack.empty()) {
    const auto [id, leading] = stack.back();
    stack.pop_back();
    const Expr& expr = core[id];
    const auto children = core.children(id);
    if (expr.form == Form::binder) {
      bound[expr.key] = expr.hint;
      (leading ? names.mentioned : names.nodes).push_back(expr.hint);
    } else if (expr.form == Form::variable) {
      if (bound.contains(expr.key)) continue;
      (leading ? names.nodes : names.mentioned).push_back(expr.text);
      if (leading) names.heads.push_back(expr.text);
    } else if (expr.form != Form::type && expr.form != Form::coercion) {
      const bool passes_on =
          leading && (expr.form == Form::lambda || expr.form == Form::tick || expr.form == Form::cast);
      for (std::size_t i = children.size(); i-- > 0;) {
        const bool applied =
            expr.form == Form::application && i == 0 && core[children[0]].form != Form::lambda;
        stack.emplace_back(children[i], passes_on || applied);
      }
    }
  }
  return names;
}

/// `names` less one of each of `others`, counting from the end.
std::vector<Symbol> without(std::vector<Symbol> names, const std::vector<Symbol>& others) {
  std::unordered_map<Symbol, std::uint32_t> counts;
  for (const Symbol name : others) ++counts[name];
  for (std::size_t i = names.size(); i-- > 0;) {
    if (std::uint32_t& count = counts[names[i]]; count > 0) {
      --count;
      names[i] = Symbol::empty;
    }
  }
  std::erase(names, Symbol::empty);
  return names;
}

/// It enters the ids of commits, which no unique may.
std::string brief_name(const Core& core, ExprId expr, const Symbols& symbols) {
  const std::string_view text = symbols.text(core[expr].text);
  if (core[expr].form == Form::literal) return std::string(text);
  if (core[expr].form != Form::variable || text.empty()) return "_";
  return std::string(qualifier(text).empty() ? without_unique(text) : text);
}

std::string brief(const Core& core, const Call& call, const Symbols& symbols) {
  std::string text = brief_name(core, call.function, symbols);
  for (const ExprId argument : call.arguments) {
    const Form form = core[argument].form;
    if (form == Form::type || form == Form::coercion) continue;
    text += form == Form::application
                ? " (" + brief_name(core, call_of(core, argument).function, symbols) + " ..)"
                : ' ' + brief_name(core, argument, symbols);
  }
  return call.arguments.empty() ? text + " .." : text;
}

/// From `    NAME:` to the next field.
std::string_view field(std::string_view text, std::string_view name) {
  const std::string label = "    " + std::string(name) + ':';
  const std::size_t start = text.starts_with(label) ? 0 : text.find('\n' + label);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start == 0 ? 0 : start + 1);
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && text.substr(end + 1).starts_with("     "))
    end = text.find('\n', end + 1);
  return text.substr(0, end);
}

std::string_view value_of(std::string_view field) { return trimmed(field.substr(field.find(':') + 1)); }

void add_to_note(std::string& note, std::string_view field) {
  if (field.empty()) return;
  for (const std::string_view line : lines_of(field))
    note.append(note.empty() ? "" : "\n").append(line.substr(4));
}

std::string_view plain(std::string_view name) {
  return unqualified(has_unique(name) ? without_unique(name) : name);
}

/// Once a function is split, GHC inlines its wrapper under its name, even if it is NOINLINE.
Decision noting_wrapper(Decision decision, std::string_view callee, const Firing& firing, Symbols& symbols) {
  const std::string worker = "$w" + std::string(plain(callee));
  if (std::ranges::none_of(firing.makes, [&](Symbol name) { return plain(symbols.text(name)) == worker; }))
    return decision;
  const std::string_view reason = symbols.text(decision.reason);
  const std::size_t phase = reason.find("in phase");
  decision.reason =
      symbols.intern("only its wrapper, which calls " + worker +
                     (phase == std::string_view::npos ? "" : ", " + std::string(reason.substr(phase))));
  return decision;
}

}  // namespace

void describe(Firing& firing, const Core& core, ExprId before, ExprId after, Symbols& symbols) {
  Names given;
  if (before != ExprId::none) {
    const Call call = call_of(core, before);
    given = names_in(core, call.arguments, true);
    firing.takes = {core[call.function].text};
    firing.redex = symbols.intern(brief(core, call, symbols));
  }
  if (after == ExprId::none) return;
  const Call result = call_of(core, after);
  // A rule that GHC has built in shows its result with the arguments already in it.
  const bool is_template = core[result.function].form == Form::lambda;
  const Names made = names_in(core, {is_template ? &result.function : &after, 1}, false);
  const Names kept = is_template ? names_in(core, result.arguments, true) : made;
  std::ranges::copy(without(given.heads, kept.heads), std::back_inserter(firing.takes));
  firing.makes = is_template ? made.nodes : without(made.nodes, given.nodes);
  std::ranges::copy(is_template ? made.mentioned : without(made.mentioned, given.mentioned),
                    std::back_inserter(firing.makes));
}

void report_firing(CoreUnit& unit, const LogEntry& entry, Symbol function, Symbols& symbols,
                   const Decision& decision) {
  const bool is_rule = entry.kind == LogEntry::Kind::rule;
  const std::string_view call = field(entry.text, "Before");
  const std::string_view result = field(entry.text, is_rule ? "After" : "Inlined fn");
  // The short form is `Rule fired: NAME (MODULE)`.
  const std::string name = !is_rule              ? std::string(without_package(entry.title))
                           : entry.title.empty() ? squeezed(value_of(field(entry.text, "Rule")))
                                                 : entry.title.substr(0, entry.title.rfind(" ("));
  if (name.empty()) return;
  std::string note = is_rule ? "" : "Inlining done: " + name;
  add_to_note(note, call);
  add_to_note(note, result);

  Core core;
  CoreParser parser(core, symbols);
  ExprId before = ExprId::none;
  ExprId after = ExprId::none;
  if (!is_rule) before = core.add({.form = Form::variable, .text = symbols.intern(name)});
  try {
    if (CoreScanner in(entry, value_of(call)); !call.empty()) before = parser.call(in);
    if (CoreScanner in(entry, value_of(result)); !result.empty()) after = parser.expression(in);
  } catch (const Error&) {
    after = ExprId::none;
  }
  Firing firing{.function = function, .note = symbols.intern(note)};
  describe(firing, core, before, after, symbols);
  if (is_rule) return unit.fired(name, std::move(firing));
  const Decision made = noting_wrapper(decision, name, firing, symbols);
  unit.inlined(name, std::move(firing), made);
}

}  // namespace irlog::ghc
