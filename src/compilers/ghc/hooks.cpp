#include "compilers/ghc/hooks.h"

#include "compilers/divert.h"
#include "compilers/ghc/cabal.h"
#include "compilers/ghc/compile.h"
#include "compilers/ghc/probe.h"
#include "compilers/product.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

const char* const ghc_hook = "irlog-ghc";
const char* const cabal_hook = "irlog-cabal";

int stand_in_for_ghc(const Session& session, const std::vector<std::string>& words) {
  const CommandLine command{{words.begin() + 1, words.end()}};
  if (!command.compiles()) become(undiverted(words));
  return work_on(session, "ghc", [&] {
    // The probe does not read -x, which gives a file's language.
    const auto probe = command.has("-x") ? std::nullopt : obtain_probe(session, words.front(), command);
    return probe ? compile_with_probe(session, *probe, words.front(), command)
                 : compile_with_dumps(session, words.front(), command);
  });
}

int stand_in_for_cabal(const Session& session, const std::vector<std::string>& words) {
  const Invocation cabal = past_hook(cabal_hook, words);
  if (!cabal_builds(words)) become(cabal);
  outlast_signals();
  const Lock working(session.lock_file(), Lock::Mode::shared);
  const ForgottenBuilds forgotten(words);
  return Child(cabal).wait();
}

}  // namespace

void intercept(const Session& session, Invocation& build) {
  for (const char* pattern : {"ghc", "ghc-[0-9]*", "*-ghc-[0-9]*"}) divert(session, build, pattern, ghc_hook);
  for (const char* pattern : {"cabal", "cabal-[0-9]*"}) divert(session, build, pattern, cabal_hook);
  // Its makers also ship it linked statically.
  if (base_name(build.words.front()) == "cabal")
    build.words.insert(build.words.begin(), session.hook(cabal_hook));
}

// NOLINTBEGIN(performance-unnecessary-value-param): `Compiler` sets the signature
std::optional<int> serve(const Session& session, const std::string& hook,
                         std::vector<std::string> arguments) {
  if (arguments.empty()) return std::nullopt;
  if (hook == ghc_hook) return stand_in_for_ghc(session, arguments);
  if (hook == cabal_hook) return stand_in_for_cabal(session, arguments);
  return std::nullopt;
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace irlog::ghc
