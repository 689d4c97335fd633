#include "compilers/llvm/standalone.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "compilers/llvm/dialect.h"
#include "compilers/llvm/nodes.h"
#include "compilers/llvm/tokens.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

using Definitions = std::map<std::string_view, std::string_view>;

/// Each line of the module as it was at `commit`. A dump shows what a function pass declared only
/// when it next shows the module, so a line that was not there yet is as it first appeared.
Definitions definitions(const History& globals, CommitIndex commit) {
  Definitions result;
  for (CommitIndex index = 0; index <= globals.head(); ++index) {
    for (const Edit& edit : globals.edits(index)) {
      if (edit.after == NodeIndex::none) continue;
      const std::string_view line = globals.text(globals.nodes[edit.after].attributes);
      const std::string_view op = globals.text(globals.nodes[edit.after].op);
      if (line.empty()) continue;
      const std::string_view name = op == "declare"  ? first_global(line)
                                    : op == "target" ? line.substr(0, line.find(" ="))
                                                     : name_at(line, 0);
      if (index <= commit || !result.contains(name)) result[name] = line;
    }
  }
  return result;
}

/// What comes between the start of an operand and its name at `at`.
std::string_view operand_start(std::string_view text, std::size_t at) {
  std::size_t begin = at;
  for (std::size_t depth = 0; begin > 0; --begin) {
    const char c = text[begin - 1];
    if (c == '"' && begin > 1) {
      begin = text.rfind('"', begin - 2) + 1;
      if (begin == 0) break;
    } else if (contains(")]}>", {&c, 1})) {
      ++depth;
    } else if (contains("([{<", {&c, 1}) ? depth-- == 0 : c == ',' && depth == 0) {
      break;
    }
  }
  return trimmed(text.substr(begin, at - begin));
}

/// `type` is `i32 (i8*, ...)`, or else no function type and the result is empty.
std::string declare_function(std::string_view type, std::string_view name) {
  const std::vector<std::string_view> words = pieces(type, ' ');
  if (words.size() < 2 || !words.back().starts_with('(') || !words.back().ends_with(')')) return {};
  return fmt::format("declare {}{}{}", type.substr(0, type.size() - words.back().size()), name, words.back());
}

std::string declare_callee(std::string_view before, std::string_view name, std::string_view arguments) {
  const std::string_view type = trailing_type(before);
  if (std::string whole = declare_function(type, name); !whole.empty()) return whole;
  std::vector<std::string_view> types = pieces(arguments, ',');
  for (std::string_view& argument : types) argument = leading_type(argument);
  return fmt::format("declare {} {}({})", type, name, fmt::join(types, ", "));
}

/// A pointer that has a type says what it points to.
std::string declare_pointee(std::string_view before, std::string_view name) {
  const std::size_t star = before.rfind('*');
  const std::string_view type = star == npos ? "i8" : trailing_type(before.substr(0, star));
  const std::string function = declare_function(type, name);
  return function.empty() ? fmt::format("{} = external global {}", name, type) : function;
}

/// The lines that a function needs, directly or through others.
class Needs {
 public:
  Needs(Definitions known, std::string_view own) : known_(std::move(known)), own_(own) {}

  void scan(std::string_view text) {
    for (pending_ = {text}; !pending_.empty();) {
      const std::string_view line = pending_.back();
      pending_.pop_back();
      for_each_name(line, "%@$", [&](std::size_t at, std::string_view name) { need(line, at, name); });
      for (const std::string_view word : pieces(line, ' ')) {
        if (word == "comdat" || word == "comdat,") add_comdat(first_global(line));
      }
    }
  }

  [[nodiscard]] std::string text() const {
    std::string result;
    for (const std::string_view name : {"target datalayout", "target triple"}) {
      if (known_.contains(name)) result.append(known_.at(name)).append("\n");
    }
    for (const char sign : {'%', '$', '@'}) {
      bool first = !result.empty();
      for (const auto& [name, line] : lines_) {
        if (name.front() == sign) result.append(std::exchange(first, false) ? "\n" : "").append(line + '\n');
      }
    }
    return result.empty() ? result : result + '\n';
  }

 private:
  void add_comdat(std::string_view name) {
    if (name.empty()) return;
    const std::string comdat = '$' + std::string(name.substr(1));
    lines_[comdat] = comdat + " = comdat any";
  }

  /// An alias and a table of labels need the body of a function.
  static bool stands_alone(std::string_view line) {
    const std::string_view start = line.substr(0, line.find(" c\""));
    return !contains(start, "blockaddress(") && !contains(start, " alias ") && !contains(start, " ifunc ");
  }

  void need(std::string_view line, std::size_t at, std::string_view name) {
    if (name == own_) return;
    if (name.starts_with('$')) return add_comdat(name);
    const std::string key(name);
    const std::string_view after = line.substr(at + name.size());
    // A call says more of a function than taking its address does.
    if (lines_.contains(key) && (!after.starts_with('(') || guessed_.erase(key) == 0)) return;
    if (const auto found = known_.find(name); found != known_.end() && stands_alone(found->second)) {
      lines_[key] = found->second;
      pending_.push_back(found->second);
    } else if (name == not_shown) {
      throw Error("a loop pass showed only its loop, and the function is not all known at that revision",
                  "name the next pass that is no loop pass, or dump with -print-module-scope");
    } else if (name.starts_with('%')) {
      throw Error("the run does not have the definition of " + key,
                  "a dump has all of a module only with -print-module-scope");
    } else if (after.starts_with('(')) {
      lines_[key] = declare_callee(operand_start(line, at), name, after.substr(1));
    } else {
      lines_[key] = declare_pointee(operand_start(line, at), name);
      guessed_.insert(key);
    }
  }

  Definitions known_;
  std::string_view own_;
  std::map<std::string, std::string> lines_;
  std::set<std::string> guessed_;
  std::vector<std::string_view> pending_;
};

}  // namespace

std::string standalone_module(const Tree& function, const History* globals, CommitIndex commit) {
  const History& history = function.history();
  const auto fields = [&](ValueId value) -> const Fields& { return history.nodes[function.node(value)]; };
  const std::vector<Listed> values = listing(function);
  if (values.empty() || history.text(fields(values.front().value).op) != header_op)
    throw Error(history.key.name + " is no whole function at that revision");
  const Fields& header = fields(values.front().value);
  if (history.text(header.type) == machine_type) {
    throw Error(history.key.name + " is machine IR at that revision, which opt does not read",
                "name a revision before instruction selection; 'irlog passes' lists them");
  }
  if (history.text(header.attributes).starts_with('@'))
    throw Error("the dump does not show all of " + history.key.name + " at that revision");
  // It is invalid without the metadata that it declares, and means nothing without its uses.
  const auto left_out = [](std::string_view text) {
    return contains(text, "@llvm.experimental.noalias.scope.decl(");
  };
  Needs needs(globals == nullptr ? Definitions() : definitions(*globals, commit),
              first_global(history.text(header.attributes)));
  for (const Listed& listed : values) {
    const std::string_view text = history.text(fields(listed.value).attributes);
    if (!left_out(text)) needs.scan(text);
  }
  std::string module = needs.text();
  for (const PrintedLine& line : dialect().print(function)) {
    if (!left_out(line.text)) module.append(line.text).append("\n");
  }
  // Numbered types and globals must have no gaps, and only some of them are here.
  return renamed(module, "%@", [](std::string_view name) {
    return is_numbered(name) ? fmt::format("{}unnamed.{}", name[0], name.substr(1)) : std::string(name);
  });
}

}  // namespace irlog::llvm
