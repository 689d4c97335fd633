#pragma once

#include <string>
#include <vector>

#include "compilers/finding.h"

namespace irlog::ocaml {

/// What an `ocamlopt` says of itself.
struct Installation {
  std::string version;
  std::string target;
  bool flambda = false;

  [[nodiscard]] static Installation ask(const std::string& compiler);
};

/// How to come by a compiler with flambda.
inline constexpr const char* flambda_advice = "with opam, make a switch with ocaml-option-flambda";

[[nodiscard]] std::vector<Finding> examine();

}  // namespace irlog::ocaml
