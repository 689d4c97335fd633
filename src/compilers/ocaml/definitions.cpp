#include "compilers/ocaml/definitions.h"

#include <algorithm>
#include <string>

#include "model/text.h"

namespace irlog::ocaml {
namespace {

/// The line and column in `anon_fn[a.ml:3,20--36]`, as one number.
std::uint64_t place_of(std::string_view stem) {
  const std::vector<std::string_view> numbers = split(stem.substr(stem.rfind(':') + 1), ',');
  const std::string_view column = numbers.back().substr(0, numbers.back().find('-'));
  return std::uint64_t{parse_count(numbers.front()).value_or(0)} << 32 | parse_count(column).value_or(0);
}

class Finder {
 public:
  Finder(const Dump& dump, std::string_view module)
      : terms_(dump.terms), stage_(dump.stage), prefix_(std::string(module) + "__") {}

  std::vector<Definition> run() && {
    found_.emplace_back();
    for (const std::uint32_t item : terms_.items(0)) {
      if (stage_ != Stage::cmm && terms_.word(item) != "const_closure") found_.front().body.push_back(item);
    }
    std::vector<std::uint32_t> lists{0};
    std::vector<std::uint32_t> open{0};
    for (std::uint32_t term = 1; term < terms_.size(); ++term) {
      if (!terms_[term].is_list()) continue;
      while (terms_[lists.back()].end <= term) lists.pop_back();
      while (terms_[found_[open.back()].term].end <= term) open.pop_back();
      Definition definition{term, open.back()};
      if (read(definition, lists.back())) {
        open.push_back(static_cast<std::uint32_t>(found_.size()));
        found_.push_back(std::move(definition));
      }
      lists.push_back(term);
    }
    return std::move(found_);
  }

 private:
  bool read(Definition& definition, std::uint32_t around) {
    const std::string_view head = terms_.word(definition.term);
    switch (stage_) {
      case Stage::lambda:
        return head == "function" && read_lambda(definition, around);
      case Stage::flambda:
        return terms_.word(around) == "set_of_closures" && head != "=" && read_flambda(definition);
      case Stage::clambda:
        return head == "fun" && read_clambda(definition);
      case Stage::cmm:
        return around == 0 && read_cmm(definition);
    }
    return false;
  }

  void read_parameters(Definition& definition, std::uint32_t first, std::uint32_t end) const {
    for (std::uint32_t term = first; term < end; ++term) {
      const std::string_view atom = terms_[term].atom;
      if (Variable::parse(atom)) {
        definition.parameters.push_back(term);
      } else if (atom.starts_with('*') || contains(atom, "_") || atom == "stub") {
        definition.marks.push_back(atom);
      }
    }
  }

  /// `(function x/1 y/2[int] never_inline : int BODY)`, after `f/3 =` or, in a `letrec`, `f/3`.
  bool read_lambda(Definition& definition, std::uint32_t around) const {
    const std::uint32_t term = definition.term;
    definition.body = {terms_.items(term).back()};
    read_parameters(definition, term + 2, definition.body.front());
    const bool recursive = around > 0 && terms_[around - 1].atom == "letrec";
    const bool bound = term > around + 2 && terms_[term - 1].atom.starts_with('=');
    if (const auto binder = Variable::parse(recursive ? terms_[term - 1].atom
                                            : bound   ? terms_[term - 2].atom
                                                      : ""))
      definition.name = binder->stem;
    constexpr std::string_view functor = "module-defn(";
    if (const std::string_view head = terms_.word(around); head.starts_with(functor))
      definition.name = head.substr(functor.size(), head.rfind('/') - functor.size());
    if (definition.parameters.empty()) return false;
    definition.source_order =
        Variable::parse(terms_[definition.parameters.front()].atom).value_or(Variable()).stamp;
    return true;
  }

  /// `(f/3 *stub* = fun x/1 y/2 -> BODY)`
  bool read_flambda(Definition& definition) const {
    const auto id = Variable::parse(terms_.word(definition.term));
    if (!id) return false;
    definition.name = source_name(id->stem);
    definition.stamp = id->stamp;
    definition.source_order = place_of(id->stem);
    definition.body = {terms_.items(definition.term).back()};
    read_parameters(definition, definition.term + 2, definition.body.front());
    return true;
  }

  bool read_label(Definition& definition, std::string_view text) const {
    const auto label = Variable::parse_label(text);
    if (!label) return false;
    const std::size_t at = label->stem.find(prefix_);
    definition.name = source_name(label->stem.substr(at == std::string_view::npos ? 0 : at + prefix_.size()));
    definition.stamp = label->stamp;
    return true;
  }

  /// `(fun camlM__f_3:int 2 x/1 y/2 BODY)`
  bool read_clambda(Definition& definition) const {
    definition.body = {terms_.items(definition.term).back()};
    read_parameters(definition, definition.term + 3, definition.body.front());
    return read_label(definition, terms_.word(definition.term, 1));
  }

  /// `(function{STACK} camlM__f_3 (x/1: val y/2: val) BODY...)`
  bool read_cmm(Definition& definition) {
    const std::vector<std::uint32_t> items = terms_.items(definition.term);
    if (items.size() < 4) return false;
    const std::string_view label = terms_[items[1]].atom;
    (label.ends_with("__entry") ? found_.front() : definition).body.assign(items.begin() + 3, items.end());
    definition.stack = Located::parse(terms_[items[0]].atom).stack;
    read_parameters(definition, items[2], items[3]);
    return read_label(definition, label);
  }

  const Terms& terms_;
  Stage stage_;
  std::string prefix_;
  std::vector<Definition> found_;
};

}  // namespace

bool Definition::marked(std::string_view word) const {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return contains(mark, word); });
}

std::vector<Definition> find_definitions(const Dump& dump, std::string_view module) {
  return Finder(dump, module).run();
}

std::string_view source_name(std::string_view stem) {
  return stem.starts_with("anon_fn") || stem == "fun" ? std::string_view() : stem;
}

}  // namespace irlog::ocaml
