#include "ingest/trace/spelling.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/names.h"
#include "model/text.h"

namespace irlog::trace_format {

void read_fields(const Field& node, Symbols& symbols, Fields& fields) {
  for (const auto& [key, member] : field_keys) {
    if (const Field field = node[key]; field.given()) fields.*member = symbols.intern(field.text());
  }
}

std::pair<std::string_view, std::uint32_t> split_name(std::string_view name) {
  constexpr std::size_t most_digits = 9;
  std::size_t end = name.find_last_not_of("0123456789") + 1;
  end = std::max(end, name.size() - std::min(name.size(), most_digits));
  while (end + 1 < name.size() && name[end] == '0') ++end;
  return {name.substr(0, end), parse_count(name.substr(end)).value_or(Value::no_suffix)};
}

Fault no_such_value(const Field& name, std::string_view function, const std::vector<std::string>& known) {
  const std::string_view shown = name.text().substr(0, 200);
  return name.fault(fmt::format("the value '{}' does not exist in {}", shown, function),
                    did_you_mean(shown, known));
}

}  // namespace irlog::trace_format
