#include "compilers/ghc/probe_core.h"

#include "compilers/ghc/core_names.h"

namespace irlog::ghc {
namespace {

constexpr int letter_shift = 56;

std::uint64_t read_unique(ByteReader& in) {
  const std::uint64_t letter = in.word<std::uint8_t>();
  return letter << letter_shift | in.wide();
}

}  // namespace

std::string_view read_string(ByteReader& in) {
  const std::string_view text = in.raw(ByteReader(in).raw(in.left()).find('\xff'));
  in.raw(1);
  return text;
}

Expr ProbeCore::identity(ByteReader& in) {
  Expr binder{.form = Form::binder, .key = read_unique(in)};
  binder.text = name(in);
  binder.hint =
      symbols_.intern(hint_for(symbols_.text(binder.text), static_cast<char>(binder.key >> letter_shift),
                               binder.key & ((std::uint64_t{1} << letter_shift) - 1)));
  return binder;
}

Symbol ProbeCore::qualified(Symbol module, Symbol name) {
  if (module == Symbol::empty) return name;
  const auto [entry, is_new] = qualified_.try_emplace(std::uint64_t{number(module)} << 32 | number(name));
  if (is_new)
    entry->second =
        symbols_.intern(std::string(symbols_.text(module)).append(".").append(symbols_.text(name)));
  return entry->second;
}

std::uint32_t ProbeCore::read_span(ByteReader& in) {
  const Span span{name(in), in.number(), in.number()};
  return span.file == Symbol::empty ? 0 : core_.add(span);
}

ExprId ProbeCore::read_type(ByteReader& in) {
  std::uint32_t unwritten = 0;
  do {
    switch (const char tag = in.word<char>()) {
      case 'v':
        types_.variable(read_unique(in));
        break;
      case 'c': {
        const std::string_view constructor = symbols_.text(name(in));
        types_.constructor(constructor, in.number());
        break;
      }
      case '-':
      case '=':
        types_.function(tag == '=' ? "=>" : "->");
        break;
      case 'a':
        types_.application();
        break;
      case 'f':
        types_.forall(read_unique(in));
        break;
      case 'l':
        types_.literal(read_string(in));
        break;
      case '+':
        unwritten += in.number();
        break;
      default:
        ByteReader::fail("expected a part of a type");
    }
  } while (!types_.complete());
  const ExprId type = types_.finish();
  core_.exprs[type].size += unwritten;
  return type;
}

void ProbeCore::reduce(const Expr& expr, std::uint64_t count) {
  if (count > stack_.size()) ByteReader::fail("an expression lacks some of its parts");
  core_.reduce(expr, stack_, stack_.size() - count);
}

void ProbeCore::read_part(char tag, ByteReader& in) {
  switch (tag) {
    case 'b':
    case 'j':
    case 'y': {
      Expr binder = identity(in);
      binder.kind = tag == 'y' ? BinderKind::type : tag == 'j' ? BinderKind::join_point : BinderKind::term;
      stack_.push_back(read_type(in));
      return reduce(binder, 1);
    }
    case 'v':
    case 'g': {
      Expr variable{.form = Form::variable, .key = read_unique(in)};
      variable.text = name(in);
      if (tag == 'g') variable.text = qualified(name(in), variable.text);
      return reduce(variable, 0);
    }
    case '|': {
      const std::uint64_t binders = in.wide();
      const Symbol module = name(in);
      return reduce({.form = Form::alternative, .text = qualified(module, name(in))}, binders + 1);
    }
    case 'l':
      return reduce({.form = Form::literal, .text = symbols_.intern(read_string(in))}, 0);
    case 'a':
      return reduce({.form = Form::application}, in.wide() + 1);
    case '\\':
      return reduce({.form = Form::lambda}, in.wide() + 1);
    case '=':
      return reduce({.form = Form::let}, 3);
    case 'r':
      return reduce({.form = Form::letrec}, 2 * in.wide() + 1);
    case 'c':
      return reduce({.form = Form::case_of}, in.wide() + 2);
    case '>':
      return reduce({.form = Form::cast}, 2);
    case 's':
      return reduce({.form = Form::tick, .span = read_span(in)}, 1);
    case 'k':
      return reduce({.form = Form::tick, .text = symbols_.intern(read_string(in))}, 1);
    case 't':
      return stack_.push_back(read_type(in));
    case '~':
      return reduce({.form = Form::coercion, .size = in.number()}, 0);
    default:
      ByteReader::fail("expected a part of an expression");
  }
}

Symbol ProbeCore::read_binding(ByteReader& in) {
  const Expr binder = identity(in);
  const Symbol module = name(in);
  const std::uint32_t span = read_span(in);
  stack_.clear();
  for (char tag = in.word<char>(); tag != '.'; tag = in.word<char>()) read_part(tag, in);
  if (stack_.empty()) stack_ = {core_.add(binder), ExprId::none};
  if (stack_.size() != 2) ByteReader::fail("expected a binder and its right-hand side");
  core_.exprs[stack_[0]].span = span;
  core_.bindings.push_back({.binder = stack_[0], .rhs = stack_[1], .local = module == Symbol::empty});
  return module == Symbol::empty ? binder.hint : qualified(module, binder.text);
}

void ProbeCore::begin_program() { core_ = {}; }

}  // namespace irlog::ghc
