#include "compilers/rust/hooks.h"

#include "compilers/divert.h"
#include "compilers/rust/cargo.h"
#include "compilers/rust/compile.h"

namespace irlog::rust {
namespace {

// A hook that took a tool's name would also be found on the search path.
constexpr const char* rustc_hook = "irlog-rustc";
constexpr const char* cargo_hook = "irlog-cargo";

}  // namespace

void intercept(const Session& session, Invocation& build) {
  divert(session, build, "rustc", rustc_hook);
  divert(session, build, "cargo", cargo_hook);
}

std::optional<int> serve(const Session& session, const std::string& hook,
                         std::vector<std::string> arguments) {
  if (hook == rustc_hook) return run_rustc(session, arguments);
  if (hook == cargo_hook) return run_cargo(session, past_hook(cargo_hook, std::move(arguments)));
  return std::nullopt;
}

}  // namespace irlog::rust
