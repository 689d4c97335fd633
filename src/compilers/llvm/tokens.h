#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// The little of LLVM's syntax that irlog needs: where names, strings and brackets end.
namespace irlog::llvm {

inline constexpr std::size_t npos = std::string_view::npos;

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// A set of bytes that is quick to ask.
class Characters {
 public:
  explicit constexpr Characters(std::string_view members) {
    for (const char c : members) has_[static_cast<unsigned char>(c)] = true;
  }

  [[nodiscard]] constexpr bool has(char c) const { return has_[static_cast<unsigned char>(c)]; }
  /// The first member at or after `at`, or the end of the text.
  [[nodiscard]] constexpr std::size_t find(std::string_view text, std::size_t at) const {
    while (at < text.size() && !has(text[at])) ++at;
    return at;
  }
  /// Likewise, the first that is no member.
  [[nodiscard]] constexpr std::size_t skip(std::string_view text, std::size_t at) const {
    while (at < text.size() && has(text[at])) ++at;
    return at;
  }

 private:
  std::array<bool, 256> has_{};
};

inline constexpr Characters digits{"0123456789"};
/// Those of a name that needs no quotes.
inline constexpr Characters name_characters{
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._"};

/// The end of the string that opens at `at`.
[[nodiscard]] inline std::size_t string_end(std::string_view text, std::size_t at) {
  const std::size_t close = text.find('"', at + 1);
  return close == npos ? text.size() : close + 1;
}

/// The name whose `%`, `@` or `$` is at `at`, with that sign and any quotes.
[[nodiscard]] inline std::string_view name_at(std::string_view text, std::size_t at) {
  const bool quoted = at + 1 < text.size() && text[at + 1] == '"';
  return text.substr(at, (quoted ? string_end(text, at + 1) : name_characters.skip(text, at + 1)) - at);
}

/// Calls `visit` with the place and the text of each name with one of `signs`, outside strings.
void for_each_name(std::string_view text, std::string_view signs, const auto& visit) {
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '"') {
      at = string_end(text, at);
    } else if (text[at] == '%' || text[at] == '@' || text[at] == '$') {
      const std::string_view name = name_at(text, at);
      if (name.size() > 1 && signs.find(text[at]) != npos) visit(at, name);
      at += name.size();
    } else {
      ++at;
    }
  }
}

/// `text` with what `rename` returns in the place of each such name.
std::string renamed(std::string_view text, std::string_view signs, const auto& rename) {
  std::string result;
  std::size_t copied = 0;
  for_each_name(text, signs, [&](std::size_t at, std::string_view name) {
    result.append(text.substr(copied, at - copied)).append(rename(name));
    copied = at + name.size();
  });
  return result.append(text.substr(copied));
}

/// A name without its sign, quotes and escapes.
[[nodiscard]] std::string unquoted(std::string_view name);
/// `@symbol`, quoted if it has to be.
[[nodiscard]] std::string global_name(std::string_view symbol);
/// The first name with `@`, or nothing.
[[nodiscard]] std::string_view first_global(std::string_view text);

/// The pieces between the separators that are in no brackets or string, trimmed and not empty. It
/// stops at a bracket that closes one from before the text.
[[nodiscard]] std::vector<std::string_view> pieces(std::string_view text, char separator);
/// The type that an argument such as `ptr noundef %p` begins with.
[[nodiscard]] std::string_view leading_type(std::string_view argument);
/// The type that `text` ends in.
[[nodiscard]] std::string_view trailing_type(std::string_view text);

}  // namespace irlog::llvm
