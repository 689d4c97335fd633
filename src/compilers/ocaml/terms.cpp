#include "compilers/ocaml/terms.h"

#include <algorithm>

#include "irlog/error.h"
#include "model/text.h"

namespace irlog::ocaml {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  /// The next atom or parenthesis, or nothing at the end.
  std::string_view next() {
    for (;;) {
      while (at_ < text_.size() && is_space(text_[at_])) ++at_;
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with("*(")) {
        ++at_;  // flambda's mark for an expression that is bound to a name
      } else if (rest.starts_with("direct_call_surrogates=")) {
        // These fields of a set of closures are printed after its closing parenthesis.
        at_ = past("]", past("set_of_closures_origin=", at_));
      } else if (rest.empty() || rest[0] == '(' || rest[0] == ')' || rest[0] == '}') {
        at_ += rest.empty() ? 0 : 1;
        return rest.substr(0, 1);
      } else {
        const std::size_t begin = at_;
        pass_atom();
        return text_.substr(begin, at_ - begin);
      }
    }
  }

 private:
  [[nodiscard]] std::size_t past(std::string_view mark, std::size_t from) const {
    const std::size_t at = text_.find(mark, from);
    if (at == npos) throw Error("expected '" + std::string(mark) + "'");
    return at + mark.size();
  }

  void pass_string() {
    for (++at_; at_ < text_.size() && text_[at_] != '"'; ++at_) at_ += text_[at_] == '\\' ? 1 : 0;
    if (at_++ >= text_.size()) throw Error("expected the end of a string");
  }

  /// A quote after a letter is part of a name.
  bool pass_character() {
    if (at_ > 0 && !is_space(text_[at_ - 1]) && text_[at_ - 1] != '(') return false;
    at_ = past("'", at_ + (text_.substr(at_ + 1).starts_with('\\') ? 3 : 2));
    return true;
  }

  void pass_atom() {
    const std::size_t begin = at_;
    std::size_t depth = 0;
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == '"') {
        pass_string();
        continue;
      }
      if (c == '\'' && pass_character()) continue;
      if (depth == 0 && (is_space(c) || c == ')' || c == '}')) {
        if (!text_.substr(begin, at_ - begin).ends_with("<unroll")) return;
      } else if (c == '{' && !text_.substr(begin, at_ - begin).ends_with('=')) {
        at_ = past("}", at_) - 1;
      } else if (c == '(' || c == '[') {
        const bool apart = text_.substr(begin, at_ - begin) == "with" || text_.substr(at_).starts_with("(= ");
        if (depth++ == 0 && apart) return;
      } else if (depth > 0 && (c == ')' || c == ']')) {
        --depth;
      }
      ++at_;
    }
    if (depth > 0) throw Error("expected a closing bracket");
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Terms::Terms(std::string_view text) : terms_(1) {
  terms_.reserve(text.size() / 16);
  std::vector<std::uint32_t> open;
  Scanner scanner(text);
  for (std::string_view token; !(token = scanner.next()).empty();) {
    if (token == "(") {
      open.push_back(size());
      terms_.emplace_back();
    } else if (token == ")") {
      if (open.empty()) throw Error("expected a '(' for each ')'");
      terms_[open.back()].end = size();
      open.pop_back();
    } else {
      terms_.push_back({token, size() + 1});
    }
  }
  if (!open.empty()) throw Error("expected " + std::to_string(open.size()) + " more ')'");
  terms_.front().end = size();
}

std::vector<std::uint32_t> Terms::items(std::uint32_t list) const {
  std::vector<std::uint32_t> result;
  for (std::uint32_t item = list + 1; item < terms_[list].end; item = terms_[item].end)
    result.push_back(item);
  return result;
}

std::optional<Variable> Variable::parse(std::string_view atom) {
  const std::size_t slash = atom.rfind('/');
  if (slash == npos || slash == 0 || atom[0] == '[' || contains(atom, "\"")) return std::nullopt;
  std::size_t end = slash + 1;
  while (end < atom.size() && is_digit(atom[end])) ++end;
  const auto stamp = parse_count(atom.substr(slash + 1, end - slash - 1));
  const std::string_view kind = atom.substr(end);
  if (!stamp || (!kind.empty() && kind[0] != '[' && kind[0] != ':' && kind[0] != ',')) return std::nullopt;
  return Variable{atom.substr(0, slash), *stamp, kind};
}

std::optional<Variable> Variable::parse_label(std::string_view label) {
  const std::size_t mark = label.rfind('_');
  if (mark == npos || mark == 0) return std::nullopt;
  const std::size_t end = std::min(label.find(':', mark), label.size());
  const auto stamp = parse_count(label.substr(mark + 1, end - mark - 1));
  if (!stamp) return std::nullopt;
  return Variable{label.substr(0, mark), *stamp, label.substr(end)};
}

bool Variable::foreign() const { return stem[0] >= 'A' && stem[0] <= 'Z' && contains(stem, "."); }

Located Located::parse(std::string_view atom) {
  if (atom.size() > 1 && atom.ends_with("<>")) return {atom.substr(0, atom.size() - 2), {}};
  const std::size_t wrapped = atom.ends_with("}>") ? 1 : 0;
  const std::size_t open = wrapped == 1 || atom.ends_with('}') ? atom.rfind('{') : npos;
  if (open == npos || open < wrapped) return {atom, {}};
  return {atom.substr(0, open - wrapped), atom.substr(open + 1, atom.size() - open - 2 - wrapped)};
}

}  // namespace irlog::ocaml
