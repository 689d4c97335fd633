#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "irlog/history.h"
#include "irlog/pattern.h"
#include "irlog/rules.h"
#include "irlog/tree.h"

namespace irlog {

class CostModel;

/// Named counts; `nodes` is the first.
using Size = std::vector<std::pair<std::string, std::uint64_t>>;

/// A whole module after one pass.
struct PassSize {
  std::string pass;
  Size size;
};

/// One line of a function in the compiler's own syntax.
struct PrintedLine {
  std::string text;               ///< with its indentation
  ValueId value = ValueId::none;  ///< the first that it shows
};

/// What a node is in the program for.
enum class Purpose : std::uint8_t {
  result,  ///< it is dead once nothing uses it
  effect,  ///< it stays although nothing uses it, as a check does
  none,    ///< it only marks a value that a pass has done away with
};

/// All that differs between IRs. This class itself is the generic dialect.
class Dialect {
 public:
  Dialect() = default;
  Dialect(const Dialect&) = delete;
  Dialect& operator=(const Dialect&) = delete;
  virtual ~Dialect() = default;

  /// A value with one of its nodes, on one line: `v8 = Div64 <int64> v6 v7`.
  [[nodiscard]] virtual std::string text(const History& history, ValueId value, NodeIndex node) const;

  /// The lines that a listing puts before and after the values of a block. The second may be empty.
  [[nodiscard]] virtual std::pair<std::string, std::string> block_lines(const History& history, ValueId block,
                                                                        NodeIndex node) const;

  /// The whole function as people read it. Empty where that is one line for each node.
  [[nodiscard]] virtual std::vector<PrintedLine> print(const Tree& tree) const;

  /// The function's type, or nothing.
  [[nodiscard]] virtual std::string signature(const Tree& tree) const;

  [[nodiscard]] virtual Size size(const Tree& tree) const;

  /// The operands that a node keeps alive. A branch that was decided does not keep its dead arm.
  [[nodiscard]] virtual std::span<const ValueId> uses(const History& history, NodeIndex node) const;

  [[nodiscard]] virtual Purpose purpose(const History& history, NodeIndex node) const;

  /// Whether a step or pass of this name only clears away what others made useless.
  [[nodiscard]] virtual bool sweeps_up(std::string_view author) const;

  /// The alternatives of a rule or a bare pattern. Throws, with a caret, if `text` does not parse.
  [[nodiscard]] virtual std::vector<RulePattern> patterns(std::string_view text,
                                                          const Rulebook& rulebook) const;

  /// The part of a node that a `FieldPattern` names, spelled as a literal for it would be.
  /// Nothing where the node's text does not determine it.
  [[nodiscard]] virtual std::optional<std::string> field(const History& history, NodeIndex node,
                                                         std::string_view field) const;

  /// Which of its nodes are costs. Null if that is not known.
  [[nodiscard]] virtual const CostModel* costs() const { return nullptr; }
};

/// Fills each `operand_hole` of one node's fields with the name of its operand.
class Filler {
 public:
  Filler(const History& history, NodeIndex node) : history_(history), rest_(history.operands(node)) {}

  /// Call it for the op, the type and the attributes in that order. A hole with no operand is `_`.
  [[nodiscard]] std::string fill(Symbol field);
  /// The operands that no hole has taken.
  [[nodiscard]] std::span<const ValueId> rest() const { return rest_; }

 private:
  const History& history_;
  std::span<const ValueId> rest_;
};

/// Finds the dialect of a `Toolchain::compiler`.
using DialectOf = const Dialect& (*)(std::string_view compiler);

/// That of a compiler that irlog supports, or else the generic one.
[[nodiscard]] const Dialect& dialect_of(std::string_view compiler);

}  // namespace irlog
