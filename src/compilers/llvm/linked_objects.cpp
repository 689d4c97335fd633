#include "compilers/llvm/linked_objects.h"

#include "compilers/cache.h"
#include "compilers/llvm/elf.h"
#include "model/text.h"
#include "system/bytes.h"

namespace irlog::llvm {
namespace {

fs::path note_for(std::string_view object) { return cache_folder() / "llvm/objects" / Id::of(object).hex(); }

void account_for_object(const Session& session, std::string_view name, std::string_view object) {
  if (!object.starts_with("BC\xC0\xDE") && !contains(ElfFile(object).section(".comment"), "clang version"))
    return;
  const fs::path note = note_for(object);
  const auto bytes = try_read_file(note);
  if (!bytes) return session.report(Report::Kind::unseen, base_name(name));
  refresh(note);
  ByteReader in(*bytes);
  const std::string module(in.text());
  const std::vector<std::string> files = in.texts();
  Product{module, {files.begin(), files.end()}}.reuse(session);
}

/// What came with the system is no part of the build.
bool is_installed(const fs::path& file) {
  const std::string path = fs::canonical(file);
  return path.starts_with("/usr/lib") || path.starts_with("/usr/local/lib") || path.starts_with("/lib");
}

}  // namespace

void remember_object(const Session& session, Product product, const std::vector<fs::path>& units) {
  const fs::path note = note_for(read_file(product.files.front()));
  product.files.front() = note;
  ByteWriter out;
  out.text(product.module);
  out.texts({product.files.begin(), product.files.end()});
  fs::create_directories(note.parent_path());
  PendingFile file(note.parent_path());
  file.write(out.bytes());
  file.publish(note, false);
  product.keep(session, units);
}

void account_for(const Session& session, const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    if (!fs::is_regular_file(file) || is_installed(file)) continue;
    try {
      const MappedFile mapped(file);
      account_for_object(session, file, mapped.bytes());
      for (const auto& [name, object] : archive_members(mapped.bytes()))
        account_for_object(session, name, object);
    } catch (const Error&) {
      // The linker says what is wrong with it.
      continue;
    }
  }
}

}  // namespace irlog::llvm
