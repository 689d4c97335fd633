#include "compilers/llvm/dialect.h"

#include <algorithm>
#include <array>

#include "compilers/llvm/costs.h"
#include "compilers/llvm/demangle.h"
#include "compilers/llvm/nodes.h"
#include "compilers/llvm/standalone.h"
#include "compilers/llvm/tokens.h"
#include "model/assembly_dialect.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

enum class Kind : std::uint8_t { header, argument, block, instruction, machine_instruction, global };

Kind kind_of(const History& history, const Fields& fields) {
  if (history.key.name == globals_name) return Kind::global;
  const std::string_view op = history.text(fields.op);
  if (op == header_op) return Kind::header;
  if (op == argument_op) return Kind::argument;
  if (op == block_op || op == machine_block_op) return Kind::block;
  return history.text(fields.type) == machine_type ? Kind::machine_instruction : Kind::instruction;
}

std::string instruction_text(const History& history, ValueId value, const Fields& fields,
                             std::string_view rest) {
  std::string line = history.text(fields.type) == no_result ? "" : history.name(value) + " = ";
  const std::size_t word = rest.find(' ');
  if (history.text(fields.op) == "call" && word != npos && rest.substr(0, word).ends_with("tail")) {
    line.append(rest.substr(0, word + 1));
    rest.remove_prefix(word + 1);
  }
  return line.append(history.text(fields.op)).append(rest.empty() ? "" : " ").append(rest);
}

/// In LLVM's syntax, on as many lines as LLVM takes.
std::string statement(const History& history, ValueId value, NodeIndex node) {
  const Fields& fields = history.nodes[node];
  std::string rest = Filler(history, node).fill(fields.attributes);
  switch (kind_of(history, fields)) {
    case Kind::header:
      return (history.text(fields.type) == machine_type ? "# Machine code for function " : "define ") + rest;
    case Kind::argument:
      return rest + ' ' + history.name(value);
    case Kind::block: {
      const std::string name = history.name(value);
      return name.substr(name.starts_with('%') ? 1 : 0) + rest + ':';
    }
    case Kind::instruction:
      return instruction_text(history, value, fields, rest);
    default:
      return rest;
  }
}

bool is_bundle(const History& history, const Fields& fields) { return history.text(fields.op) == "BUNDLE"; }

class LlvmDialect final : public AssemblyDialect {
 public:
  [[nodiscard]] std::string text(const History& history, ValueId value, NodeIndex node) const override {
    std::string line = statement(history, value, node);
    if (contains(line, "\n")) line = squeezed(line);
    const Fields& fields = history.nodes[node];
    const std::string_view annotation = history.text(fields.annotation);
    if (annotation.empty() || annotation == history.name(value)) return line;
    return line.append(history.text(fields.type) == machine_type ? "  ; " : "  ; LLVM's ").append(annotation);
  }

  [[nodiscard]] std::vector<PrintedLine> print(const Tree& tree) const override {
    const History& history = tree.history();
    std::vector<PrintedLine> lines;
    bool braces = false;
    bool first_block = true;
    for (const auto [value, depth] : listing(tree)) {
      const Fields& fields = history.nodes[tree.node(value)];
      const Kind kind = kind_of(history, fields);
      if (kind == Kind::argument || history.text(fields.op) == constant_op) continue;
      if (kind == Kind::block && !std::exchange(first_block, false)) lines.emplace_back();
      const bool machine = history.text(fields.type) == machine_type;
      std::string whole =
          std::string(std::size_t{2} * depth, ' ') +
          (machine ? text(history, value, tree.node(value)) : statement(history, value, tree.node(value)));
      braces = braces || (kind == Kind::header && !machine);
      if ((kind == Kind::header && !machine) || is_bundle(history, fields)) whole += " {";
      ValueId shown = value;
      for (const std::string_view line : split(whole, '\n'))
        lines.push_back({std::string(line), std::exchange(shown, ValueId::none)});
      if (machine && depth == 2 && tree.next(value) == ValueId::none) lines.push_back({"  }"});
    }
    if (braces) lines.push_back({"}"});
    return lines;
  }

  [[nodiscard]] Size size(const Tree& tree) const override {
    std::uint64_t instructions = 0;
    for (ValueId block = tree.first(ValueId::none); block != ValueId::none; block = tree.next(block)) {
      for (ValueId value = tree.first(block); value != ValueId::none; value = tree.next(value)) {
        // A bundle counts as the instructions that it holds.
        if (tree.first(value) == ValueId::none) ++instructions;
        for (ValueId part = tree.first(value); part != ValueId::none; part = tree.next(part)) ++instructions;
      }
    }
    Size size = Dialect::size(tree);
    size.emplace_back("instructions", instructions);
    return size;
  }

  [[nodiscard]] Purpose purpose(const History& history, NodeIndex node) const override {
    static constexpr std::array<std::string_view, 8> effects{"call",    "invoke", "callbr",     "atomicrmw",
                                                             "cmpxchg", "va_arg", "landingpad", "cleanuppad"};
    const Fields& fields = history.nodes[node];
    const Kind kind = kind_of(history, fields);
    if (kind == Kind::block) return Purpose::result;
    const std::string_view rest = history.text(fields.attributes);
    const bool effect = kind != Kind::instruction || history.text(fields.type) == no_result ||
                        std::ranges::count(effects, history.text(fields.op)) > 0 ||
                        rest.starts_with("volatile ") || rest.starts_with("atomic ");
    return effect ? Purpose::effect : Purpose::result;
  }

  [[nodiscard]] bool sweeps_up(std::string_view author) const override {
    return author == "DCEPass" || author == "ADCEPass" || author == "UnreachableBlockElimPass" ||
           author == "Remove unreachable blocks from the CFG" || author == "Dead Code Elimination";
  }

  [[nodiscard]] ValueId printed_as(const Tree& tree, std::string_view name) const override {
    const History& history = tree.history();
    const std::uint32_t wanted =
        name.starts_with('%') ? parse_count(name.substr(1)).value_or(UINT32_MAX) : UINT32_MAX;
    std::uint32_t next = 0;
    const std::string definition = std::string(name) + ':';
    for (const Listed& listed : listing(tree)) {
      const Fields& fields = history.nodes[tree.node(listed.value)];
      const Kind kind = kind_of(history, fields);
      if (history.text(fields.annotation) == name) return listed.value;
      if (kind == Kind::machine_instruction && history.text(fields.attributes).starts_with(definition))
        return listed.value;
      const bool numbered = kind != Kind::header && kind != Kind::global &&
                            fields.annotation == Symbol::empty && history.text(fields.type) != no_result &&
                            history.text(fields.type) != machine_type;
      if (numbered && next++ == wanted) return listed.value;
    }
    return ValueId::none;
  }

  [[nodiscard]] std::string name_of(std::string_view symbol) const override {
    return demangled(symbol.starts_with('@') ? unquoted(symbol) : std::string(symbol));
  }

  [[nodiscard]] std::string symbol(const History& history) const override {
    for (const Node& node : history.nodes) {
      if (kind_of(history, node) == Kind::header)
        return unquoted(first_global(history.text(node.attributes)));
    }
    return {};
  }

  [[nodiscard]] const CostModel* costs() const override { return &cost_model(); }

  [[nodiscard]] std::string_view globals() const override { return globals_name; }

  [[nodiscard]] std::string standalone(const Tree& function, const History* globals,
                                       CommitIndex commit) const override {
    return standalone_module(function, globals, commit);
  }
};

}  // namespace

const Dialect& dialect() {
  static const LlvmDialect instance;
  return instance;
}

}  // namespace irlog::llvm
