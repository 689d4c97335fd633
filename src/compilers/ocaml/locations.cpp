#include "compilers/ocaml/locations.h"

#include "compilers/ocaml/names.h"
#include "model/text.h"

namespace irlog::ocaml {

void Locations::name_callee(std::string_view stack, std::string_view callee) {
  callees_.try_emplace(symbols_.intern(stack.substr(stack.rfind(';') + 1)), symbols_.intern(callee));
}

std::vector<SnapshotSite> Locations::sites(std::string_view stack) {
  std::vector<SnapshotSite> result;
  Symbol call = Symbol::empty;
  for (const std::string_view frame : split(stack, ';')) {
    const std::size_t colon = frame.rfind(':');
    const std::vector<std::string_view> numbers = split(frame.substr(colon + 1), ',');
    const auto line = parse_count(numbers.front());
    std::string_view file = frame.substr(0, colon);
    if (colon == std::string_view::npos || !line || file.empty() || file == "_none_") continue;
    while (file.starts_with("./")) file.remove_prefix(2);
    files_.emplace(file);
    Scope scope{symbols_.intern(file)};
    if (call != Symbol::empty) {
      const auto callee = callees_.find(call);
      scope.function = callee == callees_.end() ? symbols_.intern(module_of_file(file)) : callee->second;
    }
    // The compiler counts columns from 0.
    const auto column = parse_count(numbers.back().substr(0, numbers.back().find('-')));
    result.push_back({scope, *line, column ? *column + 1 : 0});
    call = symbols_.intern(frame);
  }
  return result;
}

}  // namespace irlog::ocaml
