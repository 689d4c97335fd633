#include "history/enclosing.h"

#include <fmt/format.h>

#include "model/text.h"

namespace irlog {
namespace {

struct Beginning {
  std::uint32_t line;
  const FunctionInfo* function;
};

bool at_margin(std::string_view line) { return !line.empty() && line.front() != ' ' && line.front() != '\t'; }

/// Whether a line belongs to a declaration, such as a type signature, of the name defined on a later one.
bool announces(const std::vector<std::string_view>& source, std::uint32_t line, std::uint32_t later) {
  if (line == 0 || later > source.size()) return false;
  while (line > 1 && !at_margin(source[line - 1])) --line;
  const auto first_word = [&](std::uint32_t at) {
    return source[at - 1].substr(0, source[at - 1].find(' '));
  };
  return at_margin(source[later - 1]) && first_word(line) == first_word(later);
}

}  // namespace

std::optional<std::string> widen_to_function(const Run& run, SourceRange& range) {
  const auto [file, here] = run.select_lines(range.file, range.first_line, range.last_line);
  if (!here.empty() && here.front()->unit->fact("positions").empty()) return std::nullopt;
  Beginning before{0, nullptr};
  Beginning after{UINT32_MAX, nullptr};
  for (const FunctionInfo* function : run.select_lines(file, 0, UINT32_MAX).second) {
    if (function->unit->fact("positions").empty() || function->extents.empty()) continue;
    const std::uint32_t line = function->extents.front().anchor;
    Beginning& nearest = line <= range.first_line ? before : after;
    // What the compiler derives from a function is on its line, under a longer name.
    const bool nearer = nearest.function == nullptr ||
                        (line == nearest.line ? function->name.size() < nearest.function->name.size()
                                              : (line > nearest.line) == (&nearest == &before));
    if (nearer) nearest = {line, function};
  }
  if (after.function != nullptr && before.line != range.first_line &&
      announces(run.source(*after.function->unit, file), range.first_line, after.line)) {
    before = after;
  }
  if (before.function == nullptr) return std::nullopt;
  const Unit& unit = *before.function->unit;
  const std::size_t length = run.source(unit, file).size();
  if (length > 0 && range.first_line > length) return std::nullopt;
  std::string note =
      fmt::format("{}:{} stands for the whole of the enclosing binding, {} at line {}: {}", file,
                  range.first_line, before.function->name, before.line, unit.fact("positions"));
  range = {file, before.line, std::max(before.line, range.last_line)};
  return note;
}

}  // namespace irlog
