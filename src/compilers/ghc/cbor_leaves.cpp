#include "compilers/ghc/cbor_leaves.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "compilers/ghc/core_names.h"

namespace irlog::ghc {
namespace {

constexpr int letter_shift = 56;
constexpr std::uint64_t join_point_details = 9;

enum TypeTag : std::uint8_t {
  type_variable,
  function,
  constructor,
  application,
  forall,
  type_literal,
  coercion
};

/// As Haskell's `show` does, but with every escape in decimal.
std::string escaped(std::string_view bytes, char quote) {
  std::string text(1, quote);
  bool after_number = false;
  for (const char c : bytes) {
    if (after_number && c >= '0' && c <= '9') text += "\\&";
    after_number = (c < ' ' || c > '~') && c != '\n';
    if (after_number || c == quote || c == '\\' || c == '\n') text += '\\';
    text +=
        after_number ? std::to_string(static_cast<unsigned char>(c)) : std::string(1, c == '\n' ? 'n' : c);
  }
  return text + quote;
}

template <typename Real>
std::string quotient(const std::string& numerator, const std::string& denominator) {
  std::array<char, 64> digits{};
  const auto value = static_cast<Real>(std::strtold(numerator.c_str(), nullptr) /
                                       std::strtold(denominator.c_str(), nullptr));
  const std::string text(digits.data(),
                         std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::uint64_t CborLeaves::unique() {
  in_.constructor(0, 2, "a unique");
  const CborReader::Token letter = in_.token("a unique's letter");
  const std::uint64_t mark =
      letter.text.empty() ? letter.number : static_cast<unsigned char>(letter.text.back());
  return mark << letter_shift ^ in_.token("a unique's number").number;
}

std::uint32_t CborLeaves::span() {
  const CborReader::Constructor found = in_.constructor("a source span");
  if (found.tag == 1 && found.fields == 0) return 0;
  if (found.tag != 0 || found.fields != 3) throw in_.expected("a source span");
  std::string_view file = in_.text("a file's name");
  if (file.size() > 2 && file.front() == '"') file = file.substr(1, file.size() - 2);
  in_.constructor(0, 2, "a position");
  const Span start{symbols_.intern(file), static_cast<std::uint32_t>(in_.natural("a line")),
                   static_cast<std::uint32_t>(in_.natural("a column"))};
  in_.skip(1, "a position");
  return core_.add(start);
}

std::uint64_t CborLeaves::peek_binder() {
  const std::string_view start = in_.rest();
  in_.constructor(0, 1, "a binder");
  in_.constructor("a binder");
  in_.text("a binder's name");
  const std::uint64_t key = unique();
  in_.resume(start);
  return key;
}

ExprId CborLeaves::binder() {
  in_.constructor(0, 1, "a binder");
  const auto [tag, fields] = in_.constructor("a binder");
  if (tag > 1 || (tag == 0 ? fields != 5 && fields != 6 : fields != 3)) throw in_.expected("a binder");
  const std::string_view name = in_.text("a binder's name");
  Expr expr{.form = Form::binder, .kind = BinderKind::type, .text = symbols_.intern(name), .key = unique()};
  const std::uint64_t serial = expr.key & ((std::uint64_t{1} << letter_shift) - 1);
  expr.hint = symbols_.intern(hint_for(name, static_cast<char>(expr.key >> letter_shift), serial));
  if (tag == 0) {
    in_.skip(1, "the rest of a binder's IdInfo");
    const CborReader::Constructor details = in_.constructor("a binder's details");
    in_.skip(details.fields, "a binder's details");
    expr.kind = details.tag == join_point_details ? BinderKind::join_point : BinderKind::term;
  }
  const ExprId its_type = type();
  if (fields == 6) expr.span = span();
  return core_.add(expr, {its_type});
}

ExprId CborLeaves::global() {
  const auto [tag, fields] = in_.constructor("a global name");
  if (tag == 1 && fields == 0)
    return core_.add({.form = Form::literal, .text = symbols_.intern("<foreign>")});
  if (tag != 0 || fields < 3) throw in_.expected("a global name");
  const std::string_view module = in_.text("a module's name");
  const std::string_view name = in_.text("a name");
  const std::uint64_t key = unique();
  in_.skip(fields - 3, "the rest of a type");
  Symbol& text = globals_[key];
  if (text == Symbol::empty) text = symbols_.intern(std::string(module).append(".").append(name));
  return core_.add({.form = Form::variable, .text = text, .key = key});
}

std::string CborLeaves::character() {
  const CborReader::Token found = in_.token("a character");
  if (found.kind == CborReader::Token::Kind::natural) return "'\\" + std::to_string(found.number) + '\'';
  if (found.kind != CborReader::Token::Kind::text) throw in_.expected("a character");
  return found.text.size() == 1 ? escaped(found.text, '\'') : '\'' + std::string(found.text) + '\'';
}

std::string CborLeaves::literal() {
  constexpr std::array<std::string_view, 12> suffixes{"#",   "#", "",   "#", "L#", "##",
                                                      "L##", "#", "##", "",  "",   ""};
  const std::uint64_t tag = in_.constructor("a literal").tag;
  switch (tag) {
    case 0:
      return character() + '#';
    case 1:
      return escaped(in_.bytes("a string"), '"') + '#';
    case 2:
      return "__NULL";
    case 7:
    case 8: {
      in_.tuple(2, "a fraction");
      const std::string numerator = in_.integer("a numerator");
      const std::string denominator = in_.integer("a denominator");
      return (tag == 7 ? quotient<float> : quotient<double>)(numerator, denominator).append(suffixes.at(tag));
    }
    case 9:
      return "__label " + escaped(in_.text("a label"), '"');
    case 12:
      return "RUBBISH";
    default:
      if (tag > 12) throw in_.expected("a literal");
      return in_.integer("an integer").append(suffixes.at(tag));
  }
}

void CborLeaves::read_type_part(std::vector<TypePart>& parts, std::vector<Owed>& owed) {
  const auto [tag, fields] = in_.constructor("a type");
  if (tag > coercion) throw in_.expected("a type");
  TypePart& part = parts.emplace_back(TypePart{tag});
  if (tag == type_variable) part.key = unique();
  if (tag == function || tag == application) owed.push_back({Owed::What::types, 2});
  if (tag == coercion) part.text = "<Co>";
  if (tag == constructor) {
    in_.constructor(0, 2, "a type constructor");
    part.text = in_.text("a type constructor's name");
    unique();
    owed.push_back({Owed::What::arguments, in_.list("a list of types"), parts.size() - 1});
  } else if (tag == forall) {
    in_.constructor(0, 1, "a binder");
    const CborReader::Constructor binder = in_.constructor("a binder");
    in_.text("a binder's name");
    part.key = unique();
    in_.skip(binder.tag == 0 ? 2 : 0, "the rest of a binder");
    owed.insert(
        owed.end(),
        {{Owed::What::types, 1}, {Owed::What::others, binder.fields == 6 ? 1U : 0U}, {Owed::What::types, 1}});
  } else if (tag == type_literal) {
    const std::uint64_t kind = fields == 0 ? 3 : in_.constructor("a type literal").tag;
    part.text = kind == 0   ? in_.integer("a number")
                : kind == 1 ? escaped(in_.text("a string"), '"')
                : kind == 2 ? character()
                            : "<literal>";
  }
}

ExprId CborLeaves::new_type() {
  std::vector<TypePart> parts;
  std::vector<Owed> owed{{Owed::What::types, 1}};
  while (!owed.empty()) {
    Owed& next = owed.back();
    if (!in_.more(next.count)) {
      owed.pop_back();
    } else if (next.what == Owed::What::others) {
      in_.skip(1, "the rest of a binder");
    } else {
      if (next.what == Owed::What::arguments) ++parts[next.part].arguments;
      read_type_part(parts, owed);
    }
  }
  for (const TypePart& part : parts) {
    if (part.tag == type_variable) builder_.variable(part.key);
    if (part.tag == function) builder_.function();
    if (part.tag == constructor) builder_.constructor(part.text, part.arguments);
    if (part.tag == application) builder_.application();
    if (part.tag == forall) builder_.forall(part.key);
    if (part.tag >= type_literal) builder_.literal(part.text);
  }
  return builder_.finish();
}

ExprId CborLeaves::type() {
  const std::string_view bytes = in_.skip(1, "the rest of a type");
  ExprId& known = types_.try_emplace(bytes, ExprId::none).first->second;
  if (known == ExprId::none) {
    in_.resume(bytes);
    known = new_type();
  }
  return known;
}

}  // namespace irlog::ghc
