#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

/// The dump of a loop pass shows only the loop, its preheader and its exits, and with new numbers.
namespace irlog::llvm {

/// A function's text with a loop's dump in the place of the loop.
struct Spliced {
  std::string text;  ///< empty if the dump shows no change
  /// How many blocks beside the loop the pass must have changed, although the dump does not show them.
  std::size_t seams = 0;
  /// How much of the loop's code the function had before, from 0 to 1.
  double likeness = 0;
};

/// Nothing if the function has no such loop. With `trust_numbers` false, a dump that differs in
/// nothing but numbers shows no change.
[[nodiscard]] std::optional<Spliced> splice_loop(std::string_view function, std::string_view loop,
                                                 std::string_view pass, bool trust_numbers);

/// `function` with those of the loop's blocks that it lacks, for a function that only loops showed.
[[nodiscard]] std::string append_loop(std::string_view function, std::string_view loop);

/// Whether `shown` can be the function that was pieced together as `spliced`: it has as many blocks, all
/// those of the latest `loop`, and no more than `seams` that differ in more than numbers.
[[nodiscard]] bool differs_only_at_seams(std::string_view spliced, std::string_view shown,
                                         std::string_view loop, std::size_t seams);

}  // namespace irlog::llvm
