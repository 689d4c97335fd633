#include "render/remarks.h"

#include "model/text.h"
#include "render/parts.h"

namespace irlog {
namespace {

void write_remark(JsonWriter& json, const Function& function, const MadeRemark& remark,
                  const Position& position) {
  const bool passed = remark.kind == "passed";
  json.field("func", function.info().name)
      .field("value", function.history().name(remark.value))
      .field("verdict", passed ? "fired" : "failed")
      .optional("check", passed ? "" : remark.message)
      .field("saw", nullptr)
      .field("by", nullptr)
      .field("evidence", to_string(Evidence::recorded))
      .field("pass", remark.during)
      .field("at", function.id(remark.commit).hex())
      .field("kind", remark.kind)
      .field("remark", remark.name)
      .field("message", remark.message);
  write_position(json, function, position);
}

}  // namespace

void print_remarks(Output& out, const Function& function, std::span<const MadeRemark> remarks) {
  if (remarks.empty()) return;
  Columns rows("", 2);
  for (const MadeRemark& remark : remarks) {
    const SourceRange place = remark.place();
    const Position position{place.file, place.first_line, place.column};
    if (out.json()) {
      write_remark(out.begin_record(), function, remark, position);
      out.end_record();
    } else {
      rows.row({{remark.kind, remark.kind == "passed" ? Style::added : Style::removed},
                styled_place(function, position),
                function.history().name(remark.value),
                squeezed(remark.message)});
    }
  }
  if (out.json()) return;
  print_function_heading(out, function.info());
  rows.print(out);
}

}  // namespace irlog
