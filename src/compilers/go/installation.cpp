#include "compilers/go/installation.h"

#include <fmt/format.h>

#include "compilers/cache.h"
#include "model/text.h"

namespace irlog::go {

std::optional<Installation> Installation::ask(Invocation go) {
  go.words.insert(go.words.end(), {"env", "GOROOT", "GOTOOLDIR", "GOCACHE", "GOMODCACHE", "GOVERSION", "GOOS",
                                   "GOARCH", "GOFLAGS"});
  const Captured answer = capture(go);
  const std::vector<std::string_view> lines = lines_of(answer.output);
  if (answer.status != 0 || lines.size() != 8) return std::nullopt;
  return Installation{lines[0],
                      lines[1],
                      lines[2],
                      lines[3],
                      std::string(lines[4]),
                      std::string(lines[5]),
                      std::string(lines[6]),
                      std::string(lines[7])};
}

Id Installation::fingerprint() const {
  // A sum, since a folder lists its files in no set order.
  Id sum = Id::of(version + stamp_of(tools / "compile"));
  for (const fs::path& folder : {compiler_sources(), root / "src/cmd/internal/obj"}) {
    std::error_code missing;
    for (fs::recursive_directory_iterator entry(folder, missing), end; entry != end; ++entry) {
      const std::string& path = entry->path().native();
      if (path.ends_with("/testdata") || path.ends_with("/vendor")) entry.disable_recursion_pending();
      if (path.ends_with(".rules") || (path.ends_with(".go") && !path.ends_with("_test.go")))
        sum += Id::of(stamp_of(path));
    }
  }
  return sum;
}

}  // namespace irlog::go
