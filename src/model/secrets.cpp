#include "model/secrets.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace irlog {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view hidden = "...";

/// How much of `url`, which is what follows `://`, is a login with its `@`.
std::size_t login_size(std::string_view url, bool ssh) {
  const std::string_view authority = url.substr(0, url.find('/'));
  const std::size_t colon = authority.find(':');
  // People leave a `/` in a password unescaped. Then a colon comes before it that begins no port.
  const bool runs_on = colon != npos && !contains(authority, "@") && !authority.starts_with('[') &&
                       !parse_count(authority.substr(colon + 1));
  const std::size_t at = (runs_on ? url : authority).rfind('@');
  // Over HTTP a token often stands for the user's name, but `git@` is no secret.
  return at == npos || (ssh && colon > at) ? 0 : at + 1;
}

/// Where the value begins, if `text` begins with `NAME=`.
std::size_t value_start(std::string_view text) {
  const auto size =
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_character) - text.begin());
  const bool named = size > 0 && std::isdigit(static_cast<unsigned char>(text.front())) == 0;
  return named && text.substr(size).starts_with('=') ? size + 1 : npos;
}

/// How long the value is that `script` begins with. `quote` is one that was opened before its name.
std::size_t value_size(std::string_view script, char quote) {
  std::string open(quote == 0 ? 0 : 1, quote);  // what closes each quote and bracket
  for (std::size_t at = 0; at < script.size(); ++at) {
    const char c = script[at];
    const char closer = open.empty() ? '\0' : open.back();
    if (c == closer) {
      open.pop_back();
      if (open.empty() && quote != 0) return at;
    } else if (closer == '\'') {
      continue;
    } else if (c == '\\') {
      ++at;
    } else if (c == '(' || c == '{') {
      open += c == '(' ? ')' : '}';
    } else if (c == '"' || c == '`' || (c == '\'' && closer != '"')) {
      open += c;
    } else if (open.empty() && contains(" \t\n;&|)", {&c, 1})) {
      return at;
    }
  }
  return script.size();
}

std::string script_without_values(std::string_view script) {
  std::string result;
  while (!script.empty()) {
    const char before = result.empty() ? ' ' : result.back();
    const std::size_t value = contains(" \t\n;&|({\"'`=", {&before, 1}) ? value_start(script) : npos;
    const std::size_t kept = value == npos ? 1 : value;
    result += script.substr(0, kept);
    script.remove_prefix(kept);
    if (value == npos) continue;
    result += hidden;
    script.remove_prefix(value_size(script, before == '"' || before == '\'' ? before : '\0'));
  }
  return result;
}

/// As `-c` and `-euc` are to a shell, and `-S` is to `env`.
bool takes_script(std::string_view word) {
  return word == "-S" || (word.starts_with('-') && word.ends_with('c') && word.size() <= 5);
}

}  // namespace

std::string without_credentials(std::string_view text) {
  std::string result;
  for (std::size_t mark = 0; (mark = text.find("://")) != npos;) {
    result += text.substr(0, mark + 3);
    text.remove_prefix(mark + 3);
    // A list such as GOPROXY's has the next URL in the same word.
    std::string_view url = text.substr(0, text.find("://"));
    url = url.substr(0, url.find_first_of(" \t\n"));
    const std::size_t login = login_size(url, result.ends_with("ssh://"));
    url = url.substr(login, url.find_first_of("'\"", login) - login);
    text.remove_prefix(login + url.size());
    result += url.substr(0, url.find('?'));
  }
  return result.append(text);
}

std::vector<std::string> without_secrets(const std::vector<std::string>& command) {
  std::vector<std::string> result;
  for (const std::string& word : command) {
    const bool script = !result.empty() && takes_script(result.back());
    const std::size_t value = script ? npos : value_start(word);
    result.push_back(value == npos ? without_credentials(script_without_values(word))
                                   : word.substr(0, value).append(hidden));
  }
  return result;
}

}  // namespace irlog
