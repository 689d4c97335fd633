#include "compilers/ghc/stg_places.h"

#include <set>
#include <unordered_map>

#include "compilers/ghc/core_names.h"
#include "model/text.h"

namespace irlog::ghc {

// A note is `M.hs:3:1-9` or `M.hs:(3,1)-(4,9)`.
SourcePoint place_of(const StgNode& node, const SourcePoint& otherwise) {
  const std::string_view note = node.note;
  const std::size_t last = note.rfind(':');
  if (last == std::string_view::npos || last == 0) return otherwise;
  const bool several_lines = note.ends_with(')');
  const std::size_t end = several_lines ? last : note.rfind(':', last - 1);
  if (end == std::string_view::npos) return otherwise;
  std::string_view rest = note.substr(end + (several_lines ? 2 : 1));
  const auto line = parse_count(rest.substr(0, rest.find_first_of(",:")));
  rest.remove_prefix(rest.find_first_of(",:") + 1);
  const auto column = parse_count(rest.substr(0, rest.find_first_of("-)")));
  return line ? SourcePoint{std::string(note.substr(0, end)), *line, column.value_or(0)} : otherwise;
}

std::vector<SourcePoint> place_bindings(const StgProgram& program, const BindingPlaces& known) {
  const std::size_t count = program.ends.size() - 1;
  std::vector<SourcePoint> places(count);
  std::unordered_map<std::string_view, std::size_t> numbers;
  for (std::size_t i = 0; i < count; ++i) {
    const StgNode& binding = program.nodes[program.ends[i]];
    numbers.emplace(binding.name, i);
    auto found = known.find(binding.name);
    if (found == known.end() && !qualifier(binding.name).empty())
      found = known.find(binding.name.substr(0, binding.name.find_last_not_of("0123456789") + 1));
    places[i] = found != known.end() ? found->second : place_of(binding, {});
  }
  std::vector<std::set<std::size_t>> users(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::uint32_t node = program.ends[i]; node < program.ends[i + 1]; ++node) {
      for (const std::string_view word : program.words_of(program.nodes[node])) {
        const auto used = numbers.find(word);
        if (used != numbers.end() && used->second != i) users[used->second].insert(i);
      }
    }
  }
  // A binding comes before those that use it.
  for (std::size_t i = count; i-- > 0;) {
    if (places[i].file.empty() && users[i].size() == 1) places[i] = places[*users[i].begin()];
  }
  return places;
}

}  // namespace irlog::ghc
