#include "compilers/ocaml/nodes.h"

#include <algorithm>
#include <span>

#include "model/text.h"

namespace irlog::ocaml {
namespace {

using Items = std::span<const std::uint32_t>;

/// Handlers are numbered apart from variables.
constexpr std::uint64_t handler_key = std::uint64_t{1} << 32;

std::string label_of(std::string_view stem) {
  std::string label = without_source(stem);
  std::erase_if(label, [](char c) { return !is_word_character(c); });
  return label.empty() ? "op" : label;
}

/// `int mut` for `[int]` and `=mut`.
std::string kind_words(std::string_view text) {
  std::string words(text);
  std::ranges::replace_if(
      words, [](char c) { return !is_word_character(c); }, ' ');
  return squeezed(words);
}

/// Uses a list of work instead of recursion, since a long list literal nests as deeply.
class Builder {
 public:
  explicit Builder(const Context& context) : context_(context), terms_(context.dump.terms) {}

  Code run(const Definition& definition) && {
    begin({});
    stack_ = definition.stack;
    for (const std::string_view mark : definition.marks) add_word(mark);
    for (const std::uint32_t term : definition.parameters)
      add_child({.binder = term, .form = Form::parameter});
    add_word("->");
    if (definition.term == 0 && context_.dump.stage == Stage::flambda) {
      add_statements(definition.body);
    } else {
      for (const std::uint32_t term : definition.body) add_item(term);
    }
    node_.label = node_.hint = intern("fun");
    end("fun");
    while (!work_.empty()) {
      const Work work = std::move(work_.back());
      work_.pop_back();
      make(work);
    }
    resolve_uses();
    code_.stage = context_.dump.stage;
    return std::move(code_);
  }

 private:
  enum class Form : std::uint8_t { expression, parameter, handler, statement };
  struct Work {
    std::uint32_t term = nowhere;
    std::uint32_t binder = nowhere;
    Form form = Form::expression;
    std::string words;  // a binder's kind, or a statement's keyword
    std::uint32_t holder = nowhere;
    std::uint32_t slot = nowhere;  // among the operands
  };
  struct Use {
    std::uint32_t slot;
    std::uint64_t key;
    std::string_view stem;
  };

  [[nodiscard]] Symbol intern(std::string_view text) const { return context_.symbols.intern(text); }
  [[nodiscard]] std::uint32_t place() const {
    return static_cast<std::uint32_t>(code_.snapshot.nodes.size());
  }
  [[nodiscard]] std::string_view atom(std::uint32_t term) const { return terms_[term].atom; }

  void begin(const Work& work) {
    node_ = {.holder = work.holder,
             .first_operand = static_cast<std::uint32_t>(code_.snapshot.operands.size())};
    if (work.slot != nowhere) code_.snapshot.operands[work.slot] = place();
    text_.clear();
    stack_ = {};
    first_child_ = work_.size();
  }

  void end(std::string_view op) {
    node_.fields.op = intern(op);
    node_.fields.attributes = intern(text_);
    if (!stack_.empty()) {
      node_.site = site();
      if (op.starts_with("apply")) node_.head = call_at(context_.symbols, stack_);
      if (node_.hint == Symbol::empty && context_.dump.stage == Stage::flambda)
        node_.hint = intern(std::string(stack_).append(op.substr(0, op.find('*', 1))));
    }
    code_.snapshot.nodes.push_back(node_);
    code_.stacks.push_back(intern(stack_));
    std::reverse(work_.begin() + static_cast<std::ptrdiff_t>(first_child_), work_.end());
  }

  std::uint32_t site() {
    const auto [known, is_new] = sites_.try_emplace(stack_, nowhere);
    if (!is_new) return known->second;
    for (SnapshotSite site : context_.locations.sites(stack_)) {
      site.caller = std::exchange(known->second, static_cast<std::uint32_t>(code_.snapshot.sites.size()));
      code_.snapshot.sites.push_back(site);
    }
    return known->second;
  }

  void add_word(std::string_view word) {
    if (word.empty()) return;
    if (!text_.empty()) text_ += ' ';
    text_ += word;
  }

  std::uint32_t add_hole() {
    add_word({&operand_hole, 1});
    ++node_.operand_count;
    code_.snapshot.operands.push_back(0);
    return static_cast<std::uint32_t>(code_.snapshot.operands.size() - 1);
  }

  void hold(Work work) {
    work.holder = place();
    work_.push_back(std::move(work));
  }

