#include "model/scoped_names.h"

#include <algorithm>

#include "model/text.h"

namespace irlog {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The end of `operator()` or `operator<<`, whose signs are no brackets, if one begins at `at`.
std::size_t operator_end(std::string_view name, std::size_t at) {
  constexpr std::string_view word = "operator";
  if (!name.substr(at).starts_with(word) || (at > 0 && is_word_character(name[at - 1]))) return at;
  at += word.size();
  for (const std::string_view sign : {"()", "[]", "<=>", "<<", ">>", "->", "<", ">"}) {
    if (name.substr(at).starts_with(sign)) return at + sign.size();
  }
  return at;
}

/// Without what stands in the brackets that open with one of `openers`, and without qualifiers.
std::string without(std::string_view name, std::string_view openers) {
  std::string result;
  std::size_t depth = 0;
  bool dropping = false;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (const std::size_t end = operator_end(name, at); end > at) {
      if (!dropping) result += name.substr(at, end - at);
      at = end - 1;
      continue;
    }
    const char c = name[at];
    if (contains("(<[{", {&c, 1}) && depth++ == 0) dropping = contains(openers, {&c, 1});
    if (!dropping) result += c;
    const bool is_arrow = c == '>' && at > 0 && name[at - 1] == '-';
    if (depth == 0 || is_arrow || !contains(")>]}", {&c, 1})) continue;
    if (--depth > 0) continue;
    if (dropping && c == ')') at = std::min(name.find("::", at), name.size()) - 1;
    dropping = false;
  }
  // `operator< <int>` has a space before its type arguments.
  return std::string(trimmed(result));
}

bool drops_scopes(std::string_view typed, std::string_view name) {
  return name.ends_with(typed) && name.substr(0, name.size() - typed.size()).ends_with("::");
}

}  // namespace

bool is_scoped(std::string_view name) {
  const std::size_t bracket = name.find_first_of("(<[");
  const bool follows_word = bracket != npos && bracket > 0 && is_word_character(name[bracket - 1]);
  if (follows_word && (name[bracket] != '[' || name.substr(bracket).starts_with("[abi:"))) return true;
  return contains(name, "::") || (name.starts_with("operator") && bracket != npos);
}

NameMatch match_scoped(std::string_view typed, std::string_view function) {
  const std::string bare = without(function, "(<[");
  const std::string generic = without(function, "([");
  if (typed == bare || typed == generic) return NameMatch::unqualified;
  if (drops_scopes(typed, bare) || drops_scopes(typed, generic) || drops_scopes(typed, function))
    return NameMatch::member;
  if (!contains(typed, "*")) return NameMatch::none;
  const bool fits = glob_matches(typed, function) || glob_matches(typed, bare) ||
                    glob_matches("*::" + std::string(typed), bare);
  return fits ? NameMatch::pattern : NameMatch::none;
}

std::string scoped_stem(std::string_view name) {
  const std::string bare = without(name, "(<[");
  return bare.substr(bare.rfind(':') + 1);
}

}  // namespace irlog
