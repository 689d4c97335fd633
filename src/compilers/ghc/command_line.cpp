#include "compilers/ghc/command_line.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "model/text.h"

namespace irlog::ghc {
namespace {

bool begins_with_any(std::string_view word, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
}

bool chooses_another_mode(std::string_view word) {
  constexpr std::array modes{"-?", "-V", "-M", "-E", "-C", "-e", "-fno-code", "-fbyte-code"};
  return std::ranges::find(modes, word) != modes.end() ||
         begins_with_any(word,
                         {"--help", "--version", "--numeric-version", "--info", "--show-", "--supported-",
                          "--print-", "--backpack", "--interactive", "--abi-hash", "--frontend"});
}

/// A file, or a module's name, or a file's without its ending.
bool may_be_haskell(std::string_view word) {
  if (word.empty() || word.starts_with('-')) return false;
  const std::size_t dot = base_name(word).rfind('.');
  const std::string_view ending = dot == std::string_view::npos ? "" : base_name(word).substr(dot + 1);
  return ending.empty() || begins_with_any(ending, {"hs", "lhs"}) ||
         std::isupper(static_cast<unsigned char>(ending.front())) != 0;
}

bool takes_a_word(std::string_view flag) { return flag == "-dinline-check" || flag == "-drule-check"; }

}  // namespace

bool CommandLine::compiles() const {
  return std::ranges::none_of(arguments, chooses_another_mode) &&
         std::ranges::any_of(arguments, may_be_haskell) && !value_of("-o").ends_with("/setup/setup");
}

bool CommandLine::asks_for_our_dumps() const {
  return std::ranges::any_of(arguments, [](const std::string& word) {
    return begins_with_any(
        word, {"-ddump-rule-", "-ddump-inlinings", "-ddump-verbose-inlinings", "-ddump-simpl-iterations",
               "-dverbose-core2core", "-dinline-check", "-ddump-to-file", "-ddump-stg-final",
               "-ddump-asm-regalloc-stages", "-ddump-timings", "-dshow-passes", "-v4", "-v5"});
  });
}

std::vector<std::string> CommandLine::without_dumps() const {
  std::vector<std::string> kept;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (takes_a_word(word) || word == "-ddump-file-prefix") {
      ++i;
    } else if (!begins_with_any(word, {"-ddump-", "-dverbose-", "-dsuppress-", "-dppr-", "-dno-debug-output",
                                       "-dshow-passes", "-v"})) {
      kept.push_back(word);
    }
  }
  return kept;
}

bool CommandLine::has(std::string_view flag) const {
  return std::ranges::find(arguments, flag) != arguments.end();
}

std::string CommandLine::value_of(std::string_view flag) const {
  const auto found = std::find(arguments.rbegin(), arguments.rend(), flag);
  return found == arguments.rend() || found == arguments.rbegin() ? "" : *std::prev(found);
}

std::vector<std::string> CommandLine::library_flags() const {
  std::vector<std::string> flags;
  std::ranges::copy_if(arguments, std::back_inserter(flags),
                       [](const std::string& word) { return word.starts_with("-B"); });
  return flags;
}

bool is_dependency(std::string_view unit) {
  constexpr std::size_t digits = 64;
  const std::size_t end = unit.find_last_not_of("0123456789abcdef");
  return end != std::string_view::npos && unit.size() - end == digits + 1;
}

}  // namespace irlog::ghc
