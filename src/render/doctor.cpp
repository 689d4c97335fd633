#include "render/doctor.h"

#include "render/parts.h"

namespace irlog {

void print_finding(Output& out, std::string_view compiler, const Finding& finding) {
  if (out.json()) {
    JsonWriter& json = out.begin_record();
    json.field("compiler", compiler).field("found", !finding.program.empty());
    json.optional("program", finding.program).optional("version", finding.version);
    write_texts(json, "records", finding.records);
    write_texts(json, "advice", finding.advice);
    return out.end_record();
  }
  out.gap();
  Styled title(compiler, Style::heading);
  if (!finding.version.empty()) title.add("  ").add(finding.version);
  out.line(title.add("  ").add(finding.program.empty() ? "not found" : finding.program, Style::faint));
  for (const std::string& what : finding.records) out.line(Styled("  records ", Style::added).add(what));
  for (const std::string& what : finding.advice) out.line(Styled("  to do: ", Style::warning).add(what));
}

}  // namespace irlog
