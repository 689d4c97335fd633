#include "compilers/ghc/printed_types.h"

#include <algorithm>
#include <string>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/core_scanner.h"
#include "irlog/history.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

bool in_name(char c) { return is_word_character(c) || c == '\'' || static_cast<unsigned char>(c) >= 0x80; }

/// Unless they make it a tuple.
std::string_view without_brackets(std::string_view type) {
  if (type.size() < 3 || type.front() != '(' || type[1] == '#' || type[1] == '%') return type;
  int depth = 0;
  for (const char c : type.substr(0, type.size() - 1)) {
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    if (depth == 0 || (depth == 1 && c == ',')) return type;
  }
  const std::string_view inside = type.substr(1, type.size() - 2);
  return is_operator(inside) ? type : inside;
}

class TypeText {
 public:
  TypeText(std::string_view text, Core& core, Symbols& symbols)
      : rest_(text), core_(core), symbols_(symbols) {}

  ExprId add(Form form) && {
    while (!rest_.empty()) {
      if (in_name(rest_.front()) && rest_.front() != '\'') {
        name();
      } else {
        mark();
      }
    }
    return core_.add({.form = form, .text = symbols_.intern(text_), .size = form == Form::type ? size_ : 0},
                     holes_);
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void mark() {
    const char c = rest_.front();
    if (rest_.starts_with("::") && kind_depth_ == 0) kind_depth_ = depth_;
    if (c == '(' || c == '{') ++depth_;
    if ((c == ')' || c == '}') && depth_-- == kind_depth_) kind_depth_ = 0;
    if (c == '.' && kind_depth_ == 0) binding_ = false;
    if (c == '[' && kind_depth_ == 0) ++size_;
    const std::size_t string_end = c == '"' ? rest_.find('"', 1) : 0;
    text_ += take(std::min(string_end, rest_.size()) + 1);
  }

  void name() {
    rest_ = unqualified(without_package(rest_));
    const std::string_view word =
        take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, in_name) - rest_.begin()));
    if (word.empty()) return;
    const bool is_forall = word == "forall";
    binding_ = binding_ || is_forall;
    const bool multiplicity = text_.ends_with('%') || text_.ends_with("%'");
    if (!is_forall && !multiplicity && kind_depth_ == 0) ++size_;
    if (is_forall || word.front() < 'a' || word.front() > 'z') {
      text_ += word;
      return;
    }
    const Symbol symbol = symbols_.intern(word);
    holes_.push_back(core_.add({.form = binding_ && kind_depth_ == 0 ? Form::binder : Form::variable,
                                .kind = BinderKind::type,
                                .text = symbol,
                                .key = number(symbol)}));
    text_ += operand_hole;
  }

  std::string_view rest_;
  Core& core_;
  Symbols& symbols_;
  std::string text_;
  std::vector<ExprId> holes_;
  std::uint32_t size_ = 0;
  int depth_ = 0;
  int kind_depth_ = 0;    // that of the brackets in which a kind is being given
  bool binding_ = false;  // between `forall` and its dot
};

}  // namespace

ExprId PrintedTypes::add(Form form, std::string_view text) {
  ExprId& known = known_.try_emplace(text, ExprId::none).first->second;
  if (known == ExprId::none || core_[known].form != form)
    known = TypeText(without_brackets(squeezed(text)), core_, symbols_).add(form);
  return known;
}

}  // namespace irlog::ghc
