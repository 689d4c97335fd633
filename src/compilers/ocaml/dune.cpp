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

bool takes_argument(std::string_view flag) {
  return selects_build(flag) ||
         std::ranges::count(
             split("-j --cache --cache-check-probability --cache-duplication --cache-transport --context "
                   "--diff-command --display --sandbox --terminal-persistence --trace-file",
                   ' '),
             flag) > 0;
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
  const bool tests = verb == "runtest" || verb == "test";
  if (verb != "build" && verb != "exec" && !tests) return std::nullopt;
  std::vector<std::string> query{"rules", "--recursive"};
  std::vector<std::string> targets;
  std::string fallback = tests ? "@runtest" : "@@default";
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    const std::string flag = word.substr(0, word.find('='));
    const bool paired = takes_argument(word) && i + 1 < arguments.size();
    if (flag == "--help" || flag == "--version") return std::nullopt;
    if (flag == "-p" || flag == "--release" || flag == "--for-release-of-packages")
      fallback = tests ? fallback : "@install";
    if (selects_build(flag) || flag == "--release" || flag == "--ignore-promoted-rules") {
      query.push_back(word);
      if (paired) query.push_back(arguments[i + 1]);
    } else if (!word.starts_with('-')) {
      targets.push_back(tests ? '@' + word + "/runtest" : word);
    }
    i += paired ? 1 : 0;
  }
  // `exec` takes a path and then its arguments, or else the public name of a program.
  if (verb == "exec") targets.resize(!targets.empty() && contains(targets.front(), "/") ? 1 : 0);
  if (targets.empty()) targets.push_back(fallback);
  query.insert(query.end(), targets.begin(), targets.end());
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
