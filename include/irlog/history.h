#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/index.h"
#include "irlog/symbols.h"

namespace irlog {

/// What tells one function from every other.
struct FunctionKey {
  std::string module;
  std::string name;
  std::uint32_t ordinal = 0;  ///< among those of this name in the module, in source order

  bool operator==(const FunctionKey&) const = default;
};

enum class Role : std::uint8_t {
  value,
  block,        ///< holds values, and is an operand of the blocks that jump to it
  instruction,  ///< machine code, held by the value or block that it was emitted for
};

/// What keeps its identity while its node changes. Its name is `stem`, then `suffix` if it has one.
/// Names are reused, but no two values that are alive together have the same one.
struct Value {
  static constexpr std::uint32_t no_suffix = UINT32_MAX;

  Symbol stem = Symbol::empty;
  std::uint32_t suffix = no_suffix;
  Role role = Role::value;
};

/// In a node's op, type and attributes, taken in that order, stands for the node's next operand. So
/// the fields can hold the compiler's own syntax, and yet no name that the compiler might change.
inline constexpr char operand_hole = '\x1a';

/// What a node says, apart from its operands.
struct Fields {
  Symbol op = Symbol::empty;
  Symbol type = Symbol::empty;
  Symbol attributes = Symbol::empty;
  Symbol annotation = Symbol::empty;  ///< register, location, analysis facts

  bool operator==(const Fields&) const = default;
};

/// One immutable piece of IR.
struct Node : Fields {
  std::uint32_t first_operand = 0;
  std::uint32_t operand_count = 0;
};

enum class EditKind : std::uint8_t {
  add,
  rewrite,   ///< the author changed the node
  replace,   ///< the value's uses go to `successor`
  forward,   ///< an operand changed only because another value now stands for it
  move,      ///< block or order
  annotate,  ///< annotation only
  remove,
};

/// All that one commit did to one value. Where several kinds apply, `kind` is the first of them.
struct Edit {
  EditKind kind = EditKind::add;
  ValueId value = ValueId::none;
  NodeIndex before = NodeIndex::none;
  NodeIndex after = NodeIndex::none;
  /// What holds the value afterwards; `none` is the function itself.
  ValueId block = ValueId::none;
  /// The value is put after this one, or at the `front`. With `none` it keeps its place, or has
  /// no defined place if it changed block.
  ValueId follows = ValueId::none;
  /// Where the uses went: always for `replace`, and for `remove` if both happened at once.
  ValueId successor = ValueId::none;

  /// Whether the edit is a decision about the value, not a consequence of one.
  [[nodiscard]] bool substantial() const {
    return kind != EditKind::forward && kind != EditKind::move && kind != EditKind::annotate;
  }
};

enum class AuthorKind : std::uint8_t { rule, step, pass };
enum class Evidence : std::uint8_t { recorded, inferred };

struct Author {
  AuthorKind kind = AuthorKind::pass;
  Symbol identity = Symbol::empty;  ///< a rule's `Rule::identity`; the name of a step or pass

  bool operator==(const Author&) const = default;
};

struct Commit {
  Author author;
  Symbol pass = Symbol::empty;
  Evidence evidence = Evidence::recorded;
  std::uint32_t first_edit = 0;
  std::uint32_t edit_count = 0;
};

/// One function's chain of commits, oldest first. It is never empty.
struct History {
  FunctionKey key;
  std::shared_ptr<const Symbols> symbols;
  Table<ValueId, Value> values;
  Table<NodeIndex, Node> nodes;
  std::vector<ValueId> operand_pool;
  std::vector<Edit> edit_pool;
  std::vector<Commit> commits;

  [[nodiscard]] CommitIndex head() const { return static_cast<CommitIndex>(commits.size() - 1); }
  [[nodiscard]] std::string_view text(Symbol symbol) const { return symbols->text(symbol); }
  [[nodiscard]] std::string name(ValueId value) const;

  /// Empty for `NodeIndex::none`.
  [[nodiscard]] std::span<const ValueId> operands(NodeIndex node) const {
    if (node == NodeIndex::none) return {};
    return {operand_pool.data() + nodes[node].first_operand, nodes[node].operand_count};
  }
  [[nodiscard]] std::span<const Edit> edits(CommitIndex commit) const {
    return {edit_pool.data() + commits[commit].first_edit, commits[commit].edit_count};
  }

  /// Whether two nodes, either of which may be `none`, have the same content.
  [[nodiscard]] bool same(NodeIndex a, NodeIndex b) const;
};

[[nodiscard]] std::string_view to_string(EditKind kind);
[[nodiscard]] std::string_view to_string(AuthorKind kind);
[[nodiscard]] std::string_view to_string(Evidence evidence);
[[nodiscard]] std::string_view to_string(Role role);

}  // namespace irlog
