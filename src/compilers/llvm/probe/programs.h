#pragma once

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <utility>

// The ELF files that the compiler's process has loaded.
// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers
namespace irlog::probe {

using Address = std::uintptr_t;

/// The code of one exported function. It is empty if there is none of that name.
class Code {
 public:
  explicit Code(const char* symbol) {
    void* start = ::dlsym(RTLD_DEFAULT, symbol);
    Dl_info info;
    void* entry = nullptr;
    if (start == nullptr || ::dladdr1(start, &info, &entry, RTLD_DL_SYMENT) == 0 || entry == nullptr) return;
    start_ = reinterpret_cast<Address>(start);
    size_ = static_cast<const ElfW(Sym)*>(entry)->st_size;
  }

  [[nodiscard]] Address start() const { return start_; }
  [[nodiscard]] bool holds(Address address) const { return address - start_ < size_; }

 private:
  Address start_ = 0;
  Address size_ = 0;
};

inline bool holds(const dl_phdr_info& program, Address address) {
  for (int i = 0; i < program.dlpi_phnum; ++i) {
    const ElfW(Phdr)& segment = program.dlpi_phdr[i];
    if (segment.p_type == PT_LOAD && address - program.dlpi_addr - segment.p_vaddr < segment.p_memsz)
      return true;
  }
  return false;
}

/// The file whose code is at `address`. Its name is null if there is none.
inline dl_phdr_info program_at(Address address) {
  std::pair<Address, dl_phdr_info> search{address, {}};
  ::dl_iterate_phdr(
      [](dl_phdr_info* program, std::size_t /*size*/, void* data) {
        auto& [wanted, found] = *static_cast<decltype(search)*>(data);
        if (!holds(*program, wanted)) return 0;
        found = *program;
        return 1;
      },
      &search);
  return search.second;
}

/// Sends one file's calls of an imported function to `replacement`.
inline void redirect(const dl_phdr_info& program, const char* symbol, void* replacement) {
  ElfW(Xword) entries[DT_NUM] = {};
  for (int i = 0; i < program.dlpi_phnum; ++i) {
    if (program.dlpi_phdr[i].p_type != PT_DYNAMIC) continue;
    const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(program.dlpi_addr + program.dlpi_phdr[i].p_vaddr);
    for (; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag > 0 && entry->d_tag < DT_NUM) entries[entry->d_tag] = entry->d_un.d_val;
    }
  }
  // Some loaders have added the base already.
  const auto at = [&](int tag) {
    return entries[tag] + (entries[tag] < program.dlpi_addr ? program.dlpi_addr : 0);
  };
  const auto* symbols = reinterpret_cast<const ElfW(Sym)*>(at(DT_SYMTAB));
  const auto* names = reinterpret_cast<const char*>(at(DT_STRTAB));
  const auto page = static_cast<Address>(::getpagesize());
  const auto patch = [&](int table, int size) {
    const auto* relocations = reinterpret_cast<const Elf64_Rela*>(at(table));
    for (std::size_t i = 0; i < entries[size] / sizeof(Elf64_Rela); ++i) {
      const auto index = ELF64_R_SYM(relocations[i].r_info);
      if (index == 0 || std::strcmp(names + symbols[index].st_name, symbol) != 0) continue;
      const Address slot = program.dlpi_addr + relocations[i].r_offset;
      if (::mprotect(reinterpret_cast<void*>(slot & -page), page, PROT_READ | PROT_WRITE) != 0) return false;
      *reinterpret_cast<void**>(slot) = replacement;
      return true;
    }
    return false;
  };
  if (sizeof(Address) == 8 && !patch(DT_JMPREL, DT_PLTRELSZ)) patch(DT_RELA, DT_RELASZ);
}

}  // namespace irlog::probe
// NOLINTEND(performance-no-int-to-ptr)
