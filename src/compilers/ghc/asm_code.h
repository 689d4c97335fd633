#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace irlog::ghc {

/// A register as x86-64 code or the allocator's notes name it.
struct Register {
  std::string_view spelling;
  /// What tells a virtual register, since `%vD_s1x` is `%vDouble_s1x` too. Empty for a real one.
  std::string_view unique;
  int number = -1;  ///< GHC's, of a real one

  /// Nothing if `word` names none.
  [[nodiscard]] static std::optional<Register> parse(std::string_view word);
};

/// `%rsi` for 4.
[[nodiscard]] std::string real_register_name(int number);

/// The registers that `text` names, in order.
[[nodiscard]] std::vector<Register> registers_in(std::string_view text);

struct Instruction {
  enum class Kind : std::uint8_t { other, move, spill, reload };

  Kind kind = Kind::other;
  std::string_view text;
  bool locked = false;
  std::vector<Register> registers;
  std::string_view born;  ///< this and the next two: the lists in the allocator's notes
  std::string_view dying_when_read;
  std::string_view dying_when_written;

  /// `SLOT(3)`, for a spill or a reload.
  [[nodiscard]] std::string_view slot() const;
};

struct CodeBlock {
  std::string_view label;
  std::string_view live;  ///< the list of registers that are live on entry
  std::vector<Instruction> instructions;
};

/// The blocks in one of the allocator's listings of a procedure, to whose text they refer. They
/// have no directives, which the allocator does not count either.
[[nodiscard]] std::vector<CodeBlock> parse_code(std::string_view listing);

}  // namespace irlog::ghc
