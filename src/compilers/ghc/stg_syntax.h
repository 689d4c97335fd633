#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "compilers/ghc/log_splitter.h"
#include "irlog/snapshot.h"

namespace irlog::ghc {

/// What a piece of STG is, and the words that it has.
enum class StgForm : std::uint8_t {
  function,       ///< its free variables; it holds its parameters and its body
  thunk,          ///< likewise
  single_entry,   ///< likewise
  constructor,    ///< the constructor and its arguments
  string,         ///< the literal
  let_no_escape,  ///< it holds the bindings; the body follows it, as that of a plain `let` does
  case_of,        ///< it holds the scrutinee, the binder if that is alive, and the alternatives
  alternative,    ///< the constructor or literal; it holds its binders and its body
  binder,
  literal,  ///< this and the rest: the head, then the arguments
  application,
  constructor_application,
  primitive_application,
};

/// The op of each form's nodes.
inline constexpr std::array<std::string_view, 13> stg_ops{
    "function", "thunk",  "single-entry", "constructor", "string", "let-no-escape", "case",
    "alt",      "binder", "literal",      "app",         "con",    "prim"};

[[nodiscard]] inline bool is_closure(StgForm form) { return form <= StgForm::single_entry; }
[[nodiscard]] inline bool is_binding(StgForm form) { return form <= StgForm::string; }

struct StgNode {
  StgForm form;
  std::uint32_t holder = nowhere;
  std::string_view name;  ///< what it binds, with the unique
  std::uint32_t first_word = 0;
  std::uint32_t word_count = 0;
  /// How many of the words come before a bracketed list. For a closure, 1 if GHC printed the list.
  std::uint32_t head_count = 0;
  /// What stands between `src<` and `>` in the innermost source note. A closure has that of its body.
  std::string_view note = {};
};

/// A module's STG, which refers to the text of the dump. A node comes after the one that holds it.
struct StgProgram {
  std::vector<StgNode> nodes;
  std::vector<std::string_view> words;
  std::vector<std::uint32_t> ends{0};  ///< 0, then where the nodes of each top-level binding end

  [[nodiscard]] std::span<const std::string_view> words_of(const StgNode& node) const {
    return std::span(words).subspan(node.first_word, node.word_count);
  }
};

/// Reads a `Final STG` section. If it throws, `program` has the top-level bindings before the fault.
void parse_stg(const LogEntry& entry, StgProgram& program);

}  // namespace irlog::ghc
