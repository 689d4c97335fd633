#include "compilers/ghc/core_scanner.h"

#include <algorithm>
#include <cctype>

#include "compilers/ghc/core_names.h"

namespace irlog::ghc {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t'; }
bool opens(char c) { return c == '(' || c == '[' || c == '{'; }
bool closes(char c) { return c == ')' || c == ']' || c == '}'; }

}  // namespace

char CoreScanner::next() {
  while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  return at_ < text_.size() ? text_[at_] : '\0';
}

// A prime may also end a name or promote a constructor. A character literal ends in `'#`.
std::size_t CoreScanner::end_of_quoted(std::size_t at) const {
  if (text_[at] == '"') {
    for (++at; at < text_.size() && text_[at] != '"';) at += text_[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text_.size());
  }
  if (text_[at] != '\'') return at + 1;
  const std::string_view start = text_.substr(at, 12);
  if (start.size() < 4) return at + 1;
  const std::size_t end = start.find("'#", start[1] == '\\' ? 3 : 2);
  return end == 2 || (end != npos && start[1] == '\\') ? at + end + 1 : at + 1;
}

std::size_t CoreScanner::end_of_group(std::size_t at) const {
  for (std::size_t depth = 0; at < text_.size(); at = end_of_quoted(at)) {
    if (opens(text_[at])) ++depth;
    if (closes(text_[at]) && --depth == 0) return at + 1;
  }
  return npos;
}

std::size_t CoreScanner::end_of_word() const {
  std::size_t at = at_;
  if (at == text_.size()) return at;
  // Such names are `()`, `(#,#)`, `(<+>)` and `[]`.
  if (text_[at] == '(') {
    const std::size_t end = text_.find_first_of(" \n()", at + 1);
    if (end == npos || text_[end] != ')') return at;
    const std::string_view name = text_.substr(at, end + 1 - at);
    if (name.find_first_not_of("(,_#%|)") != npos && bare_operator(name) == name) return at;
  } else if (opens(text_[at]) && text_.substr(at, 2) != "[]") {
    return at;
  }
  while (at < text_.size()) {
    const char c = text_[at];
    if (is_space(c) || closes(c) || c == ',' || c == ';') break;
    at = opens(c) ? std::min(end_of_group(at), text_.size()) : end_of_quoted(at);
  }
  return at;
}

std::string_view CoreScanner::pass_to(std::size_t end) {
  const std::string_view passed = text_.substr(at_, end - at_);
  at_ += passed.size();
  return passed;
}

std::string_view CoreScanner::rest() {
  next();
  return text_.substr(at_);
}

std::string_view CoreScanner::peek() {
  next();
  return text_.substr(at_, end_of_word() - at_);
}

std::string_view CoreScanner::word(std::string_view what) {
  const std::string_view found = peek();
  if (found.empty()) throw expected(what);
  at_ += found.size();
  return found;
}

bool CoreScanner::accept(std::string_view word) {
  if (!rest().starts_with(word) || peek() != word) return false;
  at_ += word.size();
  return true;
}

bool CoreScanner::accept(char mark) {
  if (next() != mark) return false;
  ++at_;
  return true;
}

void CoreScanner::expect(std::string_view word) {
  if (!accept(word)) throw expected('\'' + std::string(word) + '\'');
}

void CoreScanner::expect(char mark) {
  if (!accept(mark)) throw expected(std::string{'\'', mark, '\''});
}

std::string_view CoreScanner::item() {
  if (!opens(next())) return word("a type");
  const std::size_t end = end_of_group(at_);
  if (end != npos) return pass_to(end);
  at_ = text_.size();
  throw expected("a closing bracket");
}

std::string_view CoreScanner::until(std::initializer_list<std::string_view> words) {
  next();
  const std::size_t start = at_;
  std::size_t end = at_;
  for (char c = next(); c != '\0' && c != ';' && !closes(c); c = next()) {
    if (words.size() > 0 && std::ranges::find(words, peek()) != words.end()) break;
    if (!accept(',')) item();
    end = at_;
  }
  return text_.substr(start, end - start);
}

std::string_view CoreScanner::through(char end) {
  const std::size_t length = rest().find(end);
  if (length == npos) throw expected(std::string{'\'', end, '\''});
  return pass_to(at_ + length + 1);
}

std::string_view CoreScanner::block(std::size_t column) {
  next();
  std::size_t end = text_.find('\n', at_);
  while (end != npos) {
    const std::size_t start = text_.find_first_not_of(' ', end + 1);
    if (start == npos || (text_[start] != '\n' && start - end - 1 <= column)) break;
    end = text_.find('\n', start);
  }
  return pass_to(end);
}

std::size_t CoreScanner::column() {
  next();
  return at_ - (text_.rfind('\n', at_) + 1);
}

Error CoreScanner::expected(std::string_view what) {
  const bool ends = next() == '\0';
  const auto place = static_cast<std::size_t>(text_.data() - entry_.text.data()) + at_;
  const bool cut = ends && entry_.last && place + 1 >= entry_.text.size();
  return entry_.error(place, "expected " + std::string(what) + (cut ? ", but the file ends" : "") +
                                 ", in the Core of " + entry_.title);
}

std::string_view bare_operator(std::string_view name) {
  if (name.size() < 3 || name.front() != '(' || name.back() != ')' ||
      (name[1] == '#' && name.ends_with("#)")))
    return name;
  const std::string_view inside = name.substr(1, name.size() - 2);
  return is_operator(without_unique(unqualified(inside))) ? inside : name;
}

std::string_view without_package(std::string_view name) {
  const auto in_package = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '.';
  };
  const auto colon = static_cast<std::size_t>(std::ranges::find_if_not(name, in_package) - name.begin());
  if (colon == 0 || colon == name.size() || name[colon] != ':') return name;
  // `Shapes.C:Shape` is the constructor of a class.
  const bool is_package = name.front() >= 'a' || name.substr(0, colon).find('-') != npos;
  return is_package && !qualifier(name.substr(colon + 1)).empty() ? name.substr(colon + 1) : name;
}

}  // namespace irlog::ghc
