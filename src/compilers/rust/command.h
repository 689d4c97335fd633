#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "system/files.h"

namespace irlog::rust {

/// What a command line of rustc asks for.
class Command {
 public:
  /// The arguments, without the program. An `@FILE` is read.
  explicit Command(const std::vector<std::string>& arguments);

  /// The crate's root file. Empty if there is none, and `-` for standard input.
  [[nodiscard]] std::string source() const { return last({}); }
  [[nodiscard]] std::string crate() const;
  /// Whether it gets as far as LLVM, which a check or a question does not.
  [[nodiscard]] bool makes_code() const;
  /// Whether LLVM gets the crate as it does in `dumping`: as one module, and only once.
  [[nodiscard]] bool is_one_module() const;
  /// The value of the last option of this name, or nothing. One of `-C` is named as in `-Clto`.
  [[nodiscard]] std::string last(std::string_view name) const;

  /// The arguments of a compile that dumps each change to the crate, and writes only into `folder`.
  [[nodiscard]] std::vector<std::string> dumping(const fs::path& folder) const;

 private:
  struct Option {
    std::string name;  // empty for the source
    std::string value;
    std::vector<std::string> words;
  };

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] bool emits(std::initializer_list<std::string_view> kinds) const;

  std::vector<Option> options_;
};

}  // namespace irlog::rust
