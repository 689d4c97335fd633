#include <algorithm>
#include <map>

#include "irlog/irlog.h"
#include "model/text.h"
#include "outline.h"
#include "render/output.h"
#include "system/process.h"

namespace irlog {
namespace {

/// Each word, with its help.
using Candidates = std::map<std::string, std::string>;

/// Reading more would make a key press wait, and functions mostly share their passes.
constexpr std::size_t functions_to_read = 40;

/// As a shell splits a line, without expanding anything. The last word may be empty or unfinished.
std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (c == '\\' && quote != '\'') {
      if (++at < line.size()) words.back() += line[at];
    } else if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
      quote = c == quote ? '\0' : c;
    } else if (quote != 0 || (c != ' ' && c != '\t' && c != '\n')) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

/// What the words before the last one say.
class Typed {
 public:
  Typed(const Outline& program, std::span<const std::string> words) : command(&program), program_(program) {
    for (const std::string& word : words) take(word);
  }

  /// Options may come before their command, and `log` may be left out.
  [[nodiscard]] const Outline::Option* option(std::string_view name) const {
    const Outline* log = command == &program_ ? program_.command("log") : nullptr;
    return (log != nullptr ? log : command)->option(name);
  }

  [[nodiscard]] const Outline::Option* next_positional() const {
    std::size_t passed = 0;
    for (const Outline::Option& option : command->options) {
      if (option.names.empty() && (passed++ == positionals_ || option.repeats)) return &option;
    }
    return nullptr;
  }

  [[nodiscard]] std::string value(const std::string& name) const {
    return values_.contains(name) ? values_.at(name) : "";
  }

  const Outline* command;
  const Outline::Option* awaited = nullptr;  ///< the option whose value the last word is
  bool after_dashes = false;

 private:
  void take(const std::string& word) {
    if (awaited != nullptr) {
      values_[std::exchange(awaited, nullptr)->names.back()] = word;
    } else if (word == "--" || after_dashes) {
      after_dashes = true;
    } else if (word.starts_with('-')) {
      const std::size_t equals = word.find('=');
      const Outline::Option* named = option(word.substr(0, equals));
      // `--color` alone means `--color=always`.
      if (named != nullptr && !named->placeholder.empty() && word != "--color") awaited = named;
      if (awaited != nullptr && equals != std::string::npos) take(word.substr(equals + 1));
    } else if (const Outline* inner = command->command(word)) {
      command = inner;
    } else {
      ++positionals_;
    }
  }

  const Outline& program_;
  std::map<std::string, std::string> values_;
  std::size_t positionals_ = 0;
};

class StoreWords {
 public:
  StoreWords(const Typed& typed, Candidates& found) : typed_(typed), found_(found) {}

  void add_runs(std::string_view before = {}, std::string_view after = {}) {
    for (const std::string& name : store().run_names())
      found_[std::string(before).append(name).append(after)];
  }

  void add_functions() {
    const Run run = store().run(typed_.value("--run"));
    for (const FunctionInfo* function : run.functions()) {
      found_[function->name];
      // People leave out the module, as `-f` allows.
      const std::string module = function->key.module + '.';
      if (function->name.starts_with(module) && function->name == function->key.name)
        found_[function->name.substr(module.size())];
    }
  }

  void add_passes() {
    each_pass(typed_.value("--run"), [&](const PassInfo& pass) { found_[std::string(pass.name)]; });
  }

  /// Completes what follows `A..` and `RUN:` in `word`.
  void add_revisions(std::string_view word) {
    const std::size_t dots = word.find("..");
    std::string before(dots == std::string_view::npos ? "" : word.substr(0, dots + 2));
    std::string run = Revision::parse(word.substr(before.size())).run;
    if (run.empty()) {
      if (word.size() > before.size()) add_runs(before, ":HEAD");
      run = typed_.value("--run");
    } else {
      before += run + ':';
    }
    found_[before + "HEAD"];
    each_pass(run, [&](const PassInfo& pass) { found_[before + pass.revision]; });
  }

  void add_rules() {
    const Run run = store().run(typed_.value("--run"));
    for (const Unit* unit : run.units()) {
      for (const RuleId rule : unit->firings.keys()) {
        if (unit->firings[rule] > 0) found_[run.rulebook(*unit)[rule].name()];
      }
    }
  }

 private:
  [[nodiscard]] Store store() const {
    std::string named = typed_.value("--store");
    if (named.starts_with("~/")) named.replace(0, 1, environment("HOME"));
    return Store::open(named.empty() ? Store::discover().value_or(".irlog") : fs::path(named));
  }

  void each_pass(const std::string& run_name, const auto& visit) const {
    const Run run = store().run(run_name);
    const std::string name = typed_.value("--func");
    const std::vector<const FunctionInfo*> functions = name.empty() ? run.functions() : run.select(name);
    for (std::size_t i = 0; i < functions.size(); i += functions.size() / functions_to_read + 1) {
      const Attachments attachments = run.attachments(*functions[i]);
      for (const PassInfo& pass : passes(attachments)) visit(pass);
    }
  }

  const Typed& typed_;
  Candidates& found_;
};

Candidates values_of(const Outline::Option& option, const Typed& typed, std::string_view word) {
  const std::string& kind = option.placeholder;
  if (kind == "WHEN") return {{"always", ""}, {"auto", ""}, {"never", ""}};
  Candidates found;
  StoreWords words(typed, found);
  try {
    if (kind == "RUN" && std::ranges::count(option.names, "--name") == 0) words.add_runs();
    if (kind == "FUNC") words.add_functions();
    if (kind == "PASS") words.add_passes();
    if (kind == "RULE") words.add_rules();
    if (kind == "REV" || kind == "RANGE" || kind == "A" || kind == "B") words.add_revisions(word);
  } catch (const Error&) {
    return found;  // the command itself will say what is wrong with the store
  }
  return found;
}

Candidates names_in(const Outline& command, bool options) {
  Candidates found;
  for (const Outline& inner : command.commands) found[inner.name] = inner.description;
  if (!options) return found;
  for (const Outline::Option& option : command.options) {
    for (const std::string& name : option.names) found[name] = option.help;
  }
  return found;
}

}  // namespace

std::string completions(const Outline& program, std::string_view line) {
  const std::vector<std::string> words = words_of(line);
  if (words.size() < 2) return {};
  const Typed typed(program, std::span(words).subspan(1, words.size() - 2));
  if (typed.after_dashes) return ":files\n";
  std::string_view word = words.back();
  std::string_view before;
  const Outline::Option* option = typed.awaited;
  if (option == nullptr && word.starts_with("--") && contains(word, "=")) {
    option = typed.option(word.substr(0, word.find('=')));
    before = word.substr(0, word.find('=') + 1);
    word.remove_prefix(before.size());
  } else if (option == nullptr && !word.starts_with('-')) {
    option = typed.next_positional();
  }
  if (option != nullptr && (option->placeholder.starts_with("FILE") || option->placeholder == "DIR" ||
                            option->placeholder == "REMOTE")) {
    return ":files\n";
  }
  std::string text;
  for (const auto& [candidate, help] : option != nullptr ? values_of(*option, typed, word)
                                                         : names_in(*typed.command, word.starts_with('-'))) {
    if (candidate.empty() || !candidate.starts_with(word) || contains(candidate, "\t") ||
        harmless(candidate) != candidate)
      continue;
    text.append(before).append(candidate).append("\t").append(help).append("\n");
  }
  return text;
}

}  // namespace irlog
