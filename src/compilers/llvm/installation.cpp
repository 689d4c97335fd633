#include "compilers/llvm/installation.h"

#include "compilers/divert.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

/// The rest of the line after `start`, or nothing.
std::string_view after(std::string_view text, std::string_view start) {
  const std::size_t at = text.find(start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find('\n'));
}

std::string leading_version(std::string_view text) {
  return std::string(text.substr(0, text.find_first_not_of("0123456789.")));
}

std::string major_of(const std::string& version) { return version.substr(0, version.find('.')); }

std::vector<fs::path> headers_under(const fs::path& prefix, const std::string& version) {
  const std::string configuration = try_read_file(prefix / "include/llvm/Config/llvm-config.h").value_or("");
  if (leading_version(after(configuration, "#define LLVM_VERSION_STRING \"")) != version) return {};
  std::vector<fs::path> folders{prefix / "include"};
  // A build tree has only the headers that it generated.
  const std::string settings = try_read_file(prefix / "CMakeCache.txt").value_or("");
  if (const std::string_view source = after(settings, "\nLLVM_SOURCE_DIR:STATIC="); !source.empty())
    folders.push_back(fs::path(source) / "include");
  if (!fs::exists(folders.back() / "llvm/Passes/PassBuilder.h")) return {};
  return folders;
}

}  // namespace

Installation::Installation(const fs::path& program) : program(fs::canonical(program)) {
  const std::string banner = capture(undiverted({program, "--version"})).output;
  version =
      leading_version(after(banner, contains(banner, "clang version ") ? "clang version " : "LLVM version "));
  if (version.empty()) return;
  const auto look_under = [&](const fs::path& prefix) {
    if (!headers.empty()) return;
    headers = headers_under(prefix, version);
    libraries = prefix / "lib";
  };
  look_under(this->program.parent_path().parent_path());
  for (const std::string& name : {(this->program.parent_path() / "llvm-config").native(),
                                  "llvm-config-" + major_of(version), std::string("llvm-config")}) {
    const auto found = find_program(name, environment("PATH"));
    if (found && fs::exists(*found)) look_under(fs::canonical(*found).parent_path().parent_path());
  }
}

std::string Installation::advice() const {
  return "install llvm-" + major_of(version) + "-dev (elsewhere llvm-devel or llvmdev)";
}

}  // namespace irlog::llvm
