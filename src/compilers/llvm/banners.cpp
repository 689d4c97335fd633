#include "compilers/llvm/banners.h"

#include <algorithm>

#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

void set_unit(Banner& banner, std::string_view unit) {
  constexpr std::string_view in_function = " in function ";
  const std::size_t function = unit.find(in_function);
  if (unit == "[module]") {
    banner.unit = Banner::Unit::module;
  } else if (unit.starts_with("loop %") && function != npos) {
    banner.unit = Banner::Unit::loop;
    banner.function = unit.substr(function + in_function.size());
  } else if (contains(unit, "Loop at depth ")) {
    banner.unit = Banner::Unit::loop;
  } else if (unit.starts_with('(') && unit.ends_with(')')) {
    banner.unit = Banner::Unit::cycle;
    banner.function = unit.substr(1, unit.size() - 2);
  } else if (!unit.empty()) {
    banner.unit = Banner::Unit::function;
    banner.function = unit;
  }
}

/// A colon cannot be in a revision, so a class loses its namespace, and then its type arguments.
std::string_view pass_name(std::string_view name) {
  const std::size_t number = digits.skip(name, 0);
  if (number > 0 && name.substr(number).starts_with('-')) name.remove_prefix(number + 1);
  if (!contains(name, "::")) return name;
  name = name.substr(0, name.find('<'));
  return name.substr(name.rfind(':') + 1);
}

/// `PASS on UNIT`, or in code generation `A Title (option)` and perhaps ` on UNIT`. Both a title and
/// the name of a function can have ` on ` in them.
void set_pass(Banner& banner, std::string_view text) {
  constexpr std::string_view on = " on ";
  std::size_t name_end = std::min(text.find(on), text.size());
  std::size_t unit = name_end;
  const bool titled = contains(text.substr(0, std::min(name_end, text.find('<'))), " ");
  for (std::size_t open = 0; titled && (open = text.find(" (", open)) != npos; ++open) {
    const std::string_view after = text.substr(name_characters.skip(text, open + 2));
    if (after != ")" && !after.starts_with(") on ")) continue;
    name_end = open;
    unit = text.size() - after.size() + 1;
    break;
  }
  banner.pass = pass_name(text.substr(0, name_end));
  set_unit(banner, text.substr(std::min(unit + on.size(), text.size())));
}

}  // namespace

std::optional<Banner> parse_banner(std::string_view line) {
  using enum Banner::Kind;
  Banner banner{.commented = take_prefix(line, "; ") || take_prefix(line, "# ")};
  take_suffix(line, ":");
  if (!take_prefix(line, banner_mark) || !take_suffix(line, " ***") || contains(line, banner_mark))
    return std::nullopt;
  if (line.starts_with("Dump At Start")) {
    banner.kind = start;
  } else if (take_prefix(line, "for function ")) {
    banner.kind = next_diff;
    set_unit(banner, line);
  } else if (take_prefix(line, "Pass ")) {
    if (!take_suffix(line, " invalidated"))
      return line.ends_with(" ignored") ? banner : std::optional<Banner>();
    banner.kind = invalidated;
    banner.pass = pass_name(line);
  } else if (take_prefix(line, "Deleted After ")) {
    banner.kind = deleted;
    set_pass(banner, line);
  } else if (take_prefix(line, "Dump Before ")) {
    banner.kind = before;
    set_pass(banner, line);
  } else if (take_prefix(line, "Dump After ")) {
    if (line.ends_with(" filtered out")) return banner;
    banner.kind = take_suffix(line, " omitted because no change") ? unchanged : after;
    take_suffix(line, " (invalidated)");
    set_pass(banner, line);
  } else {
    return std::nullopt;
  }
  return banner;
}

}  // namespace irlog::llvm
