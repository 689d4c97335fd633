#include "compilers/ghc/core_parser.h"

#include <algorithm>
#include <array>
#include <string>

#include "compilers/ghc/core_names.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

/// `[Occ=Once]`, `[LclId]` and the like.
void skip_facts(CoreScanner& in) {
  while (in.next() == '[' && in.peek().empty()) in.item();
}

bool is_tick(std::string_view text) {
  constexpr std::array<std::string_view, 6> starts{"src<", "scc<", "tick<", "scctick<", "hpc<", "break<"};
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool is_literal(std::string_view word) {
  const char c = word.size() > 1 && word.front() == '-' ? word[1] : word.front();
  return (c >= '0' && c <= '9') || c == '"' || c == '\'';
}

/// The `#` or `%` just inside the bracket of an unboxed tuple or a tuple of constraints.
std::string tuple_mark(CoreScanner& in) { return in.accept("#") ? "#" : in.accept("%") ? "%" : ""; }

std::string tuple_name(std::string_view mark, std::size_t members) {
  return std::string("(")
      .append(mark)
      .append(std::max<std::size_t>(members, 1) - 1, ',')
      .append(mark)
      .append(")");
}

/// `FILE:LINE:COL-COL` or `FILE:(LINE,COL)-(LINE,COL)`
Span span_in(std::string_view text, Symbols& symbols) {
  const std::size_t bracket = text.rfind(":(");
  const std::size_t colon =
      bracket != std::string_view::npos ? bracket : text.substr(0, text.rfind(':')).rfind(':');
  if (colon == std::string_view::npos) return {};
  std::string_view rest = text.substr(colon);
  const auto count = [&] {
    rest.remove_prefix(std::min(rest.find_first_of("0123456789"), rest.size()));
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    rest.remove_prefix(digits.size());
    return parse_count(digits).value_or(0);
  };
  return {symbols.intern(text.substr(0, colon)), count(), count()};
}

}  // namespace

Expr CoreParser::named(Form form, std::string_view word) {
  word = without_package(bare_operator(word));
  const Symbol name = symbols_.intern(word);
  if (form != Form::binder) return {.form = form, .text = name, .key = number(name)};
  return {.form = form, .text = symbols_.intern(without_unique(word)), .key = number(name), .hint = name};
}

ExprId CoreParser::binder(CoreScanner& in) {
  int brackets = 0;
  bool is_type = false;
  for (; in.next() == '@' || (in.next() == '(' && in.peek().empty());) {
    if (in.accept('@')) {
      is_type = true;
    } else {
      in.expect('(');
      ++brackets;
    }
  }
  Expr expr = named(Form::binder, in.word("a binder"));
  if (is_type) expr.kind = BinderKind::type;
  skip_facts(in);
  const std::string_view type = brackets > 0 && in.accept("::") ? in.until() : "";
  for (; brackets > 0; --brackets) in.expect(')');
  if (type.empty() || is_type) return core_.add(expr);
  return core_.add(expr, {types_.add(Form::type, type.substr(0, type.find("Unf=")))});
}

ExprId CoreParser::signature(CoreScanner& in, BinderKind kind) {
  const std::size_t column = in.column();
  const ExprId name = binder(in);
  Expr expr = core_[name];
  if (expr.kind == BinderKind::term) expr.kind = kind;
  core_.exprs[name] = expr;
  if (!in.accept("::")) return name;
  // The binder is made again, since its type must come before it.
  core_.exprs.pop_back();
  const ExprId type = types_.add(Form::type, in.block(column));
  skip_facts(in);
  return core_.add(expr, {type});
}

void CoreParser::close() {
  core_.reduce(open_.back().expr, done_, open_.back().first);
  open_.pop_back();
}

CoreParser::Need CoreParser::definition(CoreScanner& in) {
  const ExprId name = signature(in, open_.back().expr.kind);
  done_.push_back(name);
  if (const std::string_view again = in.peek();
      !again.empty() && named(Form::variable, again).key == core_[name].key)
    in.word("a name");
  if (in.accept("=")) return Need::expression;
  open(Context::body, {.form = Form::lambda});
  while (!in.accept("=")) done_.push_back(binder(in));
  return Need::expression;
}

CoreParser::Need CoreParser::alternative(CoreScanner& in) {
  if (in.accept('}')) {
    close();
    return Need::end;
  }
  open(Context::body, {.form = Form::alternative});
  if (in.peek().empty() && in.accept('(')) {
    const std::string mark = tuple_mark(in);
    do {
      done_.push_back(binder(in));
    } while (in.accept(','));
    tuple_mark(in);
    in.expect(')');
    open_.back().expr.text = symbols_.intern(tuple_name(mark, done_.size() - open_.back().first));
  } else {
    open_.back().expr.text = named(Form::alternative, in.word("a pattern")).text;
  }
  while (!in.accept("->")) done_.push_back(binder(in));
  return Need::expression;
}

void CoreParser::tick(CoreScanner& in) {
  if (!in.rest().starts_with("src<")) {
    return open(Context::body, {.form = Form::tick, .text = symbols_.intern(in.word("a tick"))});
  }
  const std::string_view text = in.through('>');
  open(Context::body,
       {.form = Form::tick, .span = core_.add(span_in(text.substr(4, text.size() - 5), symbols_))});
}

