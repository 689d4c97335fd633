#include "compilers/ghc/core_names.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "model/text.h"

namespace irlog::ghc {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }
bool in_module_name(char c) {
  return is_word_character(c) || c == '\'' || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace

std::string hint_for(std::string_view name, char letter, std::uint64_t number) {
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string hint(name);
  hint += '_';
  hint += letter;
  const std::size_t first = hint.size();
  do {
    hint += digits[number % digits.size()];
    number /= digits.size();
  } while (number != 0);
  std::reverse(hint.begin() + static_cast<std::ptrdiff_t>(first), hint.end());
  return hint;
}

std::string_view unqualified(std::string_view name) {
  while (!name.empty() && is_upper(name.front())) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(name, in_module_name) - name.begin());
    if (length + 1 >= name.size() || name[length] != '.') break;
    name.remove_prefix(length + 1);
  }
  return name;
}

std::string_view qualifier(std::string_view name) {
  const std::size_t length = name.size() - unqualified(name).size();
  return name.substr(0, length == 0 ? 0 : length - 1);
}

std::string_view without_unique(std::string_view name) {
  constexpr std::size_t longest = 12;
  const std::size_t mark = name.rfind('_');
  if (mark == std::string_view::npos || mark == 0) return name;
  const std::string_view unique = name.substr(mark + 1);
  const bool fits =
      unique.size() >= 2 && unique.size() <= longest && std::ranges::all_of(unique, is_alphanumeric);
  return fits ? name.substr(0, mark) : name;
}

bool has_unique(std::string_view name) {
  const std::string_view stem = without_unique(name);
  if (stem.size() == name.size() || !qualifier(name).empty()) return false;
  const std::string_view number = name.substr(stem.size() + 2);
  if (!contains("adirsuwxBX", name.substr(stem.size() + 1, 1)) || number.size() > 5) return false;
  return is_made_up(stem) ||
         (number.size() > 1 && std::ranges::any_of(number, [](char c) { return c < 'a'; }));
}

std::string_view original_name(std::string_view name) {
  while (name.starts_with("$w") || name.starts_with("$s")) name.remove_prefix(2);
  return name;
}

bool is_operator(std::string_view name) {
  const auto is_symbol = [](char c) { return contains("!#$%&*+./<=>?@\\^|-~:", {&c, 1}); };
  return !name.empty() && std::ranges::all_of(name, is_symbol);
}

bool is_made_up(std::string_view name) {
  constexpr std::array<std::string_view, 11> stems{"lvl", "ds",  "sat",  "eta", "fail", "wild",
                                                   "ww",  "ipv", "exit", "arg", "dt"};
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return std::ranges::find(stems, stem) != stems.end() || name.starts_with("poly_") ||
         (name.starts_with('$') && !is_operator(name));
}

}  // namespace irlog::ghc
