#include "git/ref_names.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <string_view>
#include <unordered_map>

#include "git/object_id.h"
#include "model/text.h"

namespace irlog::git {
namespace {

/// Leaves room for suffixes in the 255 bytes that a file's name may have.
constexpr std::size_t longest = 100;

std::string folded(std::string name) {
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return name;
}

/// Whether git or Windows would take it for something else.
bool reserved(const std::string& name) {
  static const std::set<std::string> of_git{"head", "refs", "heads", "tags", "remotes"};
  static const std::set<std::string> devices{"con", "prn", "aux", "nul"};
  const std::string lower = folded(name);
  const std::string stem = lower.substr(0, lower.find('.'));
  const bool port =
      stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && parse_count(stem.substr(3));
  return of_git.contains(lower) || name.ends_with("_HEAD") || devices.contains(stem) || port ||
         ObjectId::parse(lower).has_value();
}

/// `net/http.(*Client).Do` becomes `net_http.Client.Do`.
std::string safe(std::string_view name) {
  std::string result;
  char separator = 0;  // one stands for each run of characters that are no part of a word
  for (const char c : name) {
    if (!is_word_character(c)) {
      if (separator != '.') separator = contains(".-#", {&c, 1}) ? c : c == ':' ? '.' : '_';
      continue;
    }
    if (result.size() >= longest) break;
    if (separator != 0 && !result.empty()) result += separator;
    separator = 0;
    result += c;
  }
  if (folded(result).ends_with(".lock")) result += '_';
  return result.empty() || reserved(result) ? '_' + result + '_' : result;
}

}  // namespace

std::vector<std::string> ref_names(const std::vector<std::string>& names) {
  std::vector<std::string> wanted(names.size());
  std::ranges::transform(names, wanted.begin(), safe);
  std::vector<std::string> result(names.size());
  std::unordered_map<std::string, std::uint32_t> last_suffix;  // for each name that is taken
  const auto take = [&](std::size_t index, const std::string& name) {
    if (last_suffix.emplace(folded(name), 1).second) result[index] = name;
  };
  for (const bool only_unchanged : {true, false}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (result[i].empty() && (!only_unchanged || wanted[i] == names[i])) take(i, wanted[i]);
    }
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    while (result[i].empty()) take(i, wanted[i] + '-' + std::to_string(++last_suffix[folded(wanted[i])]));
  }
  return result;
}

}  // namespace irlog::git
