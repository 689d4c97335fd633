// Writes the instrumented sources over a copy of `cmd/compile/internal`, where `go vet` can read
// the probe together with the package that it is part of.

#include <iostream>

#include "compilers/go/instrument.h"

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  const irlog::fs::path internal = argv[1];
  for (const auto& [name, text] : irlog::go::instrument(internal, "amd64", false).files) {
    // The copy may be made of links to the real toolchain.
    irlog::fs::remove(internal / name);
    irlog::write_file(internal / name, text);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
