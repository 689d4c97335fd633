#include "compilers/ghc/stg_syntax.h"

#include <cctype>
#include <optional>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/stg_scanner.h"

namespace irlog::ghc {
namespace {

bool is_literal(std::string_view word) {
  if (word.size() > 1 && word.front() == '-') word.remove_prefix(1);
  const char first = word.front();
  return std::isdigit(static_cast<unsigned char>(first)) != 0 || first == '"' || first == '\'' ||
         word == "__label" || word == "__NULL" || word == "__RUBBISH" || word.starts_with("Infinity#");
}

/// Of a word that has bracketed arguments, so that it is this, a primop or a foreign call.
bool is_constructor(std::string_view word) {
  const auto first = static_cast<unsigned char>(unqualified(word).front());
  return std::isupper(first) != 0 || first == ':' || first == '(' || first == '[' || first >= 0x80;
}

/// An operator is bound as `(+)`, and used as `+`.
std::string_view without_parentheses(std::string_view name) {
  const bool wrapped = name.size() > 2 && name.starts_with('(') && name.ends_with(')');
  return wrapped ? name.substr(1, name.size() - 2) : name;
}

std::optional<StgForm> closure_form(std::string_view flag) {
  if (flag == "\\r") return StgForm::function;
  if (flag == "\\u") return StgForm::thunk;
  if (flag == "\\s") return StgForm::single_entry;
  return std::nullopt;
}

/// Keeps a stack of what is still to be read, since expressions nest to any depth.
class Parser {
 public:
  Parser(const LogEntry& entry, StgProgram& program) : in_(entry), program_(program) {}

  void run() {
    while (in_.peek() != '\0') {
      if (in_.take("Rec {") || in_.take("end Rec }") || skip_message()) continue;
      note_ = {};
      binding(nowhere);
      while (!goals_.empty()) {
        const Goal goal = goals_.back();
        goals_.pop_back();
        note_ = goal.note;
        (this->*goal.read)(goal.holder);
      }
      program_.ends.push_back(program_.nodes.size());
    }
  }

 private:
  struct Goal {
    void (Parser::*read)(std::uint32_t holder);
    std::uint32_t holder;
    std::string_view note;
  };

  /// Passes a line that some other program, or GHC's other stream, wrote between two bindings.
  bool skip_message() {
    StgScanner ahead = in_;
    if (ahead.at_word()) {
      const std::string_view name = ahead.word("a name");
      const bool cut = ahead.peek() == '\0' && unqualified(name) != name;
      if (cut || ahead.peek() == '[' || ahead.take("::") || ahead.take("=")) return false;
    }
    in_.skip_line();
    return true;
  }

  std::uint32_t add(StgForm form, std::uint32_t holder, std::string_view name = {}) {
    program_.nodes.push_back(
        {form, holder, without_parentheses(name), static_cast<std::uint32_t>(program_.words.size())});
    program_.nodes.back().note = note_;
    return program_.nodes.size() - 1;
  }

  /// To the latest node.
  void add_word(std::string_view word) {
    program_.words.push_back(word);
    ++program_.nodes.back().word_count;
  }

  void list(char open, char close) {
    in_.expect(open);
    while (!in_.take(close)) {
      if (!in_.take(',')) add_word(in_.word("an argument or a closing bracket"));
    }
  }

  void binding(std::uint32_t holder) {
    const std::uint32_t node = add(StgForm::string, holder, in_.word("a binding"));
    in_.skip_signature();
    goals_.push_back({&Parser::semicolon, holder, note_});
    if (in_.peek() == '"') return add_word(in_.word("a string"));
    // A cost centre and the free variables may come first.
    for (int part = 0; part < 3; ++part) {
      if (in_.peek() == '{' || (in_.peek() == '[' && !in_.rest().starts_with("[]!"))) {
        program_.nodes[node].head_count = 1;
        list(in_.peek(), in_.peek() == '{' ? '}' : ']');
        continue;
      }
      const std::string_view word = in_.word("a closure or a constructor");
      if (const auto form = closure_form(word)) return closure(node, *form);
      if (word.size() == 1 || !word.ends_with('!')) continue;
      program_.nodes[node].form = StgForm::constructor;
      program_.nodes[node].head_count = 1;
      add_word(word);
      return list('[', ']');
    }
    throw in_.error("a closure or a constructor");
  }

  void closure(std::uint32_t node, StgForm form) {
    program_.nodes[node].form = form;
    in_.expect('[');
    while (!in_.take(']')) add(StgForm::binder, node, in_.word("a parameter or ']'"));
    take_notes();
    program_.nodes[node].note = note_;
    goals_.push_back({&Parser::expression, node, note_});
  }

  void semicolon(std::uint32_t /*holder*/) { in_.expect(';'); }

  /// The rest of a `let {`.
  void bindings(std::uint32_t holder) {
    while (in_.take("Rec {") || in_.take("end Rec }")) continue;
    if (!in_.take('}')) {
      goals_.push_back({&Parser::bindings, holder, note_});
      binding(holder);
    } else if (!in_.take("in")) {
      throw in_.error("'in'");
    }
  }

  void take_notes() {
    if (const std::string_view note = in_.skip_ticks(); !note.empty()) note_ = note;
  }

  void expression(std::uint32_t holder) {
    take_notes();
    const std::string_view head = in_.word("an expression");
    if (head == "case") {
      const std::uint32_t node = add(StgForm::case_of, holder);
      goals_.push_back({&Parser::case_binder, node, note_});
      goals_.push_back({&Parser::expression, node, note_});
    } else if (head == "let" || head == "let-no-escape") {
      in_.expect('{');
      goals_.push_back({&Parser::expression, holder, note_});
      goals_.push_back(
          {&Parser::bindings, head == "let" ? holder : add(StgForm::let_no_escape, holder), note_});
    } else {
      application(head, holder);
    }
  }

  void application(std::string_view head, std::uint32_t holder) {
    StgNode& node = program_.nodes[add(StgForm::application, holder)];
    add_word(head);
    // `[]` is a constructor's empty list of arguments, but a function's argument.
    const bool constructor = is_constructor(head);
    while (in_.at_word() && !(constructor && in_.peek() == '[') && !StgScanner(in_).take("of")) {
      add_word(in_.word("an argument"));
    }
    if (in_.peek() == '[') {
      node.form = constructor ? StgForm::constructor_application : StgForm::primitive_application;
      node.head_count = node.word_count;
      list('[', ']');
    } else if (is_literal(head)) {
      node.form = StgForm::literal;
    }
  }

  void case_binder(std::uint32_t node) {
    if (!in_.take("of")) throw in_.error("'of'");
    if (in_.peek() != '{') add(StgForm::binder, node, in_.word("a binder or '{'"));
    in_.skip_notes();
    in_.expect('{');
    alternatives(node);
  }

  void alternatives(std::uint32_t holder) {
    if (in_.take('}')) return;
    const std::uint32_t node = add(StgForm::alternative, holder);
    add_word(in_.word("an alternative or '}'"));
    while (!in_.take("->")) {
      add(StgForm::binder, node, in_.word("a binder or '->'"));
      in_.skip_notes();
    }
    goals_.push_back({&Parser::alternatives, holder, note_});
    goals_.push_back({&Parser::semicolon, node, note_});
    goals_.push_back({&Parser::expression, node, note_});
  }

  StgScanner in_;
  StgProgram& program_;
  std::vector<Goal> goals_;
  std::string_view note_;
};

}  // namespace

void parse_stg(const LogEntry& entry, StgProgram& program) { Parser(entry, program).run(); }

}  // namespace irlog::ghc
