// The library that `divert` has every process of a build load. It uses the C library alone, and
// leaves a process that it does not divert as it was.

#include <fnmatch.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

using Path = std::array<char, PATH_MAX>;

void become_hook(const char* folder, const char* hook, int count, char** words) {
  Path link{};
  std::snprintf(link.data(), link.size(), "%s/%s", folder, hook);
  auto** all = static_cast<char**>(std::calloc(static_cast<std::size_t>(count) + 2, sizeof(char*)));
  if (all == nullptr) return;
  all[0] = link.data();
  all[1] = reinterpret_cast<char*>(::getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
  for (int i = 1; i < count; ++i) all[i + 1] = words[i];
  // This fails once the recording is over, and the program then runs as it would have.
  ::execv(link.data(), all);
  std::free(static_cast<void*>(all));
}

void divert(int count, char** words) {
  const char* folder = std::getenv("IRLOG_HOOKS");
  const char* wanted = std::getenv("IRLOG_DIVERT");
  Path program{};
  if (folder == nullptr || wanted == nullptr || count < 1 ||
      ::readlink("/proc/self/exe", program.data(), program.size() - 1) <= 0) {
    return;
  }
  const char* name = std::strrchr(program.data(), '/') + 1;
  Path list{};
  std::snprintf(list.data(), list.size(), "%s", wanted);
  char* rest = nullptr;
  for (char* entry = ::strtok_r(list.data(), " ", &rest); entry != nullptr;
       entry = ::strtok_r(nullptr, " ", &rest)) {
    char* mark = std::strchr(entry, '=');
    if (mark == nullptr) continue;
    *mark = '\0';
    if (::fnmatch(mark + 1, name, 0) == 0) become_hook(folder, entry, count, words);
  }
}

[[gnu::constructor]] void on_load(int count, char** words) {
  const int error = errno;
  divert(count, words);
  errno = error;
}

}  // namespace
