#include "compilers/ocaml/dialect.h"

#include <algorithm>
#include <ranges>

#include "compilers/ocaml/costs.h"
#include "compilers/ocaml/nodes.h"
#include "model/text.h"

namespace irlog::ocaml {
namespace {

constexpr std::size_t line_width = 72;
constexpr std::size_t deepest_indent = 80;

/// Lays a function out as the compiler does: an expression that is too long has a line for each part.
class Printer {
 public:
  explicit Printer(const Tree& tree) : tree_(tree), history_(tree.history()) {}

  std::vector<PrintedLine> run() && {
    std::vector<Line> roots;
    add_held(ValueId::none, 0, roots);
    work_.assign(roots.rbegin(), roots.rend());
    while (!work_.empty()) {
      Line line = std::move(work_.back());
      work_.pop_back();
      print(std::move(line));
    }
    return std::move(lines_);
  }

 private:
  /// Some words, then perhaps an expression, then the ends of those around it.
  struct Line {
    std::size_t indent = 0;
    std::string words;
    ValueId value = ValueId::none;
    std::size_t closing = 0;
  };

  [[nodiscard]] const Node& node(ValueId value) const { return history_.nodes[tree_.node(value)]; }
  [[nodiscard]] std::string_view op(ValueId value) const { return history_.text(node(value).op); }
  [[nodiscard]] bool only_a_name(ValueId value) const {
    return op(value) == parameter_op || op(value) == free_op || op(value) == label_op;
  }
  [[nodiscard]] bool part_of(ValueId value, ValueId whole) const {
    return tree_.alive(value) && tree_.block(value) == whole && node(value).annotation == Symbol::empty &&
           !only_a_name(value);
  }

  /// A line for each binding and statement that a value holds.
  void add_held(ValueId holder, std::size_t indent, std::vector<Line>& lines) const {
    std::vector<ValueId> operands;
    if (holder != ValueId::none)
      std::ranges::copy(history_.operands(tree_.node(holder)), std::back_inserter(operands));
    std::ranges::sort(operands);
    for (ValueId held = tree_.first(holder); held != ValueId::none; held = tree_.next(held)) {
      const bool bound = node(held).annotation != Symbol::empty;
      if (only_a_name(held) || (!bound && std::ranges::binary_search(operands, held))) continue;
      lines.push_back({indent, bound ? history_.name(held) + " = " : "", held});
    }
  }

  /// The expression's own words, cut after each expression that is part of it.
  [[nodiscard]] std::vector<Line> parts(ValueId value, std::size_t indent) const {
    std::vector<Line> result{{indent}};
    std::span<const ValueId> operands = history_.operands(tree_.node(value));
    for (const char c : history_.text(node(value).attributes)) {
      if (c != operand_hole || operands.empty()) {
        if (c != ' ' || !result.back().words.empty()) result.back().words += c;
        continue;
      }
      if (part_of(operands.front(), value)) {
        result.back().value = operands.front();
        result.push_back({indent});
      } else {
        result.back().words += history_.name(operands.front());
      }
      operands = operands.subspan(1);
    }
    if (result.back().words.empty()) result.pop_back();
    return result;
  }

  /// False if it does not fit, which also bounds the depth of this recursion.
  bool append_flat(ValueId value, std::string& text, std::size_t limit) const {  // NOLINT(misc-no-recursion)
    const bool bare = op(value) == constant_op || op(value) == copy_op;
    if (!bare && (text.size() > limit || op(value).starts_with("let") || op(value) == "fun")) return false;
    if (!bare) text.append("(").append(op(value));
    for (const Line& part : parts(value, 0)) {
      text.append(bare ? "" : " ").append(part.words);
      if (part.value != ValueId::none && !append_flat(part.value, text, limit)) return false;
    }
    text.append(bare ? "" : ")");
    return bare || text.size() <= limit;
  }

  void print(Line line) {
    std::string text = std::string(std::min(line.indent, deepest_indent), ' ') + line.words;
    const std::size_t start = text.size();
    if (line.value != ValueId::none && !append_flat(line.value, text, start + line_width)) {
      text.resize(start);
      text.append("(").append(op(line.value));
      std::vector<Line> below;
      add_held(line.value, line.indent + 2, below);
      std::vector<Line> own = parts(line.value, line.indent + 2);
      if (!own.empty() && !own.front().words.empty() && (below.empty() || op(line.value) == "fun")) {
        text.append(" ").append(trimmed(std::exchange(own.front().words, {})));
        if (own.front().value == ValueId::none) own.erase(own.begin());
      }
      std::ranges::move(own, std::back_inserter(below));
      ++line.closing;
      if (!below.empty()) below.back().closing = std::exchange(line.closing, 0);
      std::ranges::move(below | std::views::reverse, std::back_inserter(work_));
    }
    lines_.push_back({text.append(line.closing, ')'), line.value});
  }

  const Tree& tree_;
  const History& history_;
  std::vector<Line> work_;
  std::vector<PrintedLine> lines_;
};

class OcamlDialect : public Dialect {
 public:
  [[nodiscard]] std::string text(const History& history, ValueId value, NodeIndex node) const override {
    const Fields& fields = history.nodes[node];
    std::string line = history.name(value).append(" = ").append(history.text(fields.op));
    if (fields.attributes != Symbol::empty)
      line.append(" ").append(Filler(history, node).fill(fields.attributes));
    std::string_view kind = history.text(fields.annotation);
    if (kind.starts_with(binding)) kind = trimmed(kind.substr(binding.size()));
    return kind.empty() ? line : line.append(" : ").append(kind);
  }

  [[nodiscard]] std::vector<PrintedLine> print(const Tree& tree) const override {
    return Printer(tree).run();
  }

  [[nodiscard]] Purpose purpose(const History& history, NodeIndex node) const override {
    const std::string_view op = history.text(history.nodes[node].op);
    return op == "fun" || op == "effect" || op.ends_with("_symbol") ? Purpose::effect : Purpose::result;
  }

  [[nodiscard]] bool sweeps_up(std::string_view author) const override {
    return author.starts_with("Remove_unused_");
  }

  [[nodiscard]] const CostModel* costs() const override { return &cost_model(); }
};

}  // namespace

const Dialect& dialect() {
  static const OcamlDialect instance;
  return instance;
}

}  // namespace irlog::ocaml
