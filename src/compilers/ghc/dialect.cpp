#include "compilers/ghc/dialect.h"

#include "compilers/ghc/core_nodes.h"
#include "compilers/ghc/core_printer.h"
#include "compilers/ghc/costs.h"
#include "model/name_regex.h"

namespace irlog::ghc {
namespace {

class CoreDialect : public Dialect {
 public:
  [[nodiscard]] std::string text(const History& history, ValueId value, NodeIndex node) const override {
    const Fields& fields = history.nodes[node];
    const Construct construct = construct_of(history.text(fields.op));
    Filler filler(history, node);
    std::string line =
        construct == Construct::binding ? std::string(short_name(history.key)) : history.name(value);
    if (is_let(construct)) line = std::string(history.text(fields.op).substr(1)) + ' ' + line;
    if (construct == Construct::type_variable) return '@' + line;
    if (construct == Construct::application) {
      line += " = " + filler.fill(fields.op);
      return fields.attributes == Symbol::empty ? line : line + ' ' + filler.fill(fields.attributes);
    }
    if (fields.type != Symbol::empty) line += " :: " + filler.fill(fields.type);
    return fields.attributes == Symbol::empty ? line : line + " = " + filler.fill(fields.attributes);
  }

  [[nodiscard]] std::vector<PrintedLine> print(const Tree& tree) const override { return print_core(tree); }

  [[nodiscard]] std::string signature(const Tree& tree) const override {
    const ValueId root = tree.first(ValueId::none);
    if (root == ValueId::none) return {};
    return Filler(tree.history(), tree.node(root)).fill(tree.history().nodes[tree.node(root)].type);
  }

  [[nodiscard]] const CostModel* costs() const override { return &core_costs(); }

  [[nodiscard]] Size size(const Tree& tree) const override {
    const History& history = tree.history();
    CoreSize total;
    for (const ValueId value : history.values.keys()) {
      if (tree.alive(value)) total += size_in(history.text(history.nodes[tree.node(value)].annotation));
    }
    return {{"nodes", tree.count(Role::value)},
            {"terms", total.terms},
            {"types", total.types},
            {"coercions", total.coercions}};
  }

  [[nodiscard]] Purpose purpose(const History& history, NodeIndex node) const override {
    return construct_of(history.text(history.nodes[node].op)) == Construct::binding ? Purpose::effect
                                                                                    : Purpose::result;
  }
};

}  // namespace

const Dialect& dialect() {
  static const CoreDialect core;
  return core;
}

}  // namespace irlog::ghc
