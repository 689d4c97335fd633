#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace irlog {

/// A command as it was defined. The man page and the shells' completion are made from this alone.
struct Outline {
  struct Option {
    std::vector<std::string> names;  ///< with their dashes; none for a positional argument
    std::string placeholder;         ///< empty for a flag
    std::string help;
    bool repeats = false;
  };

  std::string name;
  std::string description;
  std::string footer;
  std::vector<Option> options;
  std::vector<Outline> commands;

  /// Null if there is none of this name.
  [[nodiscard]] const Outline* command(std::string_view wanted) const;
  [[nodiscard]] const Option* option(std::string_view wanted) const;
};

/// The man page, in roff.
[[nodiscard]] std::string manual(const Outline& program, std::string_view version);

/// What the last word of `line` could become, one `WORD<TAB>HELP` on each line. A first line `:files`
/// asks the shell for names of files instead.
[[nodiscard]] std::string completions(const Outline& program, std::string_view line);

}  // namespace irlog
