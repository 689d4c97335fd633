#include "query.h"

#include "compilers/compiler.h"

namespace irlog {
namespace {

struct Options {
  std::string store;
  std::string run;
  std::string function;
  bool regex = false;
  OutputOptions output;
};

Output::Colour colour_of(const OutputOptions& options) {
  if (options.no_colour || options.colour == "never") return Output::Colour::never;
  if (options.colour == "always") return Output::Colour::always;
  if (options.colour == "auto") return Output::Colour::automatic;
  throw UsageError("--color takes always, never or auto");
}

}  // namespace

Store open_store(const std::string& named) {
  if (!named.empty()) return Store::open(named);
  if (const auto found = Store::discover()) return Store::open(*found);
  throw Error("there is no .irlog store here or above",
              "record a build with 'irlog record -- BUILD...', or name a store with --store");
}

ValueFinder Query::value(const std::string& text) {
  ValueName name = ValueName::parse(text);
  if (!name.function.empty()) {
    scope.set_function(name.function);
  } else if (const auto owner =
                 name.revision && !scope.names_function() ? scope.owner_of(*name.revision) : std::nullopt) {
    scope.set_function(owner->functions.front()->name);
  }
  return ValueFinder(std::move(name));
}

void Query::conclude(const ValueFinder& finder) {
  finder.require_found();
  if (!finder.note().empty()) tell("note", finder.note());
}

void OutputOptions::add_to(const Command& command) {
  command.flag("--json", json, "Print JSON Lines");
  command.option("--color", "WHEN", colour, "--color=always, never or auto");
  command.flag("--no-color", no_colour, "The same as --color=never");
  command.flag("--no-pager", no_pager, "Do not page the output");
}

Output OutputOptions::open() const {
  return {json ? Output::Format::json : Output::Format::text, colour_of(*this), !no_pager};
}

void add_store_option(const Command& command, std::string& store) {
  command.option("--store", "DIR", store, "The store (default: $IRLOG_STORE, else the nearest .irlog)");
}

void define_query(const Command& command, Takes takes, std::function<int(Query&)> action, Prints prints) {
  const auto options = std::make_shared<Options>();
  if (takes == Takes::functions) {
    command.option("-f,--func", "FUNC", options->function, "Only this function: a name, or a pattern with *");
    command.flag("--regex", options->regex, "FUNC is a regular expression. Without -f, it follows");
    command.option("-r,--run", "RUN", options->run, "The run (default: the latest)");
  }
  add_store_option(command, options->store);
  if (prints == Prints::results) options->output.add_to(command);
  command.action([options, action = std::move(action)] {
    std::ignore = colour_of(options->output);  // wrong usage comes before a missing store
    if (options->regex && !options->function.empty()) options->function = '/' + options->function + '/';
    Query query{{open_store(options->store), options->run, options->function, dialect_of},
                options->output.open()};
    const auto tell_notes = [&] {
      for (const std::string& note : query.scope.notes()) tell("note", note);
    };
    try {
      const int status = action(query);
      query.out.flush();
      tell_notes();
      return status;
    } catch (const Error&) {
      // That the run is incomplete may be why something was not found.
      tell_notes();
      throw;
    }
  });
}

}  // namespace irlog
