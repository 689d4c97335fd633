#include "outline.h"

#include <algorithm>

namespace irlog {

const Outline* Outline::command(std::string_view wanted) const {
  const auto found = std::ranges::find(commands, wanted, &Outline::name);
  return found == commands.end() ? nullptr : &*found;
}

const Outline::Option* Outline::option(std::string_view wanted) const {
  const auto found = std::ranges::find_if(
      options, [&](const Option& option) { return std::ranges::count(option.names, wanted) > 0; });
  return found == options.end() ? nullptr : &*found;
}

}  // namespace irlog
