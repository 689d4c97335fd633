#pragma once

#include <array>
#include <cstdint>

/// What the plugin writes and irlog reads. This header needs nothing of either.
namespace irlog::probe {

/// Names the folder in which each module gets a file.
inline constexpr const char* folder_variable = "IRLOG_PROBE_FOLDER";
/// The passes whose remarks the user asked for, with a space after each.
inline constexpr const char* remarks_variable = "IRLOG_PROBE_REMARKS";

/// Where a pass that has run for long was at various times.
struct Samples {
  /// Addresses within LLVM's program file, innermost first, and then zeros.
  using Stack = std::array<std::uint32_t, 64>;

  std::uint64_t count;
  std::array<Stack, 32> latest;
};

/// The file begins with this. The records follow.
struct FileHead {
  std::uint64_t size;   ///< of the records that are whole
  std::uint64_t error;  ///< the `errno` with which writing stopped, or 0
  Samples samples;
};

/// In a shape, with a number after it: the instruction's operand of that place, among those that
/// are arguments, blocks or instructions.
inline constexpr const char* placeholder = "irlog.";

/// A record is its tag and then varints. Each kind of thing is numbered from 1 in the order of its
/// records, values within their function, and 0 is none. A list has its length in front.
enum class Tag : std::uint8_t {
  text,      ///< its length and bytes
  frame,     ///< text of a program file (none for the compiler's own), return address within it
  stack,     ///< list of frames, innermost first
  location,  ///< text of file, text of function, line, column, location of the inlined call
  module,    ///< texts of source file, of target and of LLVM's program file
  globals,   ///< list of texts: the module's lines outside its functions
  function,  ///< text of symbol
  enter,     ///< text of a pass, whether it runs on the whole module, list of functions
  leave,     ///< the latest pass that was entered ends
  step,      ///< function, `Cause`, stack of the change, stack that made its new instruction
  declare,   ///< `Kind`, text of name, text of opcode, function and value of origin, whether a clone
  set,       ///< value, text of shape, text of name, block, location, list of operands
  place,     ///< value, the value before it
  order,     ///< block, list of values
  replace,   ///< value, successor, list of the users that now have the successor
  fold,      ///< value, text of the constant that now stands for it
  remove,    ///< value
  spin,      ///< function: its pass keeps rewriting its own results, and further steps are left out
  remark,    ///< `RemarkKind`, function, value, location, whether the user asked for it, texts of pass,
             ///< name and message, list of texts that are keys and values in turn
};

/// How the plugin came to see the changes of a step.
enum class Cause : std::uint8_t {
  scan,         ///< by comparing the whole function
  drift,        ///< by comparing one instruction
  creation,     ///< likewise, and it is new or has a new operand
  replacement,  ///< LLVM said so as it happened
  erasure,      ///< likewise
};

enum class Kind : std::uint8_t { header, argument, block, result, effect };

enum class RemarkKind : std::uint8_t { passed, missed, analysis };

}  // namespace irlog::probe
