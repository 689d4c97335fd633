#include "compilers/llvm/nodes.h"

#include <algorithm>

#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

/// Copies text into a node's attributes, without what LLVM's printer numbers.
class Masker {
 public:
  Masker(std::string_view text, Statement& statement, std::string& out)
      : text_(text), statement_(statement), out_(out) {}

  /// `takes` says whether the name at a place becomes a hole. `group` stands for `#N`.
  void run(const auto& takes, std::string_view group = {}) {
    static constexpr Characters special{"%\"!#;\x1a\x1c"};
    for (std::size_t at = 0; at < text_.size();) {
      const std::size_t next = special.find(text_, at);
      if (next == text_.size()) break;
      switch (text_[next]) {
        case '%':
          at = next + name_at(text_, next).size();
          if (takes(next, text_.substr(next, at - next))) hole(next, at);
          break;
        case '"':
          at = string_end(text_, next);
          drop_holes(next, at);
          break;
        case '!':
          at = metadata(next);
          break;
        case '#':
          at = digits.skip(text_, next + 1);
          drop(next, at);
          if (!group.empty()) out_.append(" ").append(group);
          break;
        case ';':
          at = std::min(text_.find('\n', next), text_.size());
          drop(next, at);
          break;
        default:
          at = next + 1;
          drop_holes(next, at);
      }
    }
    copy(text_.size(), text_.size());
  }

 private:
  /// Copies up to `end`, and goes on from `next`.
  void copy(std::size_t end, std::size_t next) {
    out_.append(text_.data() + copied_, end - copied_);
    copied_ = next;
  }

  void hole(std::size_t begin, std::size_t end) {
    copy(begin, end);
    out_ += operand_hole;
    statement_.operands.push_back(text_.substr(begin, end - begin));
  }

  /// With the separator before it.
  void drop(std::size_t begin, std::size_t end) {
    copy(begin, end);
    while (!out_.empty() && (out_.back() == ' ' || out_.back() == ',')) out_.pop_back();
  }

  /// LLVM escapes these bytes, so they come only from a damaged file.
  void drop_holes(std::size_t begin, std::size_t end) {
    static constexpr Characters holes{"\x1a\x1c"};
    for (std::size_t at = begin; (at = holes.find(text_.substr(0, end), at)) < end; ++at) copy(at, at + 1);
  }

  std::size_t metadata(std::size_t at) {
    const std::size_t end = name_characters.skip(text_, at + 1);
    if (end == at + 1) return end;
    if (is_digit(text_[at + 1])) {
      copy(at, end);
      out_ += "!{}";
      return end;
    }
    const std::string_view rest = text_.substr(end);
    if (!rest.starts_with(" !") && !rest.starts_with(" <0x")) return end;
    const std::size_t node_end = std::min(text_.find_first_of(", \n", end + 1), text_.size());
    if (text_.substr(at, end - at) == "!dbg")
      statement_.location = parse_count(text_.substr(end + 2, node_end - end - 2));
    drop(at, node_end);
    return node_end;
  }

  std::string_view text_;
  Statement& statement_;
  std::string& out_;
  std::size_t copied_ = 0;
};

/// Types and values share `%`, and may share a name.
bool names_type(std::string_view op, std::string_view text, std::size_t at, std::string_view name) {
  const std::string_view after = text.substr(at + name.size());
  if (after.starts_with('*') || after.starts_with(" %") || (at > 0 && text[at - 1] == '(')) return true;
  return after.starts_with(',') && (op == "getelementptr" || op == "load" || op == "alloca") &&
         text.find(',') > at;
}

std::string_view first_word(std::string_view text) { return text.substr(0, name_characters.skip(text, 0)); }

std::string_view global_op(std::string_view line) {
  if (line.starts_with('@')) return "global";
  if (line.starts_with("declare ")) return "declare";
  if (line.starts_with('%') && contains(line, " = type ")) return "type";
  if (line.starts_with('$') && contains(line, " = comdat ")) return "comdat";
  return line.starts_with("target datalayout") || line.starts_with("target triple") ? "target" : "";
}

}  // namespace

void StatementParser::begin() {
  statement_.fields = {};
  statement_.name = {};
  statement_.operands.clear();
  statement_.location.reset();
  buffer_.clear();
}

