#include "compilers/llvm/elf.h"

#include "model/text.h"
#include "system/bytes.h"

namespace irlog::llvm {
namespace {

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  ByteReader in(bytes);
  in.raw(offset);
  return in.raw(size);
}

template <typename Entry>
std::vector<Entry> entries(std::string_view bytes) {
  std::vector<Entry> all(bytes.size() / sizeof(Entry));
  ByteReader in(bytes);
  for (Entry& entry : all) entry = in.word<Entry>();
  return all;
}

std::string_view string_at(std::string_view strings, std::size_t offset) {
  strings.remove_prefix(std::min(offset, strings.size()));
  return strings.substr(0, strings.find('\0'));
}

}  // namespace

ElfFile::ElfFile(std::string_view bytes) : bytes_(bytes) {
  if (!bytes.starts_with(ELFMAG "\2\1")) return;
  header_ = ByteReader(bytes).word<Elf64_Ehdr>();
  sections_ = entries<Elf64_Shdr>(slice(bytes, header_.e_shoff, header_.e_shnum * sizeof(Elf64_Shdr)));
  relocations_.resize(sections_.size());
  for (std::uint32_t i = 0; i < sections_.size(); ++i) {
    if (sections_[i].sh_type == SHT_RELA)
      relocations_[ByteReader::checked(sections_[i].sh_info, sections_.size())] = i;
  }
}

std::string_view ElfFile::contents(const Elf64_Shdr& section) const {
  return slice(bytes_, section.sh_offset, section.sh_size);
}

std::uint32_t ElfFile::section_named(std::string_view name) const {
  for (std::uint32_t i = 0; i < sections_.size() && header_.e_shstrndx < sections_.size(); ++i) {
    if (string_at(contents(sections_[header_.e_shstrndx]), sections_[i].sh_name) == name) return i;
  }
  return 0;
}

std::string_view ElfFile::section(std::string_view name) const {
  const std::uint32_t index = section_named(name);
  return index == 0 ? "" : contents(sections_[index]);
}

std::vector<CodeSymbol> ElfFile::functions(std::uint32_t table) const {
  std::vector<CodeSymbol> found;
  for (const Elf64_Shdr& section : sections_) {
    if (section.sh_type != table) continue;
    const std::string_view names =
        contents(sections_[ByteReader::checked(section.sh_link, sections_.size())]);
    for (const Elf64_Sym& symbol : entries<Elf64_Sym>(contents(section))) {
      if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_size == 0 || symbol.st_shndx == SHN_UNDEF ||
          symbol.st_shndx >= sections_.size()) {
        continue;
      }
      found.push_back({symbol.st_value, symbol.st_size, string_at(names, symbol.st_name), symbol.st_shndx,
                       ELF64_ST_BIND(symbol.st_info) == STB_WEAK});
    }
  }
  return found;
}

std::vector<CodeSymbol> ElfFile::unnamed_functions() const {
  // The version, and that all is in four bytes: the index counts from its own start.
  constexpr std::string_view usual_encoding = "\x01\x1b\x03\x3b";
  struct IndexEntry {
    std::int32_t code;
    std::int32_t description;
  };
  const std::uint32_t index = section_named(".eh_frame_hdr");
  const std::uint32_t frames = section_named(".eh_frame");
  const std::uint32_t text = section_named(".text");
  if (index == 0 || frames == 0 || text == 0) return {};
  ByteReader in(contents(sections_[index]));
  if (!in.raw(12).starts_with(usual_encoding)) return {};
  std::vector<CodeSymbol> found;
  const std::uint64_t base = sections_[index].sh_addr;
  for (const IndexEntry entry : entries<IndexEntry>(in.raw(in.left()))) {
    // A description has its length, its parent and the code's start before the code's size.
    const std::uint64_t size_at = base + entry.description - sections_[frames].sh_addr + 12;
    const auto size = ByteReader(slice(contents(sections_[frames]), size_at, 4)).word<std::uint32_t>();
    if (base + entry.code - sections_[text].sh_addr < sections_[text].sh_size)
      found.push_back({.start = base + entry.code, .size = size, .section = text});
  }
  return found;
}

std::string_view ElfFile::code(const CodeSymbol& function) const {
  const Elf64_Shdr& section = sections_[function.section];
  return slice(contents(section), function.start - section.sh_addr, function.size);
}

std::vector<bool> ElfFile::relocated(const CodeSymbol& function) const {
  std::vector<bool> mask(code(function).size());
  if (relocations_[function.section] == 0) return mask;
  for (const Elf64_Rela& relocation :
       entries<Elf64_Rela>(contents(sections_[relocations_[function.section]]))) {
    const auto type = header_.e_machine == EM_X86_64 ? ELF64_R_TYPE(relocation.r_info) : 0;
    // The linker may turn a load from the table of addresses into another instruction.
    const std::uint64_t before = type == R_X86_64_GOTPCRELX || type == R_X86_64_REX_GOTPCRELX ? 3 : 0;
    for (std::uint64_t i = 0; i < before + (type == R_X86_64_64 ? 8 : 4); ++i) {
      const std::uint64_t at = relocation.r_offset - function.start - before + i;
      if (at < mask.size()) mask[at] = true;
    }
  }
  return mask;
}

std::vector<std::pair<std::string_view, std::string_view>> archive_members(std::string_view bytes) {
  constexpr std::string_view magic = "!<arch>\n";
  constexpr std::size_t header_size = 60;
  std::vector<std::pair<std::string_view, std::string_view>> members;
  if (!bytes.starts_with(magic)) return members;
  std::string_view long_names;
  for (ByteReader in(bytes.substr(magic.size())); in.left() >= header_size;) {
    const std::string_view header = in.raw(header_size);
    const std::string_view member = in.raw(parse_count(trimmed(header.substr(48, 10))).value_or(UINT32_MAX));
    in.raw(std::min(member.size() % 2, in.left()));
    std::string_view name = trimmed(header.substr(0, 16));
    if (name == "//") long_names = member;
    if (name.starts_with('/')) name = string_at(long_names, parse_count(name.substr(1)).value_or(UINT32_MAX));
    if (!name.empty()) members.emplace_back(name.substr(0, name.find('/')), member);
  }
  return members;
}

}  // namespace irlog::llvm
