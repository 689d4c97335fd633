#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/llvm/tokens.h"

/// The text of a function as blocks, for what must be done before it is parsed.
namespace irlog::llvm {

/// A hash of `text` without the numbers, or other characters, that follow one of `signs`.
[[nodiscard]] std::uint64_t key_without_numbers(std::string_view text, std::string_view signs,
                                                const Characters& left_out = digits);

/// The signs of all that LLVM's printer numbers, and of what it numbers anew for each dump.
inline constexpr std::string_view all_numbers = "%!#";
inline constexpr std::string_view fleeting_numbers = "!#";

struct TextBlock {
  enum class Part : std::uint8_t { preheader, loop, exit };

  std::string name;       ///< with its `%`
  std::string_view body;  ///< the lines after its label
  Part part = Part::loop;
  bool labelled = true;
};

/// The blocks of a function or of a loop's dump, each once. `entry` names one without a label.
[[nodiscard]] std::vector<TextBlock> blocks_of(std::string_view text, const std::string& entry);

/// A loop, and the blocks that LLVM's dump shows with it, as places among the function's blocks.
struct LoopRegion {
  std::vector<std::size_t> preheader;  ///< one or none
  std::vector<std::size_t> loop;       ///< the header first
  std::vector<std::size_t> exits;
  std::vector<std::size_t> header_exits;  ///< those that the header jumps to
};

[[nodiscard]] std::vector<LoopRegion> loops_of(const std::vector<TextBlock>& blocks);

}  // namespace irlog::llvm
