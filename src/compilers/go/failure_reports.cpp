#include "compilers/go/failure_reports.h"

#include <fmt/format.h>

#include <algorithm>

#include "compilers/go/syntax.h"
#include "model/text.h"

namespace irlog::go {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string go_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result + '"';
}

/// rulegen's own names for operands: `v_0`, `x_1_0`.
bool is_temporary(std::string_view name) {
  const std::size_t mark = name.rfind('_');
  return mark != npos && (name == "_" || parse_count(name.substr(mark + 1)));
}

/// The left side of a conjunct that is one comparison, or nothing.
std::string_view compared_in(std::string_view conjunct) {
  if (find_outermost(conjunct, "||") != npos || contains(conjunct, "<<") || contains(conjunct, ">>"))
    return {};
  std::size_t first = npos;
  for (const std::string_view sign : {" == ", " != ", " <", " >"})
    first = std::min(first, find_outermost(conjunct, sign));
  return first == npos ? std::string_view{} : conjunct.substr(0, first);
}

}  // namespace

std::string FailureReports::report(std::string_view check, std::vector<Thing> things, std::string_view sees) {
  if (mentions(sees, "v") && subject_ == "v") things.push_back({"=v", "v"});
  for (const std::string_view variable : variables_) {
    things.push_back({(mentions(sees, variable) ? '+' : ':') + std::string(variable), std::string(variable)});
  }
  for (const std::string& swap : swaps_) things.push_back({"~", swap});
  std::string spec(check);
  std::string arguments;
  for (const Thing& thing : things) {
    spec += '\n' + thing.description;
    arguments += ", " + thing.expression;
  }
  return fmt::format("if irlogWatched[{1}] {{ {0}.irlogFailed({1}, {2}, {3}{4}) }}", subject_, rule_,
                     passed_++, go_string(spec), arguments);
}

std::string FailureReports::shape_report(std::string_view mismatch) {
  const bool too_few = find_outermost(mismatch, " != ") == npos;
  const std::vector<std::string_view> sides = split_outermost(mismatch, too_few ? " < " : " != ");
  const std::string_view actual = sides.front();
  std::string_view wanted = sides.back();
  if (is_identifier(actual)) {  // x != v_1
    return report(fmt::format("@ == {}", actual), {{"@", std::string(wanted)}}, actual);
  }
  // v_0.Op, v_0.Type, auxIntToInt32(v_0.AuxInt), auxToSym(v_0.Aux) or len(v_0.Args)
  const std::size_t open = actual.find('(') + 1;
  const std::string_view path = actual.substr(open, actual.size() - open - (open > 0 ? 1 : 0));
  const std::string_view holder = path.substr(0, path.rfind('.'));
  const std::string_view field = path.substr(path.rfind('.') + 1);
  const std::string shown = field == "Args" ? "len(@.Args)" : fmt::format("@.{}", field);
  if (field == "Op")
    wanted.remove_prefix(wanted.substr(2).starts_with(architecture_) ? 2 + architecture_.size() : 2);
  return report(fmt::format("{} {} {}", shown, too_few ? ">=" : "==", wanted),
                {{"@", std::string(holder)}, {'=' + shown, std::string(actual)}},
                field == "Op" ? "" : wanted);
}

std::string FailureReports::conjunct_check(std::string_view conjunct, std::string_view leave) {
  // The left side of a comparison is kept to be shown, if a variable makes sure that it has a type.
  const std::string_view left = compared_in(conjunct);
  const bool typed =
      std::ranges::any_of(variables_, [&](std::string_view name) { return mentions(left, name); });
  if (!typed || is_identifier(left)) {
    return fmt::format("if !({}) {{ {}; {} }}\n", conjunct, report(conjunct, {}, conjunct), leave);
  }
  return fmt::format("if irlogLeft := {}; !(irlogLeft{}) {{ {}; {} }}\n", left, conjunct.substr(left.size()),
                     report(conjunct, {{'=' + std::string(left), "irlogLeft"}}, conjunct), leave);
}

std::size_t FailureReports::visit(std::span<const std::string_view> lines, std::string& out) {
  const std::string_view line = trimmed(lines.front());
  if (line.starts_with("for _i")) {
    // for _i0 := 0; _i0 <= 1; _i0, x_0, x_1 = _i0+1, x_1, x_0 {
    const std::vector<std::string_view> assigned = split(split(line, ';').back(), ',');
    const std::string_view operand = trimmed(assigned.at(1));
    swaps_.push_back(fmt::format("irlogSwapped({}, {})", trimmed(assigned.front()),
                                 operand.substr(0, operand.rfind('_'))));
  } else if (line.starts_with("for b.")) {
    // for b.Controls[0].Op == OpX && b.Controls[1].Op == OpY {
    for (const std::string_view check : split_outermost(line.substr(4, line.size() - 6), "&&")) {
      std::string mismatch(check);
      mismatch.replace(mismatch.find(" == "), 4, " != ");
      out += fmt::format("if {} {{ {} }} else ", mismatch, shape_report(mismatch));
    }
    out += "{}\n";
  } else if (const std::string_view name = line.substr(0, line.find(" := "));
             name != line && is_identifier(name)) {
    if (!is_temporary(name)) variables_.push_back(name);
  }

  const std::string_view leave = lines.size() > 2 ? trimmed(lines[1]) : "";
  if (!line.starts_with("if ") || (leave != "break" && leave != "continue")) return 0;
  for (const std::string_view mismatch : split_outermost(line.substr(3, line.size() - 5), "||")) {
    if (has_condition_ && mismatch.starts_with("!(")) {
      for (const std::string_view conjunct : conjuncts(mismatch.substr(2, mismatch.size() - 3))) {
        out += conjunct_check(conjunct, leave);
      }
    } else {
      out += fmt::format("if {} {{ {}; {} }}\n", mismatch, shape_report(mismatch), leave);
    }
  }
  return 3;
}

}  // namespace irlog::go