  void add_child(Work work) {
    work.slot = add_hole();
    hold(std::move(work));
  }

  /// Flambda writes functions as it does variables. Empty if this is not one.
  [[nodiscard]] std::string function_name(const Variable& variable) const {
    if (context_.dump.stage != Stage::flambda) return {};
    if (variable.foreign()) return without_source(variable.stem);
    const std::uint32_t function = context_.names.with_stamp(variable.stamp);
    return function == nowhere ? "" : '<' + context_.names.local(function) + '>';
  }

  void add_atom(std::string_view text) {
    if (text.starts_with("Read_mut(")) text = text.substr(9, text.size() - 10);
    if (text.starts_with("Const(")) text = text.substr(6, text.size() - 7);
    if (const auto variable = Variable::parse(text)) {
      const std::string name = function_name(*variable);
      if (name.empty()) uses_.push_back({add_hole(), variable->stamp, variable->stem});
      return add_word(name);
    }
    const Located located = Located::parse(text);
    if (!located.stack.empty()) stack_ = located.stack;
    add_word(without_source(located.text));
  }

  void add_item(std::uint32_t term) {
    if (!terms_[term].is_list()) return add_atom(atom(term));
    const auto function = context_.functions.find(term);
    if (function == context_.functions.end()) return add_child({term});
    add_word('<' + context_.names.local(function->second) + '>');
  }

  /// `let_symbol (SYMBOL VALUE)... initialize_symbol (SYMBOL TAG FIELD...) effect EXPRESSION`
  void add_statements(Items items) {
    std::string_view keyword;
    for (const std::uint32_t item : items) {
      if (!terms_[item].is_list()) {
        keyword = atom(item);
      } else {
        hold({.term = item, .form = Form::statement, .words = std::string(keyword)});
      }
    }
  }

  /// Takes `VARIABLE KIND... EXPRESSION` from the front.
  void add_binding(Items& items, std::string kind) {
    const std::uint32_t binder = items.front();
    items = items.subspan(1);
    if (items.size() > 1 && (atom(items.front()).starts_with('=') || atom(binder).ends_with(':')) &&
        !Variable::parse(atom(items.front()))) {
      kind += atom(items.front());
      items = items.subspan(1);
    }
    if (items.empty()) return;
    hold({.term = items.front(), .binder = binder, .words = std::move(kind)});
    items = items.subspan(1);
  }

  void add_let(std::string_view op, Items items) {
    if (terms_[items.front()].is_list()) {
      const std::vector<std::uint32_t> list = terms_.items(items.front());
      for (Items rest = list; !rest.empty();) add_binding(rest, "");
      items = items.subspan(1);
    } else {
      if (items.size() > 1 && !Variable::parse(atom(items.front()))) items = items.subspan(1);
      add_binding(items, op.starts_with("let_mut") ? "mut " : "");
    }
    for (const std::uint32_t item : items) add_item(item);
  }

  /// `(3 x/1 y/2)`, after `with`.
  void add_handler(std::uint32_t list) {
    for (const std::uint32_t item : terms_.items(list)) {
      if (item == list + 1) add_child({.binder = item, .form = Form::handler});
      if (Variable::parse(atom(item))) add_child({.binder = item, .form = Form::parameter});
    }
  }

  /// Leaves out what is renumbered by every pass, and what only repeats the function's own text.
  void add_closures(Items items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      const std::string_view next = i + 1 < items.size() ? atom(items[i + 1]) : "";
      if (atom(items[i]).ends_with("={") && next == "}") {
        ++i;
      } else if (next == "-rename->" || next == ":=") {
        add_word(label_of(Variable::parse(atom(items[i])).value_or(Variable()).stem));
      } else if (!atom(items[i]).starts_with("id=") && terms_.word(items[i]) != "=") {
        add_item(items[i]);
      }
    }
  }

  void add_items(std::string_view op, Items items) {
    std::string_view previous = op;
    for (const std::uint32_t item : items) {
      const std::string_view text = atom(item);
      const std::string_view before = std::exchange(previous, text);
      if (before == "for" || (before == "with" && op == "try")) {
        add_child({.binder = item, .form = Form::parameter});
      } else if (before == "with" && op == "catch") {
        add_handler(item);
      } else if (before == "exit") {
        uses_.push_back({add_hole(), handler_key | parse_count(text).value_or(0), "k"});
      } else if (op.starts_with("make") && text.empty() && terms_[item].end == item + 2) {
        add_word('(' + std::string(terms_.word(item)) + ')');  // the kinds of a block's fields
      } else if (op != "if" || (text != "then" && text != "begin" && text != "end" && text != "else")) {
        add_item(item);
      }
    }
  }

