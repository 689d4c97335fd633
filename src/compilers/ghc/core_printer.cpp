#include "compilers/ghc/core_printer.h"

#include <algorithm>
#include <utility>

#include "compilers/ghc/core_nodes.h"
#include "model/name_regex.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

constexpr std::size_t width = 90;
constexpr std::size_t deepest_indent = 60;
constexpr std::size_t least_room = 50;

/// Some of a node's text, and the sub-expression that follows it, if any.
struct Piece {
  std::string text;
  ValueId child = ValueId::none;
};

class Printer {
 public:
  explicit Printer(const Tree& tree)
      : tree_(tree),
        history_(tree.history()),
        lets_(history_.values.size()),
        shown_(history_.values.size()) {}

  std::vector<PrintedLine> run() && {
    const std::vector<Listed> all = listing(tree_);
    attach_lets(all);
    for (const auto [value, depth] : all) {
      const Construct kind = construct(value);
      if (shown_[value] || kind == Construct::variable || kind == Construct::type_variable) continue;
      if (kind != Construct::binding && !std::exchange(strays_, true))
        lines_.push_back({"-- not in place until the end of this pass:"});
      steps_.push_back({Action::line});
      steps_.push_back(is_expression(kind) ? Step{Action::text, 0, value, history_.name(value) + " ="}
                                           : Step{Action::definition, 0, value});
      if (is_expression(kind)) steps_.push_back({Action::body, 2, value});
      run_steps();
    }
    return std::move(lines_);
  }

 private:
  enum class Action : std::uint8_t {
    text,
    line,        // begins one
    definition,  // of a binder
    expression,  // from where the line has got to
    argument,    // likewise, in brackets
    body,        // after a space if it fits, else on a new line
    bare,        // an expression, apart from its lets
  };
  struct Step {
    Action action;
    std::size_t indent = 0;
    ValueId value = ValueId::none;
    std::string text;
  };

  [[nodiscard]] const Fields& fields(ValueId value) const { return history_.nodes[tree_.node(value)]; }
  [[nodiscard]] Construct construct(ValueId value) const {
    return construct_of(history_.text(fields(value).op));
  }
  [[nodiscard]] std::string type(ValueId value) const {
    return tree_.alive(value) ? Filler(history_, tree_.node(value)).fill(fields(value).type) : "";
  }

  void attach_lets(const std::vector<Listed>& all) {
    std::vector<std::vector<ValueId>> waiting;
    for (const auto [value, depth] : all) {
      waiting.resize(std::size_t{depth} + 1);
      if (is_let(construct(value))) waiting.back().push_back(value);
      if (is_expression(construct(value))) lets_[value] = std::exchange(waiting.back(), {});
    }
  }

  /// The op of an application and the attributes, cut at each sub-expression.
  [[nodiscard]] std::vector<Piece> pieces(ValueId value) const {
    const Construct kind = construct(value);
    std::string text(history_.text(fields(value).attributes));
    if (kind == Construct::application)
      text = std::string(history_.text(fields(value).op)) + (text.empty() ? "" : " ") + text;
    const auto operands = history_.operands(tree_.node(value));
    auto next = static_cast<std::size_t>(std::ranges::count(history_.text(fields(value).type), operand_hole));
    bool parameters = kind == Construct::lambda;
    std::vector<Piece> result(1);
    for (const char c : text) {
      parameters = parameters && c != '>';
      if (c != operand_hole || next >= operands.size()) {
        result.back().text += c == operand_hole ? '_' : c;
        continue;
      }
      const ValueId operand = operands[next++];
      if (tree_.alive(operand) && is_expression(construct(operand)) && !shown_[operand]) {
        result.back().child = operand;
        result.emplace_back();
      } else if (const std::string its_type = parameters ? type(operand) : ""; !its_type.empty()) {
        result.back().text += '(' + history_.name(operand) + " :: " + its_type + ')';
      } else {
        result.back().text += history_.name(operand);
      }
    }
    return result;
  }

  /// Appends an expression that is simple enough for one line. Each level takes some of `room`, which
  /// so bounds the depth.
  bool flatten(ValueId value, std::size_t room, std::string& text, std::vector<ValueId>& parts) const {
    const Construct kind = construct(value);
    if (!lets_[value].empty() || kind == Construct::case_of || parts.size() > room ||
        text.size() + history_.text(fields(value).attributes).size() > room) {
      return false;
    }
    parts.push_back(value);
    const bool brackets = kind == Construct::application || kind == Construct::cast;
    for (const Piece& piece : pieces(value)) {
      text += piece.text;
      if (piece.child == ValueId::none) continue;
      if (brackets) text += '(';
      if (!flatten(piece.child, room, text, parts)) return false;
      if (brackets) text += ')';
    }
    return text.size() <= room;
  }

  bool write_flat(ValueId value, std::string_view before) {
    const std::string& line = lines_.back().text;
    const std::size_t end = std::max(width, std::min(line.find_first_not_of(' '), line.size()) + least_room);
    std::string text(before);
    std::vector<ValueId> parts;
    if (!flatten(value, end - std::min(end, line.size()), text, parts)) return false;
    for (const ValueId part : parts) shown_[part] = true;
    write(text, value);
    return true;
  }

  void write(std::string_view text, ValueId value) {
    lines_.back().text += text;
    if (lines_.back().value == ValueId::none) lines_.back().value = value;
  }

