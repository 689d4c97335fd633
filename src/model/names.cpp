#include "model/names.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "model/scoped_names.h"
#include "model/text.h"

namespace irlog {
namespace {

std::string without_type_arguments(std::string_view name) {
  std::string result;
  int depth = 0;
  for (const char c : name) {
    if (c == '[') ++depth;
    if (depth == 0) result += c;
    if (c == ']' && depth > 0) --depth;
  }
  return result;
}

/// Whether `typed` is `name` without its module, or without the module's leading folders.
bool drops_module(std::string_view typed, std::string_view name) {
  if (!name.ends_with(typed)) return false;
  const std::size_t folders = name.substr(0, name.find('[')).rfind('/') + 1;
  const std::size_t dropped = name.size() - typed.size();
  return dropped == 0 || dropped == name.find('.', folders) + 1 ||
         (dropped <= folders && name[dropped - 1] == '/');
}

std::string without_receiver_marks(std::string name) {
  std::erase_if(name, [](char c) { return c == '(' || c == ')' || c == '*'; });
  return name;
}

/// The fewest insertions, deletions, changes and swaps of two neighbours, whatever the letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) ==
           std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view text) {
  const std::vector<std::string_view> pieces = split(pattern, '*');
  if (pieces.size() == 1) return pattern == text;
  if (!text.starts_with(pieces.front())) return false;
  text.remove_prefix(pieces.front().size());
  for (std::size_t i = 1; i + 1 < pieces.size(); ++i) {
    const std::size_t at = text.find(pieces[i]);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + pieces[i].size());
  }
  return text.ends_with(pieces.back());
}

NameMatch match_name(std::string_view typed, std::string_view function) {
  if (typed == function) return NameMatch::exact;
  if (is_scoped(function)) return match_scoped(typed, function);
  const std::string bare = without_type_arguments(function);
  if (drops_module(typed, function) || drops_module(typed, bare)) return NameMatch::unqualified;
  const std::string member = without_receiver_marks(bare);
  if (bare.ends_with('.' + std::string(typed)) || member.ends_with('.' + std::string(typed)) ||
      drops_module(typed, member)) {
    return NameMatch::member;
  }
  if (!contains(typed, "*")) return NameMatch::none;
  const std::size_t module_end = bare.find('.', bare.rfind('/') + 1) + 1;
  return glob_matches(typed, function) || glob_matches(typed, std::string_view(bare).substr(module_end))
             ? NameMatch::pattern
             : NameMatch::none;
}

std::string name_stem(std::string_view name) {
  if (is_scoped(name)) return scoped_stem(name);
  const std::string bare = without_type_arguments(name);
  return bare.substr(bare.rfind('.') + 1);
}

std::vector<std::string> nearest(std::string_view typed, const std::vector<std::string>& candidates) {
  constexpr std::size_t longest = 200;  // the distance takes time by the product of the lengths
  typed = typed.substr(0, longest);
  std::vector<std::pair<std::size_t, const std::string*>> ranked;
  for (const std::string& candidate : candidates) {
    const std::string_view start = std::string_view(candidate).substr(0, longest);
    // What has no dot may be a name without its module.
    const std::size_t distance =
        std::min(edit_distance(typed, start),
                 contains(typed, ".") ? longest : edit_distance(typed, name_stem(start)) + 1);
    ranked.emplace_back(contains(candidate, typed) ? std::min<std::size_t>(distance, 2) : distance,
                        &candidate);
  }
  std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<std::string> result;
  for (const auto& [distance, candidate] : ranked) {
    if (result.size() == 5 || distance > ranked.front().first + 1) break;
    if (std::ranges::find(result, *candidate) == result.end()) result.push_back(*candidate);
  }
  return result;
}

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& candidates,
                         const std::string& advice) {
  const std::vector<std::string> names = nearest(typed, candidates);
  if (names.empty()) return advice;
  std::string result = "did you mean ";
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) result += i + 1 == names.size() ? " or " : ", ";
    const std::string word = shell_word(names[i]);
    result += word.starts_with('\'') ? word : '\'' + word + '\'';
  }
  return result + (advice.empty() ? "?" : "? ") + advice;
}

}  // namespace irlog
