#include "compilers/go/plan.h"

#include <algorithm>

#include "model/names.h"
#include "system/bytes.h"

namespace irlog::go {

void Plan::save(const fs::path& file) const {
  ByteWriter out;
  out.texts({toolchain.compiler, toolchain.version, toolchain.target, probe.folder, watched, units, goroot,
             module_cache, overlay});
  for (const auto* list : {&user_toolexec, &packages, &modules}) out.texts(*list);
  write_file(file, out.bytes());
}

Plan Plan::load(const fs::path& file) {
  const std::string bytes = read_file(file);
  ByteReader in(bytes);
  const std::vector<std::string> words = in.texts();
  return {.toolchain = {words.at(0), words.at(1), words.at(2)},
          .probe = {words.at(3)},
          .watched = words.at(4),
          .user_toolexec = in.texts(),
          .packages = in.texts(),

          .units = words.at(5),
          .goroot = words.at(6),
          .module_cache = words.at(7),
          .overlay = words.at(8),
          .modules = in.texts()};
}

bool Plan::wants(std::string_view package) const {
  package = package.substr(0, package.find(" ["));
  if (std::ranges::find(packages, package) != packages.end()) return true;
  if (package.ends_with(".test")) return false;
  if (package.ends_with("_test")) package.remove_suffix(5);
  return std::ranges::any_of(packages,
                             [&](const std::string& pattern) { return glob_matches(pattern, package); });
}

}  // namespace irlog::go
