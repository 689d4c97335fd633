#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace irlog::llvm {

enum class Tool : std::uint8_t { clang, opt };

/// What irlog needs to know of one run of clang or opt.
struct CommandLine {
  /// `words` begin with the program. Response files are read.
  CommandLine(Tool tool, std::vector<std::string> words);

  /// The same command with these options.
  [[nodiscard]] std::vector<std::string> with(const std::vector<std::string>& options) const;
  /// The file that it makes of a source, or nothing if that goes to standard output.
  [[nodiscard]] std::string output_of(std::string_view source) const;

  Tool tool;
  std::vector<std::string> words;
  std::vector<std::string> sources;  ///< none unless it runs passes
  std::vector<std::string> linked;   ///< objects and static libraries
  std::string output;
  std::string suffix;           ///< of the output, if it stops before linking
  bool pre_link = false;        ///< the linker goes on optimising
  bool records_itself = false;  ///< the command line goes into the object

 private:
  void read_option(const std::string& word, const std::string& value);
  void read_clang(const std::vector<std::string>& arguments);
  void read_opt(const std::vector<std::string>& arguments);
};

/// The words of a response file, or of a line that `clang -###` prints.
[[nodiscard]] std::vector<std::string> words_in(std::string_view text);

/// Whether a file is an object or a static library, by its name.
[[nodiscard]] bool is_linked(std::string_view path);

/// Whether a build tool compiles this source only to learn about the compiler.
[[nodiscard]] bool is_configuration_test(std::string_view path);

}  // namespace irlog::llvm
