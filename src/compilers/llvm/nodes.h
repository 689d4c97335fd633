#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/history.h"

/// How an LLVM function is nodes, whether a dump or the plugin showed it.
///
/// The function itself holds its header, its arguments and its blocks, in that order. Each block
/// holds its instructions. Blocks have `Role::block`, and all else `Role::value`.
///
///     node         op          type              attributes
///     header       define                        `dso_local i32 @f(i32 noundef ?) nounwind`
///     argument     argument                      `i32`
///     block        label
///     instruction  its opcode  `void` or empty   the rest of its text: `nsw i32 ?, 7`
///
/// Each `?` is an `operand_hole`, for an argument, instruction or block. No field has a number that
/// LLVM's printer gives out: attribute groups and attached metadata are left out, and a metadata
/// operand is `!{}`. Debug records and calls of `llvm.dbg.*` are not nodes. The `tail` of a call
/// begins its attributes. The annotation is LLVM's name for the value, and empty if it has none.
///
/// A value is called what LLVM called it at its birth, such as `%sum`. One that LLVM only numbers is
/// `%v7`, which leaves `%7` to mean what the compiler printed at a revision. An instruction without
/// a result is its opcode and a number, such as `store3`, and the header is `define`.
///
/// The history `[module]` has a node for each line of the module outside its functions, but for
/// metadata and attribute groups. The attributes are the whole line.
namespace irlog::llvm {

inline constexpr std::string_view header_op = "define";
inline constexpr std::string_view argument_op = "argument";
inline constexpr std::string_view block_op = "label";
/// What a value was folded to. The function holds it until the pass ends, and no listing shows it.
inline constexpr std::string_view constant_op = "constant";
/// The type of an instruction that has no result.
inline constexpr std::string_view no_result = "void";
/// The type of every node of machine IR, whose registers stay in the text.
inline constexpr std::string_view machine_type = "machine";
inline constexpr std::string_view machine_block_op = "bb";
inline constexpr std::string_view unnamed_stem = "%v";
inline constexpr std::string_view globals_name = "[module]";
/// Stands in the text for a value or block that no dump has shown.
inline constexpr std::string_view not_shown = "%not.shown";

/// One piece of LLVM's text, taken apart. The views are into that text.
struct Statement {
  Fields fields;
  std::string_view name;                   ///< `%sum`, `%7`, `@f`, or empty
  std::vector<std::string_view> operands;  ///< one name for each hole
  std::optional<std::uint32_t> location;   ///< the number after `!dbg`
};

/// Turns LLVM's text into nodes. What it returns lasts until its next call.
class StatementParser {
 public:
  /// Whether a name such as `%x` is one of the function's values, and not a type.
  using IsLocal = std::function<bool(std::string_view)>;

  explicit StatementParser(Symbols& symbols) : symbols_(symbols) {}

  /// `text` is one instruction as LLVM prints it, on however many lines. The name of its result
  /// may be left out, if `has_result` says that there is one.
  const Statement& instruction(std::string_view text, const IsLocal& is_local, bool has_result = false);
  /// `line` begins with `define`. `attributes` are those of the comment `; Function Attrs:`.
  /// The operands are the arguments.
  const Statement& header(std::string_view line, std::string_view attributes);
  /// The fields of each argument of the latest header.
  [[nodiscard]] const std::vector<Fields>& arguments() const { return arguments_; }
  /// `name` has its `%`.
  Fields block(std::string_view name);
  /// A line of `[module]`, or null for one that makes no node. Its `name` is unique in the module.
  /// The op is `global`, `declare`, `type`, `comdat` or `target`.
  const Statement* global(std::string_view line, std::string_view attributes = {});

 private:
  void begin();
  Symbol annotation(std::string_view name);

  Symbols& symbols_;
  Statement statement_;
  std::vector<Fields> arguments_;
  std::string buffer_;
};

/// Whether a line of a function's body is a debug record, or a call that stands for one.
[[nodiscard]] bool is_debug_marker(std::string_view line);

/// A quoted name without its quotes, so that a suffix can follow it.
[[nodiscard]] std::string plain_name(std::string_view name);

/// Whether LLVM's printer made up the name, as it did `%7`.
[[nodiscard]] bool is_numbered(std::string_view name);

}  // namespace irlog::llvm
