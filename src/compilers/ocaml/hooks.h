#pragma once

#include "compilers/compiler.h"

namespace irlog::ocaml {

void intercept(const Session& session, Invocation& build);
std::optional<int> serve(const Session& session, const std::string& hook, std::vector<std::string> arguments);

}  // namespace irlog::ocaml
