#include "compilers/rust/examine.h"

#include "model/text.h"
#include "system/process.h"

namespace irlog::rust {

std::vector<Finding> examine() {
  const auto program = find_program("rustc", environment("PATH"));
  if (!program) return {{.advice = {"install rustc and cargo, or put your own on the PATH"}}};
  // Otherwise rustup downloads the toolchain that a project names.
  const Captured answer = capture({{program->string(), "--version"}, {{"RUSTUP_AUTO_INSTALL", "0"}}});
  const std::vector<std::string_view> words = split(trimmed(answer.output), ' ');
  if (answer.status != 0 || words.size() < 2)
    return {{.program = *program, .advice = {"'rustc --version' fails: mend that first"}}};
  return {{*program, std::string(words[1]), {"each LLVM pass, from its dumps"}}};
}

}  // namespace irlog::rust
