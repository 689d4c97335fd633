#include "render/table.h"

#include "model/text.h"

namespace irlog {
namespace {

/// Columns are lined up this many rows at a time, which bounds the memory.
constexpr std::size_t rows_at_once = 10'000;

std::string json_text(std::string_view text) { return JsonWriter().value(text).text(); }

}  // namespace

void ResultTable::begin(std::span<const std::string> names) {
  end();
  names_.clear();
  std::vector<Styled> titles;
  for (const std::string& name : names) {
    names_.push_back(json_text(name));
    titles.emplace_back(name, Style::faint);
  }
  if (out_.json()) return;
  out_.gap();
  rows_.row(titles);
}

void ResultTable::add(std::span<const sql::Field> fields) {
  using Type = sql::Field::Type;
  if (out_.json()) {
    std::string line = "{";
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const auto& [type, text] = fields[i];
      line.append(i == 0 ? "" : ",").append(names_[i]) += ':';
      // JSON has no infinity.
      line += type == Type::null                               ? "null"
              : type == Type::number && !text.ends_with("Inf") ? std::string(text)
                                                               : json_text(text);
    }
    return out_.record(line + '}');
  }
  std::vector<Styled> cells;
  for (const auto& [type, text] : fields)
    cells.push_back(type == Type::null ? Styled("NULL", Style::faint)
                                       : Styled(contains(text, "\n") ? squeezed(text) : std::string(text)));
  rows_.row(cells);
  if (++waiting_ == rows_at_once) end();
}

void ResultTable::end() {
  if (!out_.json()) rows_.print(out_);
  waiting_ = 0;
}

}  // namespace irlog
