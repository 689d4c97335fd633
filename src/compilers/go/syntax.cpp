#include "compilers/go/syntax.h"

#include <algorithm>
#include <cctype>

#include "irlog/error.h"
#include "model/text.h"

namespace irlog::go {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The choices of a `(A|B)` that begins at `open`, or none. Within an AuxInt or a condition, such
/// text is Go's bitwise or.
std::vector<std::string_view> choices_at(std::string_view rule, std::size_t open) {
  std::size_t end = open + 1;
  while (end < rule.size() && (is_word_character(rule[end]) || rule[end] == '|')) ++end;
  if (end == rule.size() || rule[end] != ')') return {};
  std::vector<std::string_view> choices = split(rule.substr(open + 1, end - open - 1), '|');
  if (choices.size() < 2 || std::ranges::any_of(choices, &std::string_view::empty)) return {};
  const std::string_view left = rule.substr(0, open);
  const bool in_aux_int = left.rfind('[') + 1 > left.rfind(']') + 1;
  const bool in_condition = contains(left, "&&") && !contains(left, "=>");
  return in_aux_int || in_condition ? std::vector<std::string_view>{} : choices;
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, is_word_character);
}

std::size_t find_outermost(std::string_view text, std::string_view token, std::size_t from) {
  int depth = 0;
  char quote = 0;
  for (std::size_t i = from; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
      continue;
    }
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth == 0 && text.substr(i).starts_with(token)) return i;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == '"' || c == '\'') quote = c;
  }
  return npos;
}

std::vector<std::string_view> split_outermost(std::string_view text, std::string_view token) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = 0;;) {
    const std::size_t end = find_outermost(text, token, begin);
    pieces.push_back(trimmed(text.substr(begin, end - begin)));
    if (end == npos) return pieces;
    begin = end + token.size();
  }
}

std::vector<std::string_view> conjuncts(std::string_view condition) {
  if (condition.empty()) return {};
  if (find_outermost(condition, "||") != npos) return {condition};
  return split_outermost(condition, "&&");
}

RuleParts parts_of(std::string_view rule) {
  const std::size_t arrow = rule.find("=>");
  const std::string_view left = rule.substr(0, arrow);
  const std::size_t condition = left.find("&&");
  return {trimmed(left.substr(0, condition)), condition == npos ? "" : trimmed(left.substr(condition + 2)),
          arrow == npos ? "" : trimmed(rule.substr(arrow + 2))};
}

std::vector<std::string> alternatives(std::string_view rule) {
  std::vector<std::string> rules(1);
  std::size_t copied = 0;
  for (std::size_t open = rule.find('('); open != npos; open = rule.find('(', open + 1)) {
    const std::vector<std::string_view> choices = choices_at(rule, open);
    if (choices.empty()) continue;
    if (rules.size() == 1) rules.resize(choices.size(), rules.front());
    if (rules.size() != choices.size()) {
      throw Error("the choices in this rule differ in number:\n  " + std::string(rule) + "\n  " +
                  std::string(open, ' ') + '^');
    }
    for (std::size_t i = 0; i < rules.size(); ++i)
      rules[i].append(rule.substr(copied, open - copied)).append(choices[i]);
    copied = rule.find(')', open) + 1;
  }
  for (std::string& alternative : rules) alternative.append(rule.substr(copied));
  return rules;
}

}  // namespace irlog::go
