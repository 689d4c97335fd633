#include "render/sizes.h"

#include <algorithm>
#include <cctype>

#include "model/sizes.h"
#include "model/text.h"
#include "render/parts.h"

namespace irlog {
namespace {

/// A column for each count that any row has.
class SizeColumns {
 public:
  void consider(const Size& size) { add_size(all_, size); }

  [[nodiscard]] std::string alignment() const { return std::string(all_.size(), 'r'); }

  void headings(Columns& rows) const {
    for (const auto& count : all_) {
      std::string title = count.first;
      for (char& c : title) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
      rows.cell({title, Style::heading});
    }
  }

  void cells(Columns& rows, const Size& size) const {
    for (const auto& count : all_) {
      const auto found = std::ranges::find(size, count.first, &Size::value_type::first);
      rows.cell(found == size.end() ? "" : with_commas(found->second));
    }
  }

 private:
  Size all_;
};

void write_function(JsonWriter& json, const FunctionInfo& function) {
  json.field("func", function.name).field("module", function.key.module);
  json.field("commits", function.commits).field("head", function.head.hex());
  write_size(json, function.size);
  json.field("finished", function.finished);
  if (!function.signature.empty()) json.field("type", function.signature);
}

}  // namespace

void print_sizes(Output& out, std::span<const SizeRow> rows) {
  if (out.json()) {
    for (const SizeRow& row : rows) {
      JsonWriter& json = out.begin_record();
      json.field("module", row.module).field("pass", row.pass).field("rev", row.revision);
      write_size(json, row.size);
      out.end_record();
    }
    return;
  }
  SizeColumns counts;
  for (const SizeRow& row : rows) counts.consider(row.size);
  const std::string alignment = counts.alignment();
  Columns table(alignment);
  for (const SizeRow& row : rows) {
    if (&row == rows.data() || row.module != (&row - 1)->module || row.revision == "start") {
      table.print(out);
      out.gap();
      out.line({row.module, Style::heading});
      counts.headings(table);
      table.heading({"AFTER"});
    }
    counts.cells(table, row.size);
    table.row({{row.revision, Style::pass}});
  }
  table.print(out);
}

void print_functions(Output& out, std::span<const FunctionInfo* const> functions) {
  if (out.json()) {
    for (const FunctionInfo* function : functions) {
      write_function(out.begin_record(), *function);
      out.end_record();
    }
    return;
  }
  SizeColumns counts;
  for (const FunctionInfo* function : functions) counts.consider(function->size);
  const std::string alignment = "lr" + counts.alignment();
  const bool typed =
      std::ranges::any_of(functions, [](const FunctionInfo* one) { return !one->signature.empty(); });
  Columns rows(alignment);
  counts.headings(rows.cell({"HEAD", Style::heading}).cell({"COMMITS", Style::heading}));
  rows.heading({"FUNCTION", "MODULE", "", typed ? "TYPE" : ""});
  for (const FunctionInfo* function : functions) {
    counts.cells(rows.cell({function->head.abbreviated(), Style::id}).cell(with_commas(function->commits)),
                 function->size);
    rows.row(
        {function->name,
         {function->key.module, Style::faint},
         {function->finished ? "" : "(unfinished)", Style::warning},
         typed && is_gone(function->size) ? Styled("(gone)", Style::faint) : Styled(function->signature)});
  }
  rows.print(out);
}

}  // namespace irlog
