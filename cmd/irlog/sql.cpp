#include <algorithm>
#include <iostream>

#include "model/text.h"
#include "query.h"
#include "render/table.h"
#include "sql/tables.h"

namespace irlog {
namespace {

struct Options {
  std::string text;
  std::string file;
  std::string store;
  std::string run;
  std::string function;
  bool schema = false;
  OutputOptions output;
};

void print_schema(Output& out) {
  for (const sql::TableInfo& table : sql::tables()) {
    if (out.json()) {
      out.begin_record()
          .field("table", table.name)
          .field("about", table.about)
          .field("sql", sql::declaration(table));
      out.end_record();
      continue;
    }
    out.line(Styled("-- ", Style::faint).add(table.about, Style::faint));
    out.line(sql::declaration(table) + ';');
  }
}

int run(Options& options) {
  if (std::ranges::count(std::array{options.schema, !options.text.empty(), !options.file.empty()}, true) != 1)
    throw UsageError("query needs one of SQL, --schema and --export FILE",
                     "for instance: irlog query 'SELECT * FROM runs'");
  Output out = options.output.open();
  if (options.schema) {
    print_schema(out);
    out.flush();
    return 0;
  }
  QueryScope scope(open_store(options.store), options.run, options.function, dialect_of);
  std::vector<std::string> runs =
      options.run.empty() ? scope.store().run_names() : std::vector{scope.run().info().name};
  if (!options.file.empty()) {
    const std::size_t count = runs.size();
    sql::export_tables(scope, std::move(runs), options.file);
    tell("", "Wrote " + counted(count, "run") + " to " + options.file);
    return 0;
  }
  if (options.text == "-") options.text.assign(std::istreambuf_iterator<char>(std::cin), {});
  ResultTable table(out);
  sql::query(scope, std::move(runs), options.text,
             {[&](auto names) { table.begin(names); }, [&](auto fields) { table.add(fields); }});
  table.end();
  out.flush();
  for (const std::string& note : scope.notes()) tell("note", note);
  return 0;
}

}  // namespace

void define_sql(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("query", "Ask anything of all runs, in SQLite's SQL");
  command.option("SQL", "", options->text, "A SELECT, or - to read it from standard input");
  command.flag("--schema", options->schema, "List the tables");
  command.option("--export", "FILE", options->file, "Write the tables as a new, plain SQLite database");
  command.option("-f,--func", "FUNC", options->function, "Only this function: a name, or a pattern with *");
  command.option("-r,--run", "RUN", options->run, "Only this run (default: all)");
  add_store_option(command, options->store);
  options->output.add_to(command);
  command.examples("  irlog query 'SELECT pass, count(*) FROM commits GROUP BY pass ORDER BY 2 DESC'");
  command.action([options] { return run(*options); });
}

}  // namespace irlog
