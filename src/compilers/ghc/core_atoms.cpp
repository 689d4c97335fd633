#include "compilers/ghc/core_atoms.h"

#include <algorithm>

#include "compilers/ghc/core_names.h"

namespace irlog::ghc {
namespace {

/// A longer coercion says nothing to a reader, and is given by its size.
constexpr std::size_t longest_coercion = 160;

bool needs_brackets(std::string_view type) {
  int depth = 0;
  for (const char c : type) {
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    if (c == ' ' && depth == 0) return !type.starts_with('"');
  }
  return false;
}

/// `a`, `b` and so on, unless those could be taken for the names of other variables.
std::string bound_name(std::size_t index, bool alone) {
  return alone && index < 26 ? std::string(1, static_cast<char>('a' + index))
                             : 't' + std::to_string(index + 1);
}

}  // namespace

AtomWriter::AtomWriter(const Core& core, Symbols& symbols, Drafts& drafts)
    : core_(core), symbols_(symbols), drafts_(drafts) {
  for (const Binding& binding : core.bindings)
    scopes_.bind(core[binding.binder].key, {.function = core[binding.binder].hint});
}

Symbol AtomWriter::variable(const Expr& variable, Draft& draft, std::string& text) {
  const Meaning* meaning = scopes_.find(variable.key);
  if (meaning == nullptr) {
    const std::string_view name = symbols_.text(variable.text);
    text += name.empty() ? "_" : has_unique(name) ? without_unique(name) : name;
    if (number(variable.text) >= heads_.size()) heads_.resize(symbols_.size());
    Symbol& head = heads_[variable.text];
    if (head == Symbol::empty) head = symbols_.intern(unqualified(name));
    return head;
  }
  if (meaning->function != Symbol::empty) {
    text += function_hole;
    draft.references.push_back(meaning->function);
    return meaning->function;
  }
  if (meaning->draft == DraftId::none) {
    text += symbols_.text(meaning->spelling);
    return Symbol::empty;
  }
  text += operand_hole;
  draft.operands.push_back(meaning->draft);
  Draft& binder = drafts_[meaning->draft];
  binder.needed = true;
  if (binder.defining && binder.construct == Construct::let) binder.construct = Construct::letrec;
  if (binder.defining && binder.construct == Construct::join) binder.construct = Construct::joinrec;
  return binder.node.hint;
}

std::vector<ExprId> AtomWriter::type_parameters(ExprId rhs) const {
  std::vector<ExprId> found;
  while (rhs != ExprId::none && (core_[rhs].form == Form::lambda || core_[rhs].form == Form::tick)) {
    for (const ExprId child : core_.children(rhs)) {
      if (core_[child].form == Form::binder && core_[child].kind == BinderKind::type) found.push_back(child);
    }
    rhs = core_.children(rhs).back();
  }
  return found;
}

void AtomWriter::type(ExprId type, Draft& draft, std::string& text, ExprId rhs) {
  std::string_view rest = symbols_.text(core_[type].text);
  const auto holes = core_.children(type);
  const auto is_binder = [&](ExprId hole) { return core_[hole].form == Form::binder; };
  const bool binds = std::ranges::any_of(holes, is_binder);
  const std::vector<ExprId> parameters = binds ? type_parameters(rhs) : std::vector<ExprId>{};
  const bool alone = binds && parameters.empty() && std::ranges::all_of(holes, [&](ExprId hole) {
                       return scopes_.find(core_[hole].key) == nullptr;
                     });
  std::size_t bound = 0;
  for (const ExprId hole : holes) {
    const std::size_t at = rest.find(operand_hole);
    if (at == std::string_view::npos) break;
    text += rest.substr(0, at);
    rest.remove_prefix(at + 1);
    if (is_binder(hole)) {
      Meaning meaning;
      if (bound < parameters.size()) {
        meaning.draft = awaited_[parameters[bound]] = drafts_.make(Construct::type_variable);
      } else {
        meaning.spelling = symbols_.intern(bound_name(bound, alone));
      }
      scopes_.bind(core_[hole].key, meaning);
      ++bound;
    }
    variable(core_[hole], draft, text);
  }
  text += rest;
  scopes_.unbind(bound);
}

Symbol AtomWriter::write(ExprId atom, Draft& draft, std::string& text) {
  const Expr& expr = core_[atom];
  const std::string_view spelled = symbols_.text(expr.text);
  if (expr.form == Form::variable || expr.form == Form::literal) {
    ++draft.size.terms;
    if (expr.form == Form::variable) return variable(expr, draft, text);
    text += spelled;
    return Symbol::empty;
  }
  (expr.form == Form::type ? draft.size.types : draft.size.coercions) += expr.size;
  if (draft.construct != Construct::cast) text += expr.form == Form::type ? "@" : "@~";
  if (expr.form == Form::coercion && (spelled.empty() || spelled.size() > longest_coercion)) {
    text += expr.size == 0 ? "<Co>" : "<Co:" + std::to_string(expr.size) + '>';
    return Symbol::empty;
  }
  const bool bracketed = expr.form == Form::coercion || needs_brackets(spelled);
  if (bracketed) text += '(';
  type(atom, draft, text, ExprId::none);
  if (bracketed) text += ')';
  return Symbol::empty;
}

DraftId AtomWriter::draft_of_type_variable(ExprId binder) {
  const auto awaited = awaited_.extract(binder);
  return awaited ? awaited.mapped() : drafts_.make(Construct::type_variable);
}

DraftId AtomWriter::declare(ExprId binder, Construct construct, ExprId rhs) {
  const Expr& expr = core_[binder];
  const bool is_type = expr.kind == BinderKind::type;
  const DraftId id =
      is_type && construct == Construct::variable ? draft_of_type_variable(binder) : drafts_.make(construct);
  Draft& draft = drafts_[id];
  draft.node.label = expr.text;
  draft.node.hint = expr.hint;
  const ExprId its_type = expr.child_count == 0 ? ExprId::none : core_.children(binder).front();
  // No type is smaller than 1.
  draft.size.types = its_type == ExprId::none ? 1 : core_[its_type].size;
  if (its_type != ExprId::none && !is_type) type(its_type, draft, draft.type, rhs);
  return id;
}

}  // namespace irlog::ghc
