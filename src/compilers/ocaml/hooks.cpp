#include "compilers/ocaml/hooks.h"

#include <algorithm>

#include "compilers/divert.h"
#include "compilers/ocaml/dune.h"
#include "compilers/ocaml/rehearsal.h"
#include "model/text.h"

namespace irlog::ocaml {
namespace {

const char* const compiler_hook = "irlog-ocamlopt";
const char* const dune_hook = "irlog-dune";

/// The modules that dune writes itself hold only aliases.
CommandLine command_of(const std::vector<std::string>& words) {
  CommandLine command = CommandLine::parse({words.begin() + 1, words.end()});
  std::erase_if(command.sources,
                [](const CommandLine::Source& source) { return source.file.ends_with(".ml-gen"); });
  return command;
}

/// An object that is linked was compiled by this build, or else found up to date.
void account_for_objects(const Session& session, const CommandLine& command) {
  for (fs::path object : command.objects) {
    const fs::path prefix = object.replace_extension();
    const CommandLine::Source source{object += ".ml", prefix};
    if (prefix.is_relative() && fs::exists(source.file))
      product_of(fs::current_path(), source).reuse(session);
  }
}

int compile(const Session& session, const std::vector<std::string>& words, const CommandLine& command) {
  const auto rehearse = [&](const CommandLine::Source& source) {
    return Rehearsal(session, words.front(), fs::current_path(), command, source);
  };
  // Rehearsing first leaves a history of a compile that never ends, but a second file may need the first.
  if (command.sources.size() == 1 && !command.has_interfaces) {
    const Rehearsal rehearsal = rehearse(command.sources.front());
    const int status = Child(undiverted(words)).wait();
    if (status == 0) rehearsal.keep();
    return status;
  }
  const int status = Child(undiverted(words)).wait();
  for (const CommandLine::Source& source : command.sources) {
    if (caught_signal() != 0) break;
    const Rehearsal rehearsal = rehearse(source);
    if (!rehearsal.compiled()) break;
    if (status == 0) rehearsal.keep();
  }
  return status;
}

/// Dune runs no compiler for what is up to date, but it says how it would.
void record_the_rest(const Session& session, const Captured& rules) {
  for (const Invocation& compiler : compiles_in(rules)) {
    const CommandLine command = command_of(compiler.words);
    for (const CommandLine::Source& source : command.sources) {
      const Product product = product_of(compiler.folder, source);
      if (caught_signal() != 0 || !fs::exists(product.files.front())) continue;
      if (product.is_kept(session)) {
        product.reuse(session);
      } else {
        Rehearsal(session, compiler.words.front(), compiler.folder, command, source).keep();
      }
    }
  }
}

int run_dune(const Session& session, const std::vector<std::string>& words, std::vector<std::string> query) {
  const int status = Child(past_hook(dune_hook, words)).wait();
  if (caught_signal() != 0) return status;
  query.insert(query.begin(), words.front());
  const Captured rules = capture(undiverted(std::move(query)));
  if (rules.status == 0) {
    record_the_rest(session, rules);
  } else if (status == 0) {
    session.report(Report::Kind::gap, "dune could not list what was up to date: " + squeezed(rules.errors));
  }
  return status;
}

}  // namespace

void intercept(const Session& session, Invocation& build) {
  divert(session, build, "ocamlopt.opt", compiler_hook);
  divert(session, build, "dune", dune_hook);
}

std::optional<int> serve(const Session& session, const std::string& hook,
                         std::vector<std::string> arguments) {
  if (arguments.empty()) return std::nullopt;
  if (hook == dune_hook) {
    const auto query = rules_query({arguments.begin() + 1, arguments.end()});
    if (!query) become(past_hook(dune_hook, std::move(arguments)));
    return work_on(session, "dune", [&] { return run_dune(session, arguments, *query); });
  }
  if (hook != compiler_hook) return std::nullopt;
  // A .cmt file holds the command's first word, which is a bare name where a shell found the program.
  const std::string name(base_name(arguments.front()));
  if (environment("INSIDE_DUNE").empty() && find_program(name, environment("PATH")) == arguments.front())
    arguments.front() = name;
  const CommandLine command = command_of(arguments);
  account_for_objects(session, command);
  if (command.sources.empty()) become(undiverted(std::move(arguments)));
  return work_on(session, "ocamlopt", [&] { return compile(session, arguments, command); });
}

}  // namespace irlog::ocaml