Symbol StatementParser::annotation(std::string_view name) {
  return name.empty() || is_numbered(name) ? Symbol::empty : symbols_.intern(name);
}

const Statement& StatementParser::instruction(std::string_view text, const IsLocal& is_local,
                                              bool has_result) {
  static constexpr Characters spaces{" \t="};
  begin();
  text.remove_prefix(spaces.skip(text, 0));
  if (text.starts_with('%')) {
    statement_.name = name_at(text, 0);
    text.remove_prefix(spaces.skip(text, statement_.name.size()));
  }
  std::string_view op = first_word(text);
  text.remove_prefix(spaces.skip(text, op.size()));
  if (op.ends_with("tail")) {
    buffer_.append(op).append(" ");
    op = first_word(text);
    text.remove_prefix(spaces.skip(text, op.size()));
  }
  Masker(text, statement_, buffer_).run([&](std::size_t at, std::string_view name) {
    return !names_type(op, text, at, name) && is_local(name);
  });
  statement_.fields = {symbols_.intern(op),
                       has_result || !statement_.name.empty() ? Symbol::empty : symbols_.intern(no_result),
                       symbols_.intern(buffer_), annotation(statement_.name)};
  return statement_;
}

const Statement& StatementParser::header(std::string_view line, std::string_view attributes) {
  begin();
  arguments_.clear();
  line = trimmed(line.substr(std::min(header_op.size(), line.size())));
  if (line.ends_with('{')) line = trimmed(line.substr(0, line.size() - 1));
  statement_.name = first_global(line);
  std::vector<std::size_t> places;
  const std::size_t open =
      statement_.name.empty() ? line.size() : statement_.name.data() + statement_.name.size() - line.data();
  for (const std::string_view argument : pieces(line.substr(std::min(open + 1, line.size())), ',')) {
    const std::vector<std::string_view> words = pieces(argument, ' ');
    if (words.size() < 2 || !words.back().starts_with('%')) continue;
    places.push_back(words.back().data() - line.data());
    arguments_.push_back({symbols_.intern(argument_op), Symbol::empty,
                          symbols_.intern(leading_type(argument)), annotation(words.back())});
  }
  const auto is_argument = [&](std::size_t at, std::string_view /*name*/) {
    return std::ranges::binary_search(places, at);
  };
  Masker(line, statement_, buffer_).run(is_argument, attributes);
  arguments_.resize(statement_.operands.size());
  statement_.fields = {symbols_.intern(header_op), Symbol::empty, symbols_.intern(buffer_)};
  return statement_;
}

Fields StatementParser::block(std::string_view name) {
  return {symbols_.intern(block_op), Symbol::empty, Symbol::empty, annotation(name)};
}

const Statement* StatementParser::global(std::string_view line, std::string_view attributes) {
  begin();
  line = trimmed(line);
  const std::string_view op = global_op(line);
  if (op.empty()) return nullptr;
  statement_.name = op == "declare"  ? first_global(line)
                    : op == "target" ? first_word(line.substr(op.size() + 1))
                                     : name_at(line, 0);
  // The numbers of the blocks in a table of labels shift with each change to their function.
  const bool has_labels = contains(line, "blockaddress(");
  const auto is_label = [&](std::size_t at, std::string_view name) {
    return has_labels && is_numbered(name) && line.substr(at + name.size()).starts_with(')');
  };
  Masker(line, statement_, buffer_).run(is_label, attributes);
  std::ranges::replace(buffer_, operand_hole, '_');
  statement_.operands.clear();
  statement_.fields = {symbols_.intern(op), Symbol::empty, symbols_.intern(buffer_)};
  return &statement_;
}

bool is_debug_marker(std::string_view line) {
  static constexpr Characters spaces{" \t"};
  line.remove_prefix(spaces.skip(line, 0));
  return line.starts_with("#dbg_") || line.starts_with("call void @llvm.dbg.") ||
         line.starts_with("tail call void @llvm.dbg.");
}

std::string plain_name(std::string_view name) {
  std::string plain = unquoted(name);
  std::ranges::replace_if(
      plain, [](char c) { return !name_characters.has(c); }, '_');
  return (plain.empty() || is_digit(plain.front()) ? "%_" : "%") + plain;
}

bool is_numbered(std::string_view name) { return name.size() > 1 && is_digit(name[1]); }

}  // namespace irlog::llvm
