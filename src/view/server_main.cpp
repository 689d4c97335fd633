// irlog-view STORE RUN FUNC PORT, which `irlog view` becomes once it has checked its options.

#include <iostream>

#include "compilers/compiler.h"
#include "model/text.h"
#include "render/output.h"
#include "view/server.h"

int main(int argc, char** argv) {
  using namespace irlog;
  try {
    const auto port = argc == 5 ? parse_count(argv[4]) : std::nullopt;
    if (!port) throw Error("irlog-view is not meant to be run by hand", "run 'irlog view'");
    QueryScope scope(Store::open(argv[1]), argv[2], argv[3], dialect_of);
    view::serve(scope, *port, [&](int bound) {
      std::cout << "http://127.0.0.1:" << bound << "/\n" << std::flush;
      tell("note", "serving " + scope.run().info().name + " until Ctrl-C");
    });
    return 0;
  } catch (const std::exception& error) {
    tell("error", error.what());
    const auto* ours = dynamic_cast<const Error*>(&error);
    if (ours != nullptr && !ours->hint().empty()) tell("hint", ours->hint());
    return 1;
  }
}