CoreParser::Need CoreParser::begin(CoreScanner& in) {
  const std::string_view word = in.peek();
  if (in.accept("\\")) {
    open(Context::body, {.form = Form::lambda});
    do {
      done_.push_back(binder(in));
    } while (!in.accept("->"));
  } else if (in.accept("case")) {
    open(Context::scrutinee, {.form = Form::case_of});
  } else if (is_tick(word)) {
    tick(in);
  } else if (in.accept("TYPE:") || in.accept("CO:")) {
    done_.push_back(types_.add(word == "CO:" ? Form::coercion : Form::type, in.until({"TyArg", "ValArg"})));
    return Need::end;
  } else {
    const bool joins = word == "join" || word == "joinrec";
    if ((joins || word == "let" || word == "letrec") && in.rest().substr(word.size()).starts_with(" {")) {
      in.through('{');
      open(Context::definition, {.form = word.ends_with("rec") ? Form::letrec : Form::let,
                                 .kind = joins ? BinderKind::join_point : BinderKind::term});
      return definition(in);
    }
    if (word == "jump" && in.rest().substr(word.size()).starts_with(' ')) in.word("a jump");
    open(Context::application, {.form = Form::application});
    return Need::arguments;
  }
  return Need::expression;
}

ExprId CoreParser::atom(CoreScanner& in) {
  if (in.rest().starts_with("@~")) {
    in.through('~');
    return types_.add(Form::coercion, in.item());
  }
  if (!is_operator(in.peek()) || in.peek() == "@") {
    if (in.accept('@')) return types_.add(Form::type, in.item());
  }
  std::string text;
  if (in.next() == '{') {
    // A foreign call, which is followed by its unique.
    text = squeezed(in.item());
    if (in.next() == '_') in.word("a unique");
  } else if (in.accept("__label")) {
    text = "__label " + squeezed(in.until());
  } else {
    const std::string_view word = in.word("an expression");
    return core_.add(named(is_literal(word) ? Form::literal : Form::variable, word));
  }
  return core_.add({.form = Form::literal, .text = symbols_.intern(text)});
}

CoreParser::Need CoreParser::arguments(CoreScanner& in) {
  while (true) {
    const std::string_view word = in.peek();
    if (word.empty() && in.accept('(')) {
      tuple_mark(in);
      open(Context::brackets, {});
      return Need::expression;
    }
    const std::size_t count = done_.size() - open_.back().first;
    const bool ends = word.empty()
                          ? in.next() != '{'
                          : word == "of" || word == "TyArg" || word == "ValArg" || word == "CastBy" ||
                                in.rest().starts_with("#)") || in.rest().starts_with("%)");
    if (ends && count == 0) throw in.expected("an expression");
    if (ends) {
      count == 1 ? open_.pop_back() : close();
      return Need::end;
    }
    if (count > 0 && in.accept("`cast`")) {
      done_.push_back(types_.add(Form::coercion, in.item()));
      core_.reduce({.form = Form::cast}, done_, done_.size() - 2);
    } else {
      done_.push_back(atom(in));
    }
  }
}

CoreParser::Need CoreParser::end_brackets(CoreScanner& in) {
  if (in.accept(',')) return Need::expression;
  const std::string mark = tuple_mark(in);
  in.expect(')');
  const std::size_t first = open_.back().first;
  open_.pop_back();
  if (done_.size() - first > 1 || !mark.empty()) {
    const ExprId constructor = core_.add(named(Form::variable, tuple_name(mark, done_.size() - first)));
    done_.insert(done_.begin() + static_cast<std::ptrdiff_t>(first), constructor);
    core_.reduce({.form = Form::application}, done_, first);
  }
  return Need::arguments;
}

CoreParser::Need CoreParser::end_definition(CoreScanner& in) {
  if (open_.back().expr.form == Form::letrec && in.accept(';') && in.next() != '}') return definition(in);
  in.expect('}');
  in.expect("in");
  open_.back().context = Context::body;
  return Need::expression;
}

CoreParser::Need CoreParser::end(CoreScanner& in) {
  switch (open_.back().context) {
    case Context::brackets:
      return end_brackets(in);
    case Context::definition:
      return end_definition(in);
    case Context::scrutinee:
      in.expect("of");
      done_.push_back(in.next() == '{' ? core_.add(named(Form::binder, "_")) : binder(in));
      in.expect('{');
      open_.back().context = Context::alternatives;
      return alternative(in);
    case Context::alternatives:
      if (!in.accept(';') && in.next() != '}') throw in.expected("';' or '}'");
      return alternative(in);
    default:
      close();
      return Need::end;
  }
}

ExprId CoreParser::expression(CoreScanner& in) {
  open_.clear();
  done_.clear();
  for (Need need = Need::expression; need != Need::end || !open_.empty();)
    need = need == Need::expression ? begin(in) : need == Need::arguments ? arguments(in) : end(in);
  return done_.back();
}

ExprId CoreParser::call(CoreScanner& in) {
  std::vector<ExprId> parts{core_.add(named(Form::variable, in.word("a function")))};
  while (in.next() != '\0') {
    if (in.word("an argument") == "ValArg") {
      parts.push_back(expression(in));
    } else {
      in.until({"TyArg", "ValArg", "CastBy"});
    }
  }
  return parts.size() == 1 ? parts.front() : core_.add({.form = Form::application}, parts);
}

}  // namespace irlog::ghc
