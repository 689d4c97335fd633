#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irlog {

/// What a pattern asks of one part of a node other than its operands.
struct FieldPattern {
  enum class Kind : std::uint8_t {
    variable,    ///< binds `text`, or must equal what it is bound to
    literal,     ///< must equal `text`
    expression,  ///< only the compiler can evaluate `text`
  };

  std::string field;  ///< as `Dialect::field` knows it
  Kind kind = Kind::variable;
  std::string text;
};

/// The left side of a rule, or a part of it, in a form that is the same for every compiler.
struct Pattern {
  std::string variable;  ///< the name that the value is bound to, if any
  std::string op;        ///< empty: any value
  std::vector<FieldPattern> fields;
  std::vector<Pattern> operands;
  bool commutative = false;    ///< the first two operands may come in either order
  bool more_operands = false;  ///< the node may have operands beyond these
};

/// One of the alternatives that a rule's text stands for.
struct RulePattern {
  Pattern root;
  bool for_block = false;
  std::vector<std::string> conditions;  ///< the conjuncts that can be false, in order
};

}  // namespace irlog
