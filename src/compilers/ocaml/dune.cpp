#include "compilers/ocaml/dune.h"

#include <algorithm>

#include "model/text.h"

namespace irlog::ocaml {
namespace {

/// The options of dune's that change what is built or where, and that take a value.
bool selects_build(std::string_view flag) {
  return std::ranges::count(
             split("-p -x --build-dir --config-file --default-target --for-release-of-packages "
                   "--instrument-with --only-packages --profile --root --workspace",
                   ' '),
             flag) > 0;
}

bool takes_value(std::string_view flag) {
  return selects_build(flag) ||
         std::ranges::count(
             split("-j --cache --cache-check-probability --cache-duplication --cache-transport --context "
                   "--diff-command --display --sandbox --terminal-persistence --trace-file",
                   ' '),
             flag) > 0;
}

/// What a command builds, given those of its words that are not options.
std::vector<std::string> targets_of(std::string_view verb, std::vector<std::string> words, bool releases) {
  if (verb == "runtest" || verb == "test") {
    for (std::string& folder : words) folder.insert(0, "@").append("/runtest");
    if (words.empty()) words.emplace_back("@runtest");
  }
  // `exec` takes a path and then its arguments, or else the public name of a program.
  if (verb == "exec") words.resize(!words.empty() && contains(words.front(), "/") ? 1 : 0);
  if (words.empty()) words.emplace_back(releases ? "@install" : "@@default");
  return words;
}

/// Takes what follows a backslash in a quoted atom.
std::string take_escape(std::string_view& text) {
  const char c = text.front();
  if (const auto code = parse_count(text.substr(0, 3))) {
    text.remove_prefix(std::min<std::size_t>(3, text.size()));
    return {static_cast<char>(*code)};
  }
  text.remove_prefix(c == '\n' ? std::min(text.find_first_not_of(' ', 1), text.size()) : 1);
  if (c == '\n') return {};
  return {c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c};
}

/// The atoms of dune's S-expressions, and nothing for each parenthesis.
std::vector<std::optional<std::string>> atoms_of(std::string_view text) {
  std::vector<std::optional<std::string>> atoms;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find_first_of("() \n\""), text.size());
    const char first = text.front();
    if (length > 0) atoms.emplace_back(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
    if (first == '(' || first == ')') atoms.emplace_back();
    if (first != '"') continue;
    std::string atom;
    while (!text.empty()) {
      const char c = text.front();
      text.remove_prefix(1);
      if (c == '"') break;
      atom += c == '\\' && !text.empty() ? take_escape(text) : std::string{c};
    }
    atoms.emplace_back(std::move(atom));
  }
  return atoms;
}

/// Dune's paths are from the workspace's root, which it names if that is not here.
fs::path root_of(std::string_view messages) {
  constexpr std::string_view start = "Entering directory '";
  for (const std::string_view line : lines_of(messages)) {
    if (line.starts_with(start))
      return fs::absolute(line.substr(start.size(), line.size() - start.size() - 1));
  }
  return fs::current_path();
}

}  // namespace

std::optional<std::vector<std::string>> rules_query(const std::vector<std::string>& arguments) {
  const std::string verb = arguments.empty() ? "" : arguments.front();
  if (verb != "build" && verb != "exec" && verb != "runtest" && verb != "test") return std::nullopt;
  std::vector<std::string> query{"rules", "--recursive"};
  std::vector<std::string> words;
  bool releases = false;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    const std::string flag = word.substr(0, word.find('='));
    const bool paired = takes_value(word) && i + 1 < arguments.size();
    if (flag == "--help" || flag == "--version") return std::nullopt;
    releases = releases || flag == "-p" || flag == "--release" || flag == "--for-release-of-packages";
    if (selects_build(flag) || flag == "--release" || flag == "--ignore-promoted-rules") {
      query.push_back(word);
      if (paired) query.push_back(arguments[i + 1]);
    } else if (!word.starts_with('-')) {
      words.push_back(word);
    }
    i += paired ? 1 : 0;
  }
  for (std::string& target : targets_of(verb, std::move(words), releases)) query.push_back(std::move(target));
  return query;
}

std::vector<Invocation> compiles_in(const Captured& rules) {
  const std::vector<std::optional<std::string>> atoms = atoms_of(rules.output);
  const fs::path root = root_of(rules.errors);
  std::vector<Invocation> compiles;
  // (chdir FOLDER (run PROGRAM ARGUMENT...))
  for (std::size_t i = 0; i + 4 < atoms.size(); ++i) {
    if (atoms[i] != "chdir" || atoms[i + 3] != "run" ||
        !base_name(atoms[i + 4].value_or("")).starts_with("ocamlopt"))
      continue;
    Invocation& compile = compiles.emplace_back();
    compile.folder = root / atoms[i + 1].value_or("");
    for (i += 4; i < atoms.size() && atoms[i]; ++i) compile.words.push_back(atoms[i].value_or(""));
  }
  return compiles;
}

}  // namespace irlog::ocaml
