#include "compilers/divert.h"

#include "compilers/cache.h"
#include "irlog/id.h"
#include "model/text.h"
#include "system/embedded.h"

namespace irlog {

std::vector<EmbeddedFile> preload_library();

namespace {

/// `HOOK=PATTERN`, with a space after each.
constexpr const char* list_variable = "IRLOG_DIVERT";

fs::path library_for(const Session& session) {
  const std::string_view bytes = preload_library().front().bytes;
  fs::path library = cache_folder() / ("preload-" + Id::of(bytes).hex() + ".so");
  if (!refresh(library)) {
    PendingFile file(library.parent_path());
    file.write(bytes);
    file.publish(library, true);
  }
  // The loader's list has no way to quote its separators.
  if (library.native().find_first_of(" :") == std::string::npos) return library;
  fs::create_symlink(library, session.folder() / library.filename());
  return session.folder() / library.filename();
}

std::string before_own(const std::string& ours, const char* variable) {
  const std::string own = environment(variable);
  return own.empty() ? ours : ours + ':' + own;
}

}  // namespace

void divert(const Session& session, Invocation& build, const std::string& pattern, const std::string& hook) {
  session.hook(hook);
  if (!build.environment.contains(list_variable)) {
    build.environment["LD_PRELOAD"] = before_own(library_for(session), "LD_PRELOAD");
    // A sanitized program that the build runs would otherwise insist on having its library first.
    build.environment["ASAN_OPTIONS"] = before_own("verify_asan_link_order=0", "ASAN_OPTIONS");
    build.environment["IRLOG_HOOKS"] = session.hooks_folder();
  }
  std::optional<std::string>& list = build.environment[list_variable];
  list = list.value_or("") + hook + '=' + pattern + ' ';
}

Invocation undiverted(std::vector<std::string> words) {
  return {std::move(words), {{list_variable, std::nullopt}}};
}

Invocation past_hook(const std::string& hook, std::vector<std::string> words) {
  const std::string list = environment(list_variable);
  std::string others;
  for (const std::string_view entry : split(list, ' ')) {
    if (!entry.empty() && !entry.starts_with(hook + '=')) others.append(entry).append(" ");
  }
  return {std::move(words), {{list_variable, others}}};
}

}  // namespace irlog
