#include <algorithm>

#include "command.h"
#include "compilers/compiler.h"
#include "render/failure.h"
#include "system/memory.h"

namespace irlog {
namespace {

/// `--regex PATTERN` is short for `--regex -f PATTERN`.
void expand_regex(std::vector<std::string>& words) {
  const auto names_function = [](const std::string& word) {
    return word.starts_with("-f") || word.starts_with("--func");
  };
  auto regex =
      std::ranges::find_if(words, [](const std::string& word) { return word.starts_with("--regex"); });
  if (regex == words.end() || std::ranges::any_of(words, names_function)) return;
  if (regex->starts_with("--regex="))
    regex = words.insert(regex + 1, regex->substr(regex->find('=') + 1)) - 1;
  regex->resize(std::min(regex->size(), regex->find('=')));
  words.insert(regex + 1, "-f");
}

int run(std::vector<std::string> words) {
  if (const auto status = serve_hook(words)) return *status;
  words.erase(words.begin());
  // What follows `--` is another program's, and no parser of ours may touch it.
  const auto dashes = std::ranges::find(words, "--");
  std::vector<std::string> build;
  if (dashes != words.end() && std::any_of(words.begin(), dashes, [](const std::string& word) {
        return word == "record" || word == "bisect";
      })) {
    build.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  expand_regex(words);
  return Command::run(std::move(words), [&](Command program) {
    define_record(program, build);
    define_bisect(program, build);
    for (const auto define :
         {define_import, define_export,   define_runs,    define_ls,   define_passes, define_log,
          define_blame,  define_diff,     define_show,    define_cat,  define_why,    define_costs,
          define_stats,  define_inlining, define_compare, define_sql,  define_view,   define_html,
          define_git,    define_push,     define_fetch,   define_fsck, define_doctor}) {
      define(program);
    }
  });
}

}  // namespace
}  // namespace irlog

int main(int argc, char** argv) {
  irlog::tune_allocator();
  try {
    return irlog::run({argv, argv + argc});
  } catch (const std::exception& failure) {
    irlog::tell_failure(failure);
    return dynamic_cast<const irlog::UsageError*>(&failure) != nullptr ? 2 : 1;
  }
}