  void then(Action action, std::size_t indent, ValueId value = ValueId::none) {
    steps_.push_back({action, indent, value});
  }
  void then(std::string_view text, ValueId value = ValueId::none) {
    steps_.push_back({Action::text, 0, value, std::string(text)});
  }

  void run_steps() {
    std::ranges::reverse(steps_);
    while (!steps_.empty()) {
      const Step step = std::move(steps_.back());
      steps_.pop_back();
      const auto waiting = static_cast<std::ptrdiff_t>(steps_.size());
      perform(step);
      std::reverse(steps_.begin() + waiting, steps_.end());
    }
  }

  void perform(const Step& step) {
    switch (step.action) {
      case Action::text:
        return write(step.text, step.value);
      case Action::line:
        return lines_.push_back({std::string(std::min(step.indent, deepest_indent), ' ')});
      case Action::definition:
        return definition(step.value, step.indent);
      case Action::expression:
        return expression(step.value, step.indent);
      case Action::argument:
        write("(", step.value);
        then(Action::expression, step.indent, step.value);
        return then(")");
      case Action::body:
        return body(step.value, step.indent);
      case Action::bare:
        return bare(step.value, step.indent);
    }
  }

  void definition(ValueId value, std::size_t indent) {
    shown_[value] = true;
    const std::string name =
        construct(value) == Construct::binding ? std::string(short_name(history_.key)) : history_.name(value);
    if (const std::string its_type = type(value); !its_type.empty()) {
      then(name + " :: " + its_type, value);
      then(Action::line, indent);
    }
    const Piece rhs = pieces(value).front();
    then(name + (rhs.text.empty() ? " =" : " = ") + rhs.text, value);
    if (rhs.child != ValueId::none) then(Action::body, indent + 2, rhs.child);
  }

  void body(ValueId value, std::size_t indent) {
    if (write_flat(value, " ")) return;
    if (construct(value) == Construct::lambda && lets_[value].empty() && lines_.back().text.ends_with('=')) {
      write(" ", value);
      return then(Action::bare, indent - 2, value);
    }
    then(Action::line, indent);
    then(Action::expression, indent, value);
  }

  void expression(ValueId value, std::size_t indent) {
    if (write_flat(value, "")) return;
    const std::vector<ValueId> lets = std::exchange(lets_[value], {});
    for (std::size_t i = 0; i < lets.size(); ++i) {
      const Construct kind = construct(lets[i]);
      const bool recursive = kind == Construct::letrec || kind == Construct::joinrec;
      if (i == 0 || !recursive || construct(lets[i - 1]) != kind)
        then(std::string(history_.text(fields(lets[i]).op).substr(1)) + " {", lets[i]);
      then(Action::line, indent + 2);
      then(Action::definition, indent + 2, lets[i]);
      const bool more = recursive && i + 1 < lets.size() && construct(lets[i + 1]) == kind;
      then(more ? ";" : " } in");
      if (!more) then(Action::line, indent);
    }
    then(lets.empty() ? Action::bare : Action::expression, indent, value);
  }

  void bare(ValueId value, std::size_t indent) {
    shown_[value] = true;
    write("", value);
    const Construct kind = construct(value);
    const std::vector<Piece> parts = pieces(value);
    if (kind == Construct::application || kind == Construct::cast) return application(value, parts, indent);
    bool branches = false;
    for (const auto& [text, child] : parts) {
      if (child == ValueId::none) {
        if (branches) then(Action::line, indent);
        then(branches ? trimmed(text) : text);
      } else if (text == "case ") {
        then(text);
        then(Action::expression, indent + text.size(), child);
      } else {
        branches = construct(child) == Construct::alternative;
        then(std::string_view(text).substr(0, text.find_last_not_of(' ') + 1));
        // What follows a case with one alternative is not indented, as in GHC's own dumps.
        if (branches || kind == Construct::case_of) then(Action::line, branches ? indent + 2 : indent);
        then(branches || kind == Construct::case_of ? Action::expression : Action::body,
             !branches && kind == Construct::case_of ? indent : indent + 2, child);
      }
    }
  }

  void application(ValueId value, const std::vector<Piece>& parts, std::size_t indent) {
    bool first = true;
    for (const auto& [text, child] : parts) {
      if (!trimmed(text).empty()) {
        if (!std::exchange(first, false)) then(Action::line, indent + 2);
        then(trimmed(text));
      }
      if (child == ValueId::none) continue;
      // A list goes straight down the page.
      const bool tail = fields(child).op == fields(value).op && child == parts[parts.size() - 2].child;
      const std::size_t column = first ? indent : tail ? std::max<std::size_t>(indent, 1) - 1 : indent + 2;
      if (!std::exchange(first, false)) then(Action::line, column);
      then(Action::argument, column + 1, child);
    }
  }

  const Tree& tree_;
  const History& history_;
  Table<ValueId, std::vector<ValueId>> lets_;  // those that stand before each expression
  Table<ValueId, bool> shown_;
  std::vector<Step> steps_;
  std::vector<PrintedLine> lines_;
  bool strays_ = false;
};

}  // namespace

std::vector<PrintedLine> print_core(const Tree& tree) { return Printer(tree).run(); }

}  // namespace irlog::ghc
