#include "ingest/trace/positions.h"

#include <algorithm>

#include "model/text.h"

namespace irlog::trace_format {
namespace {

/// Takes `:NUMBER` off the end of `text`, if a file's name is left.
std::optional<std::uint32_t> take_number(std::string_view& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || colon == 0) return std::nullopt;
  const auto number = parse_count(text.substr(colon + 1));
  if (number) text = text.substr(0, colon);
  return number;
}

Place read_place(const Field& pos, Symbols& symbols) {
  if (pos.type() == Field::Type::object) {
    return {{symbols.intern(pos.at("file").text()), symbols.intern(pos["function"].text())},
            pos.at("line").count(),
            pos["column"].count()};
  }
  std::string_view file = pos.text();
  const auto last = take_number(file);
  if (!last) throw pos.fault("expected FILE:LINE or FILE:LINE:COLUMN");
  const auto line = take_number(file);
  return {{symbols.intern(file)}, line.value_or(*last), line ? *last : 0};
}

}  // namespace

std::vector<Place> read_places(const Field& pos, Symbols& symbols) {
  if (!pos) return {};
  if (pos.type() != Field::Type::list) return {read_place(pos, symbols)};
  std::vector<Place> places;
  for (const Field& place : pos.items()) places.push_back(read_place(place, symbols));
  std::ranges::reverse(places);
  return places;
}

}  // namespace irlog::trace_format
