#include "compilers/ghc/stg_dialect.h"

#include <algorithm>

#include "compilers/ghc/costs.h"
#include "compilers/ghc/stg_syntax.h"

namespace irlog::ghc {
namespace {

/// Deeper code is indented no further, so that the text stays linear in size.
constexpr std::size_t deepest = 40;

/// Empty for what GHC does not count.
std::string_view counter_of(StgForm form, bool top) {
  switch (form) {
    case StgForm::function:
      return top ? "ReEntrantBinds_Top" : "ReEntrantBindsBinds_Nested";
    case StgForm::thunk:
      return top ? "UpdatableBinds_Top" : "UpdatableBinds_Nested";
    case StgForm::single_entry:
      return top ? "SingleEntryBinds_Top" : "SingleEntryBinds_Nested";
    case StgForm::constructor:
      return top ? "ConstructorBinds_Top" : "ConstructorBinds_Nested";
    case StgForm::string:
    case StgForm::literal:
      return "Literals";
    case StgForm::let_no_escape:
      return "LetNoEscapes";
    case StgForm::case_of:
      return "StgCases";
    case StgForm::application:
      return "Applications";
    case StgForm::constructor_application:
      return "ConstructorApps";
    case StgForm::primitive_application:
      return "PrimitiveApps";
    default:
      return {};
  }
}

std::string syntax(const History& history, NodeIndex node) {
  const Node& fields = history.nodes[node];
  if (fields.attributes == Symbol::empty) return std::string(history.text(fields.op));
  return Filler(history, node).fill(fields.attributes);
}

/// Lays a binding out by indentation, with a simple scrutinee or body on its owner's line.
class Printer {
 public:
  explicit Printer(const Tree& tree)
      : tree_(tree), history_(tree.history()), inner_(history_.values.size()) {}

  std::vector<PrintedLine> run() && {
    for (const Listed& listed : listing(tree_)) {
      if (form(listed.value) != StgForm::binder) print(listed.value, tree_.block(listed.value));
    }
    return std::move(lines_);
  }

 private:
  [[nodiscard]] StgForm form(ValueId value) const {
    return tree_.alive(value) ? form_of(history_, tree_.node(value)) : StgForm::binder;
  }

  void print(ValueId value, ValueId holder) {
    const std::string text = syntax(history_, tree_.node(value));
    const bool simple = form(value) >= StgForm::literal;
    const bool first = !lines_.empty() && lines_.back().value == holder;
    if (simple && first) {
      lines_.back().text += ' ' + text;
      return;
    }
    std::size_t depth = tree_.alive(holder) ? inner_[holder] : 0;
    bool only = false;
    if (form(value) == StgForm::alternative && tree_.alive(holder)) {
      const bool earliest = form(tree_.previous(value)) != StgForm::alternative;
      only = earliest && tree_.next(value) == ValueId::none;
      if (earliest && !lines_.empty()) lines_.back().text += ' ' + syntax(history_, tree_.node(holder));
    }
    // As in GHC's own dumps, a chain of cases with one alternative each does not drift to the right.
    if (only) --depth;
    inner_[value] = only ? depth : depth + 1;
    std::string line(2 * std::min(depth, deepest), ' ');
    if (is_binding(form(value))) {
      if (holder != ValueId::none && form(holder) != StgForm::let_no_escape) line += "let ";
      line += history_.name(value) + " = ";
    }
    lines_.push_back({line + (form(value) == StgForm::case_of ? "case" : text), value});
  }

  const Tree& tree_;
  const History& history_;
  Table<ValueId, std::size_t> inner_;  // the depth of what each value holds
  std::vector<PrintedLine> lines_;
};

class StgDialect final : public Dialect {
 public:
  [[nodiscard]] std::string text(const History& history, ValueId value, NodeIndex node) const override {
    const bool is_case = form_of(history, node) == StgForm::case_of;
    return history.name(value) + (is_case ? " = case " : " = ") + syntax(history, node);
  }

  [[nodiscard]] std::vector<PrintedLine> print(const Tree& tree) const override {
    return Printer(tree).run();
  }

  [[nodiscard]] const CostModel* costs() const override { return &stg_costs(); }

  [[nodiscard]] Size size(const Tree& tree) const override {
    const History& history = tree.history();
    std::array<std::uint64_t, stg_counters.size()> counts{};
    const auto count = [&](std::string_view counter, std::uint64_t more) {
      if (!counter.empty())
        counts.at(std::ranges::find(stg_counters, counter) - stg_counters.begin()) += more;
    };
    for (const ValueId value : history.values.keys()) {
      if (!tree.alive(value)) continue;
      const StgForm form = form_of(history, tree.node(value));
      count(counter_of(form, tree.block(value) == ValueId::none), 1);
      if (!is_closure(form)) continue;
      const std::string_view text = history.text(history.nodes[tree.node(value)].attributes);
      count("FreeVariables", std::ranges::count(text.substr(0, text.find('}')), operand_hole));
    }
    Size size = Dialect::size(tree);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (counts.at(i) > 0) size.emplace_back(stg_counters.at(i), counts.at(i));
    }
    return size;
  }
};

}  // namespace

StgForm form_of(const History& history, NodeIndex node) {
  const auto* const op = std::ranges::find(stg_ops, history.text(history.nodes[node].op));
  return op == stg_ops.end() ? StgForm::binder : static_cast<StgForm>(op - stg_ops.begin());
}

const Dialect& stg_dialect() {
  static const StgDialect instance;
  return instance;
}

}  // namespace irlog::ghc
