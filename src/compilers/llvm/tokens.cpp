#include "compilers/llvm/tokens.h"

#include <fmt/format.h>

#include <charconv>

#include "model/text.h"

namespace irlog::llvm {
namespace {

/// Whether a word belongs to the type before it, as the parameters of a function type do.
bool continues_type(std::string_view word) { return word.starts_with('(') || word.starts_with("addrspace("); }

std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

}  // namespace

std::string unquoted(std::string_view name) {
  if (name.size() < 3 || name[1] != '"') return std::string(name.substr(name.empty() ? 0 : 1));
  const std::string_view inside = name.substr(2, name.size() - 3);
  std::string result;
  for (std::size_t at = 0; at < inside.size(); ++at) {
    unsigned char byte = inside[at];
    if (inside.substr(at).starts_with("\\\\")) {
      ++at;
    } else if (byte == '\\' && at + 2 < inside.size()) {
      std::from_chars(inside.data() + at + 1, inside.data() + at + 3, byte, 16);
      at += 2;
    }
    result += static_cast<char>(byte);
  }
  return result;
}

std::string global_name(std::string_view symbol) {
  if (name_characters.skip(symbol, 0) == symbol.size()) return '@' + std::string(symbol);
  std::string result = "@\"";
  for (const unsigned char c : symbol) {
    const bool plain = c >= ' ' && c < 0x7f && c != '"' && c != '\\';
    result += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:02X}", c);
  }
  return result + '"';
}

std::string_view first_global(std::string_view text) {
  std::string_view first;
  for_each_name(text, "@", [&](std::size_t /*at*/, std::string_view name) {
    if (first.empty()) first = name;
  });
  return first;
}

std::vector<std::string_view> pieces(std::string_view text, char separator) {
  static constexpr Characters opening{"([{<"};
  static constexpr Characters closing{")]}>"};
  std::vector<std::string_view> result;
  std::size_t begin = 0;
  const auto cut = [&](std::size_t end) {
    const std::string_view piece = trimmed(text.substr(begin, end - begin));
    if (!piece.empty()) result.push_back(piece);
    begin = end + 1;
  };
  std::size_t at = 0;
  for (std::size_t depth = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = string_end(text, at) - 1;
    } else if (opening.has(text[at])) {
      ++depth;
    } else if (closing.has(text[at])) {
      if (depth-- == 0) break;
    } else if (text[at] == separator && depth == 0) {
      cut(at);
    }
  }
  cut(at);
  return result;
}

std::string_view leading_type(std::string_view argument) {
  const std::vector<std::string_view> words = pieces(argument, ' ');
  if (words.empty()) return {};
  std::size_t last = 0;
  while (last + 1 < words.size() && continues_type(words[last + 1])) ++last;
  return spanning(words.front(), words[last]);
}

std::string_view trailing_type(std::string_view text) {
  const std::vector<std::string_view> words = pieces(text, ' ');
  if (words.empty()) return {};
  std::size_t first = words.size() - 1;
  while (first > 0 && continues_type(words[first])) --first;
  return spanning(words[first], words.back());
}

}  // namespace irlog::llvm
