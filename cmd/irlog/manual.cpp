#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/text.h"
#include "outline.h"

namespace irlog {
namespace {

constexpr std::string_view closing = R"(.SH NAMING THINGS
.TP
.I FUNC
A function's exact name, or its name without module or type arguments, or a pattern with *.
.TP
.I REV
start, HEAD, a pass, PASS#2 for its second occurrence, or 4 or more digits of a commit id.
Then \(ha or \(tiN to go back. RUN: may stand in front.
.TP
.I VALUE
A value's name, then optionally @REV, then optionally :FUNC.
.TP
.I RULE
FILE:LINE with any of the rule's lines, or its name where it has one.
.SH ENVIRONMENT
.TP
.B IRLOG_STORE
The store, in place of the nearest .irlog folder.
.TP
.B IRLOG_CACHE
Where probes and recorded units are kept, in place of \(ti/.cache/irlog.
.TP
.B IRLOG_CACHE_LIMIT
The size of that cache, in megabytes.
.TP
.BR IRLOG_PAGER ", " PAGER
The pager for a terminal.
.TP
.B NO_COLOR
Turns colour off.
.SH EXIT STATUS
0 for success, 1 for a failure and 2 for wrong usage. record exits as the build did.
.SH SEE ALSO
The manual, which is installed in share/doc/irlog.
)";

/// One line that roff prints as it is, so that it can be pasted into a shell.
std::string escaped(std::string_view text) {
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    result += c == '\\'   ? "\\e"
              : c == '-'  ? "\\-"
              : c == '\'' ? "\\(aq"
              : c == '^'  ? "\\(ha"
              : c == '~'  ? "\\(ti"
                          : std::string(1, c);
  }
  return result;
}

void write_options(const Outline& command, std::string& page) {
  for (const Outline::Option& option : command.options) {
    page += ".TP\n";
    if (!option.names.empty())
      page += "\\fB" + escaped(fmt::format("{}", fmt::join(option.names, ", "))) + "\\fR ";
    if (!option.placeholder.empty())
      page += "\\fI" + escaped(option.placeholder) + (option.repeats ? "\\fR..." : "\\fR");
    page += '\n' + escaped(option.help) + '\n';
  }
}

void write_command(const Outline& command, const std::string& above, std::string& page) {
  const std::string name = above + ' ' + command.name;
  page += fmt::format(".SS {}\n{}.\n", escaped(name), escaped(command.description));
  write_options(command, page);
  if (!command.footer.empty()) {
    page += ".PP\n.nf\n";
    for (const std::string_view line : lines_of(command.footer)) page += escaped(line) + '\n';
    page += ".fi\n";
  }
  for (const Outline& inner : command.commands) write_command(inner, name, page);
}

}  // namespace

std::string manual(const Outline& program, std::string_view version) {
  std::string page = fmt::format(
      ".TH IRLOG 1 \"\" \"irlog {}\"\n.SH NAME\nirlog \\- {}\n"
      ".SH SYNOPSIS\n.B irlog record \\-\\-\n.IR BUILD ...\n.br\n.B irlog\n.I COMMAND\n.RI [ OPTION ]...\n"
      ".SH DESCRIPTION\nirlog records a build, with a commit for each step that the compiler takes on each "
      "function, "
      "and answers questions about those commits.\n.PP\n{}\n",
      version, escaped(program.description), escaped(program.footer));
  write_options(program, page);
  page += ".SH COMMANDS\n";
  for (const Outline& command : program.commands) write_command(command, program.name, page);
  return page.append(closing);
}

}  // namespace irlog
