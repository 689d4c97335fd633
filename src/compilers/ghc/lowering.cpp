#include "compilers/ghc/lowering.h"

#include <algorithm>
#include <utility>

namespace irlog::ghc {

Lowering::Lowering(const Core& core, Symbols& symbols)
    : core_(core),
      symbols_(symbols),
      drafts_(symbols),
      atoms_(core, symbols, drafts_),
      alternative_label_(symbols.intern("alt")) {}

void Lowering::lower(const Binding& binding, const Span& span, FunctionSnapshot& function) {
  function_ = &function;
  notes_.clear();
  std::uint32_t site = span.file == Symbol::empty ? nowhere : add_site(span);
  const DraftId root = atoms_.declare(binding.binder, Construct::binding, binding.rhs);
  // GHC's size is that of the right-hand side alone.
  drafts_[root].size = {};
  drafts_.place(root, DraftId::none, site);
  if (site == nowhere) within_notes(binding.rhs, drafts_[root].node.site);
  site = drafts_[root].node.site;

  steps_.push_back({Action::body, binding.rhs, root, root, site});
  while (!steps_.empty()) {
    const Step step = steps_.back();
    steps_.pop_back();
    const auto waiting = static_cast<std::ptrdiff_t>(steps_.size());
    run(step);
    std::reverse(steps_.begin() + waiting, steps_.end());
  }
  drafts_.finish(function, binding.stated);
}

void Lowering::run(const Step& step) {
  switch (step.action) {
    case Action::argument:
    case Action::body:
    case Action::function:
      return write(step);
    case Action::text:
      drafts_[step.draft].attributes += step.text;
      return;
    case Action::parameter:
    case Action::pattern:
      return write_parameter(step);
    case Action::place:
      drafts_[step.draft].defining = true;
      return drafts_.place(step.draft, step.holder, step.site);
    case Action::defined:
      drafts_[step.draft].defining = false;
      return;
    case Action::bind:
      return atoms_.bind(step.expr, step.draft);
    case Action::unbind:
      return atoms_.unbind(step.count);
  }
}

std::uint32_t Lowering::add_site(const Span& span) {
  function_->sites.push_back({{span.file}, span.line, span.column});
  notes_.emplace_back();
  return static_cast<std::uint32_t>(function_->sites.size() - 1);
}

ExprId Lowering::within_notes(ExprId expr, std::uint32_t& site) {
  for (; core_[expr].form == Form::tick && core_[expr].text == Symbol::empty;
       expr = core_.children(expr).front()) {
    const Span& span = core_.spans[core_[expr].span];
    if (span.file == Symbol::empty) continue;
    const std::uint32_t outer = std::exchange(site, add_site(span));
    notes_.back() = {core_.children(expr).front(), outer};
  }
  return expr;
}

void Lowering::plan_text(DraftId draft, std::string_view text) {
  steps_.push_back({.action = Action::text, .draft = draft, .text = text});
}

DraftId Lowering::begin_node(const Step& parent, Construct construct) {
  const DraftId id = drafts_.make(construct);
  drafts_.place(id, parent.holder, parent.site);
  Draft& user = drafts_[parent.draft];
  (parent.action == Action::function ? user.op : user.attributes) += operand_hole;
  user.operands.push_back(id);
  return id;
}

void Lowering::write(Step step) {
  step.expr = within_notes(step.expr, step.site);
  const Expr& expr = core_[step.expr];
  const auto children = core_.children(step.expr);
  if (AtomWriter::is_atom(expr.form) && !step.own_node) {
    Draft& draft = drafts_[step.draft];
    const Symbol head =
        atoms_.write(step.expr, draft, step.action == Action::function ? draft.op : draft.attributes);
    if (step.action != Action::argument) draft.node.head = head;
  } else if (expr.form == Form::lambda) {
    plan_lambda(step);
  } else if (expr.form == Form::let || expr.form == Form::letrec) {
    plan_let(step);
  } else if (expr.form == Form::case_of) {
    plan_case(step);
  } else if (expr.form == Form::alternative) {
    const DraftId id = begin_node(step, Construct::alternative);
    drafts_[id].node.label = alternative_label_;
    plan_pattern(step.expr, id, id, step.site);
  } else if (expr.form == Form::cast) {
    const DraftId id = begin_node(step, Construct::cast);
    steps_.push_back({Action::body, children[0], id, step.holder, step.site});
    plan_text(id, " `cast` ");
    steps_.push_back({Action::argument, children[1], id, step.holder, step.site});
  } else if (expr.form == Form::tick) {
    const DraftId id = begin_node(step, Construct::tick);
    drafts_[id].attributes.append(symbols_.text(expr.text)).append(" ");
    steps_.push_back({Action::body, children[0], id, step.holder, step.site});
  } else {
    plan_application(step);
  }
}

void Lowering::write_parameter(const Step& step) {
  const DraftId id = atoms_.declare(step.expr, Construct::variable);
  Draft& binder = drafts_[id];
  binder.needed = binder.construct == Construct::type_variable;
  if (step.action == Action::parameter) ++binder.size.terms;
  drafts_.place(id, step.holder, step.site);
  atoms_.bind(step.expr, id);
  Draft& owner = drafts_[step.draft];
  owner.attributes += binder.needed ? " @" : " ";
  owner.attributes += operand_hole;
  owner.operands.push_back(id);
}

void Lowering::plan_application(const Step& step) {
  const DraftId id = begin_node(step, Construct::application);
  spine_.clear();
  ExprId function = step.expr;
  for (std::uint32_t site = nowhere; core_[function].form == Form::application;) {
    const auto children = core_.children(function);
    spine_.insert(spine_.end(), children.rbegin(), children.rend() - 1);
    function = within_notes(children.front(), site);
  }
  steps_.push_back({Action::function, function, id, step.holder, step.site});
  for (auto argument = spine_.rbegin(); argument != spine_.rend(); ++argument) {
    if (argument != spine_.rbegin()) plan_text(id, " ");
    steps_.push_back({Action::argument, *argument, id, step.holder, step.site});
  }
}

void Lowering::plan_lambda(const Step& step) {
  const DraftId id = begin_node(step, Construct::lambda);
  drafts_[id].attributes = "\\";
  std::uint32_t bound = 0;
  std::uint32_t site = step.site;
  ExprId body = step.expr;
  while (core_[body].form == Form::lambda) {
    const auto children = core_.children(body);
    for (const ExprId binder : children.first(children.size() - 1)) {
      steps_.push_back({Action::parameter, binder, id, id, site});
      ++bound;
    }
    body = within_notes(children.back(), site);
  }
  plan_text(id, " -> ");
  steps_.push_back({Action::body, body, id, id, site});
  steps_.push_back({.action = Action::unbind, .count = bound});
}

void Lowering::plan_let(const Step& step) {
  const auto children = core_.children(step.expr);
  const auto count = static_cast<std::uint32_t>(children.size() / 2);
  const bool recursive = core_[step.expr].form == Form::letrec;
  for (std::size_t i = 0; i < count; ++i) {
    const ExprId binder = children[2 * i];
    const bool joins = core_[binder].kind == BinderKind::join_point;
    // One binder alone is recursive only if it turns out to be used so.
    const Construct construct = count > 1 ? (joins ? Construct::joinrec : Construct::letrec)
                                          : (joins ? Construct::join : Construct::let);
    const DraftId id = atoms_.declare(binder, construct, children[2 * i + 1]);
    ++drafts_[id].size.terms;
    if (recursive) atoms_.bind(binder, id);
    steps_.push_back({Action::place, binder, id, step.holder, step.site});
    steps_.push_back({Action::body, children[2 * i + 1], id, id, step.site});
    steps_.push_back({Action::defined, binder, id});
    if (!recursive) steps_.push_back({Action::bind, binder, id});
  }
  Step body = step;
  body.expr = children.back();
  body.own_node = true;
  steps_.push_back(body);
  steps_.push_back({.action = Action::unbind, .count = count});
}

void Lowering::plan_pattern(ExprId alternative, DraftId draft, DraftId holder, std::uint32_t site) {
  const auto children = core_.children(alternative);
  ++drafts_[draft].size.terms;
  plan_text(draft, symbols_.text(core_[alternative].text));
  for (const ExprId binder : children.first(children.size() - 1))
    steps_.push_back({Action::pattern, binder, draft, holder, site});
  plan_text(draft, " -> ");
  steps_.push_back({Action::argument, children.back(), draft, holder, site});
  steps_.push_back({.action = Action::unbind, .count = static_cast<std::uint32_t>(children.size() - 1)});
}

void Lowering::plan_case(const Step& step) {
  const DraftId id = begin_node(step, Construct::case_of);
  const auto children = core_.children(step.expr);
  const auto alternatives = children.subspan(2);
  // GHC floats a note out of what a case forces, so that it covers the code that follows too.
  const bool floated =
      step.site != nowhere && notes_[step.site].around == step.expr && notes_[step.site].outer != nowhere;
  drafts_[id].attributes = "case ";
  steps_.push_back({Action::argument, children[0], id, step.holder, step.site});
  plan_text(id, " of");
  steps_.push_back({Action::parameter, children[1], id, step.holder, step.site});
  for (const ExprId& alternative : alternatives) {
    plan_text(id, &alternative == alternatives.data() ? " { " : "; ");
    if (alternatives.size() == 1) {
      plan_pattern(alternative, id, step.holder, floated ? notes_[step.site].outer : step.site);
    } else {
      steps_.push_back({Action::argument, alternative, id, step.holder, step.site});
    }
  }
  plan_text(id, alternatives.empty() ? " {}" : " }");
  steps_.push_back({.action = Action::unbind, .count = 1});
}

}  // namespace irlog::ghc
