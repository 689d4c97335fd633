#include "compilers/ghc/stg_scanner.h"

#include <algorithm>
#include <array>

namespace irlog::ghc {
namespace {

bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

bool ends_word(char c) {
  return is_space(c) || c == ';' || c == ',' || c == '[' || c == ']' || c == '{' || c == '}';
}

}  // namespace

std::string_view StgScanner::rest() {
  while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  return text_.substr(at_);
}

std::size_t StgScanner::end_of_literal(std::size_t start) const {
  for (std::size_t at = start + 1; at < text_.size(); ++at) {
    if (text_[at] == text_[start] || text_[at] == '\n') return at + 1;
    if (text_[at] == '\\') ++at;
  }
  return text_.size();
}

bool StgScanner::at_word() { return !ends_word(peek()) || rest().starts_with("[]"); }

std::string_view StgScanner::word(std::string_view expected) {
  if (!at_word()) throw error(expected);
  const std::size_t start = at_;
  if (text_[at_] == '\'') at_ = end_of_literal(at_);
  for (int depth = 0; at_ < text_.size() && text_[at_] != '\n';) {
    const char c = text_[at_];
    if (c == '"') {
      at_ = end_of_literal(at_);
    } else if (c == '[' && text_.substr(at_).starts_with("[]")) {
      at_ += 2;
    } else if (depth <= 0 && ends_word(c)) {
      break;
    } else {
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      ++at_;
    }
  }
  return text_.substr(start, at_ - start);
}

bool StgScanner::take(char mark) {
  if (peek() != mark) return false;
  ++at_;
  return true;
}

bool StgScanner::take(std::string_view words) {
  const std::string_view next = rest();
  if (!next.starts_with(words) || (next.size() > words.size() && !is_space(next[words.size()]))) return false;
  at_ += words.size();
  return true;
}

void StgScanner::expect(char mark) {
  if (!take(mark)) throw error(std::string{'\'', mark, '\''});
}

int StgScanner::pass_in_signature() {
  const char c = text_[at_];
  // In a type, a tick that begins no `'x'#` promotes a constructor.
  if (c == '"' || (c == '\'' && text_.substr(std::min(at_ + 2, text_.size())).starts_with("'#"))) {
    at_ = end_of_literal(at_);
    return 0;
  }
  ++at_;
  return c == '[' ? 1 : c == ']' ? -1 : 0;
}

void StgScanner::skip_notes() {
  if (peek() != '[') return;
  for (int depth = pass_in_signature(); depth > 0; depth += pass_in_signature()) {
    if (at_ == text_.size()) throw error("']'");
  }
}

void StgScanner::skip_signature() {
  for (int depth = 0; at_ + 1 < text_.size(); depth += pass_in_signature()) {
    if (text_[at_] == '=' && depth == 0 && is_space(text_[at_ - 1]) && is_space(text_[at_ + 1])) {
      ++at_;
      return;
    }
  }
  throw error("'='");
}

std::string_view StgScanner::skip_ticks() {
  static constexpr std::array<std::string_view, 5> ticks{"src<", "scc<", "tick<", "scctick<", "hpc<"};
  std::string_view note;
  while (std::ranges::any_of(ticks, [next = rest()](auto tick) { return next.starts_with(tick); })) {
    const std::size_t start = at_;
    while (at_ < text_.size() && (text_[at_ - 1] != '>' || !is_space(text_[at_]))) ++at_;
    const std::string_view tick = text_.substr(start, at_ - start);
    if (tick.starts_with("src<") && tick.ends_with('>')) note = tick.substr(4, tick.size() - 5);
  }
  return note;
}

void StgScanner::skip_line() { at_ = std::min(text_.find('\n', at_), text_.size()); }

Error StgScanner::error(std::string_view expected) const {
  const bool ended = text_.find_first_not_of(" \n", at_ + 1) == std::string_view::npos;
  return entry_.error(std::min(at_, text_.size()), "expected " + std::string(expected) + " in the STG" +
                                                       (ended ? ", but the dump ends here" : ""));
}

}  // namespace irlog::ghc
