#pragma once

#include <elf.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace irlog::llvm {

/// The code of a function. In an object file, `start` counts from the start of its section.
struct CodeSymbol {
  std::uint64_t start = 0;
  std::uint64_t size = 0;
  std::string_view name = {};
  std::uint32_t section = 0;
  bool weak = false;
};

/// Reads a 64-bit ELF file. Any other has no sections, and a damaged one throws `Malformed`.
class ElfFile {
 public:
  /// `bytes` must outlive it, and all that it returns.
  explicit ElfFile(std::string_view bytes);

  /// Empty if there is none.
  [[nodiscard]] std::string_view section(std::string_view name) const;
  /// Those of the table `SHT_SYMTAB` or `SHT_DYNSYM`.
  [[nodiscard]] std::vector<CodeSymbol> functions(std::uint32_t table) const;
  /// Every function of a program, stripped or not, as its unwinding tables have it.
  [[nodiscard]] std::vector<CodeSymbol> unnamed_functions() const;
  [[nodiscard]] std::string_view code(const CodeSymbol& function) const;
  /// For each byte of a function in an object file, whether the linker may change it.
  [[nodiscard]] std::vector<bool> relocated(const CodeSymbol& function) const;

 private:
  [[nodiscard]] std::string_view contents(const Elf64_Shdr& section) const;
  /// 0 if there is none.
  [[nodiscard]] std::uint32_t section_named(std::string_view name) const;

  std::string_view bytes_;
  Elf64_Ehdr header_{};
  std::vector<Elf64_Shdr> sections_;
  std::vector<std::uint32_t> relocations_;  // by the section that they apply to
};

/// The files in a static library. None if `bytes` is something else.
[[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> archive_members(
    std::string_view bytes);

}  // namespace irlog::llvm
