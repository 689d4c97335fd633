#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace irlog {

/// Whether `text` matches `pattern`, in which `*` stands for anything and all else for itself.
[[nodiscard]] bool glob_matches(std::string_view pattern, std::string_view text);

/// How well what a user typed names a function, best first.
enum class NameMatch : std::uint8_t {
  exact,
  unqualified,  ///< but for the module or type arguments: `Max` for `p.Max[int]`
  member,       ///< but for the receiver too: `Close` or `File.Close` for `os.(*File).Close`
  pattern,
  none,
};
[[nodiscard]] NameMatch match_name(std::string_view typed, std::string_view function);

/// The last word of a function's name. All that names it, patterns apart, has the same one.
[[nodiscard]] std::string name_stem(std::string_view name);

/// Up to five of `candidates`, those most like `typed` first.
[[nodiscard]] std::vector<std::string> nearest(std::string_view typed,
                                               const std::vector<std::string>& candidates);
/// `did you mean 'a', 'b' or 'c'? ADVICE`, with the nearest candidates.
[[nodiscard]] std::string did_you_mean(std::string_view typed, const std::vector<std::string>& candidates,
                                       const std::string& advice = {});

}  // namespace irlog