  /// Returns the op.
  std::string add_list(std::uint32_t term) {
    while (terms_[term].end > term + 1 && terms_[term + 1].is_list() &&
           terms_[term + 1].end == terms_[term].end)
      ++term;
    const std::vector<std::uint32_t> list = terms_.items(term);
    const Located head = Located::parse(terms_.word(term));
    const Items items = Items(list).subspan(terms_.word(term).empty() ? 0 : 1);
    stack_ = head.stack;
    std::string_view op = head.text;
    if (op.starts_with("apply")) {
      op = op.substr(0, op.find_first_of("[<"));
      const std::size_t close = op == head.text ? std::string_view::npos : head.text.rfind(']');
      if (close != std::string_view::npos) {
        const auto callee = Variable::parse(head.text.substr(op.size() + 1, close - op.size() - 1));
        if (callee) add_word(function_name(*callee));
      }
      add_word(head.text.substr(close == std::string_view::npos ? op.size() : close + 1));
    }
    if (!items.empty() && (op == "let" || op == "letrec" || op == "let_mut" || op == "let_mutable")) {
      add_let(op, items);
      return op == "letrec" ? "letrec" : "let";
    }
    if (op.starts_with("module-defn(")) {
      // The rest of this mark for the debugger is a place in the source.
      add_item(list.back());
      return "module";
    }
    if (op == "set_of_closures") {
      add_closures(items);
    } else {
      add_items(op, items);
    }
    return without_source(op);
  }

  void bind(const Work& work) {
    const std::string_view text = atom(work.binder);
    if (work.form == Form::handler) {
      node_.label = intern("k");
      node_.hint = intern("k/" + std::string(text));
      bound_[handler_key | parse_count(text).value_or(0)] = place();
      return;
    }
    const Variable variable = Variable::parse(text).value_or(Variable{text});
    node_.label = intern(label_of(variable.stem));
    node_.hint = intern(text.substr(0, text.size() - variable.kind.size()));
    const std::string kind = work.words + ' ' + std::string(variable.kind);
    node_.fields.annotation =
        intern(kind_words(work.form == Form::parameter ? kind : std::string(binding) + ' ' + kind));
    bound_[variable.stamp] = place();
  }

  void make(const Work& work) {
    begin(work);
    if (work.binder != nowhere) bind(work);
    node_.nested = work.binder == nowhere && work.form == Form::expression;
    if (work.term == nowhere) return end(work.form == Form::handler ? label_op : parameter_op);
    if (work.form == Form::statement) {
      node_.label = intern("s");
      if (work.words == "effect") {
        add_item(work.term);
      } else {
        node_.hint = intern(terms_.word(work.term));
        add_items({}, terms_.items(work.term));
      }
      return end(work.words);
    }
    if (terms_[work.term].is_list() && !context_.functions.contains(work.term))
      return end(add_list(work.term));
    add_item(work.term);
    end(node_.operand_count == 0 ? constant_op : copy_op);
  }

  void resolve_uses() {
    for (const Use& use : uses_) {
      const auto [known, is_new] = bound_.try_emplace(use.key, place());
      code_.snapshot.operands[use.slot] = known->second;
      if (!is_new) continue;
      begin({.holder = 0});
      const std::string label = label_of(use.stem);
      add_word(label);
      node_.label = intern(label);
      end(free_op);
    }
  }

  const Context& context_;
  const Terms& terms_;
  Code code_;
  std::vector<Work> work_;
  std::vector<Use> uses_;
  std::unordered_map<std::uint64_t, std::uint32_t> bound_;
  std::unordered_map<std::string_view, std::uint32_t> sites_;
  // Of the node that is being made:
  SnapshotNode node_;
  std::string text_;
  std::string_view stack_;
  std::size_t first_child_ = 0;
};

}  // namespace

Code make_nodes(const Context& context, const Definition& definition) {
  return Builder(context).run(definition);
}

Symbol call_at(Symbols& symbols, std::string_view stack) {
  return symbols.intern("call " + std::string(stack));
}

std::string without_source(std::string_view name) {
  constexpr std::string_view stem = "anon_fn[";
  std::string text(name);
  const std::size_t at = text.find(stem);
  if (at != std::string::npos) text.erase(at + stem.size() - 1, text.find(']', at) + 2 - at - stem.size());
  return text;
}

}  // namespace irlog::ocaml
