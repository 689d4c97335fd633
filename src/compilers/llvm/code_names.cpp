#include "compilers/llvm/code_names.h"

#include <algorithm>
#include <array>
#include <deque>
#include <span>

#include "compilers/cache.h"
#include "compilers/llvm/elf.h"
#include "system/bytes.h"
#include "system/process.h"

namespace irlog::llvm {
namespace {

/// The table is their count, these in order of address, and the names.
struct Entry {
  std::uint64_t start;
  std::uint64_t size;
  std::uint32_t name;
  std::uint32_t name_size;
};

constexpr std::array libraries_of_passes{
    "InstCombine", "AggressiveInstCombine", "ScalarOpts", "TransformUtils", "ipo", "Vectorize",
    "Coroutines",  "Instrumentation",       "ObjCARCOpts"};
/// Smaller functions are too much alike.
constexpr std::uint64_t least_size = 24;

fs::path library_file(const fs::path& folder, const std::string& name) {
  return folder / ("libLLVM" + name + ".a");
}

/// Names each of the program's functions that alone has the code of one in `object`.
void match(const ElfFile& object, const ElfFile& program, const std::vector<CodeSymbol>& by_size,
           std::vector<CodeSymbol>& named) {
  for (const CodeSymbol& function : object.functions(SHT_SYMTAB)) {
    // The linker may have taken another copy of an inline function.
    if (function.weak || function.size < least_size) continue;
    const std::string_view code = object.code(function);
    const std::vector<bool> relocated = object.relocated(function);
    const auto alike = [&](const CodeSymbol& other) {
      const std::string_view linked = program.code(other);
      for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] != linked[i] && !relocated[i]) return false;
      }
      return true;
    };
    const auto rivals = std::ranges::equal_range(by_size, function.size, {}, &CodeSymbol::size);
    const auto first = std::ranges::find_if(rivals, alike);
    if (first != rivals.end() && std::none_of(first + 1, rivals.end(), alike))
      named.push_back({first->start, first->size, function.name});
  }
}

/// An address with two names gets none: the linker merges functions that have the same code.
void write_table(std::vector<CodeSymbol> functions, const fs::path& path) {
  std::ranges::sort(functions, {}, &CodeSymbol::start);
  ByteWriter entries;
  ByteWriter names;
  for (auto first = functions.begin(), last = first; first != functions.end(); first = last) {
    last = std::find_if(first, functions.end(),
                        [&](const CodeSymbol& next) { return next.start != first->start; });
    if (std::any_of(first, last, [&](const CodeSymbol& other) { return other.name != first->name; }))
      continue;
    entries.word(Entry{first->start, first->size, static_cast<std::uint32_t>(names.size()),
                       static_cast<std::uint32_t>(first->name.size())});
    names.raw(first->name);
  }
  ByteWriter count;
  count.word(std::uint64_t{entries.size() / sizeof(Entry)});
  PendingFile file(path.parent_path());
  for (const ByteWriter* part : {&count, &entries, &names}) file.write(part->bytes());
  file.publish(path, true);
}

void make_table(const fs::path& file, const fs::path& libraries, const fs::path& path) {
  const MappedFile mapped(file);
  const ElfFile program(mapped.bytes());
  std::vector<CodeSymbol> named = program.functions(SHT_SYMTAB);
  if (!named.empty()) return write_table(std::move(named), path);
  named = program.functions(SHT_DYNSYM);
  std::deque<MappedFile> archives;
  if (std::ranges::count(named, "_ZNK4llvm11Instruction5cloneEv", &CodeSymbol::name) > 0) {
    std::vector<CodeSymbol> by_size = program.unnamed_functions();
    std::ranges::sort(by_size, {}, &CodeSymbol::size);
    for (const char* name : libraries_of_passes) {
      if (!fs::exists(library_file(libraries, name))) continue;
      for (const auto& member : archive_members(archives.emplace_back(library_file(libraries, name)).bytes()))
        match(ElfFile(member.second), program, by_size, named);
    }
  }
  write_table(std::move(named), path);
}

fs::path table_for(const fs::path& program, const fs::path& libraries) {
  const fs::path folder = cache_folder() / "llvm/names";
  fs::path path = folder / Id::of(stamp_of(own_program()) + stamp_of(program) +
                                  stamp_of(library_file(libraries, libraries_of_passes.front())))
                               .hex();
  if (refresh(path)) return path;
  fs::create_directories(folder);
  const Lock lock(folder, Lock::Mode::exclusive);
  if (!refresh(path)) make_table(program, libraries, path);
  return path;
}

}  // namespace

CodeNames::CodeNames(const fs::path& program, const fs::path& libraries)
    : table_(table_for(program, libraries)) {}

std::string_view CodeNames::at(std::uint64_t address) const {
  ByteReader in(table_.bytes());
  const auto count = in.word<std::uint64_t>();
  const std::span entries(reinterpret_cast<const Entry*>(in.raw(count * sizeof(Entry)).data()), count);
  const auto after = std::ranges::upper_bound(entries, address, {}, &Entry::start);
  if (after == entries.begin() || address - after[-1].start >= after[-1].size) return {};
  in.raw(after[-1].name);
  return in.raw(after[-1].name_size);
}

}  // namespace irlog::llvm
