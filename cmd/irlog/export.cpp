#include "ingest/trace/trace.h"
#include "query.h"

namespace irlog {

void define_export(Command program) {
  const Command command = program.subcommand("export", "Write a run to standard output as a trace");
  command.examples(
      "  irlog export -r before | zstd > before.jsonl.zst\n  irlog export -f weeks > weeks.jsonl");
  define_query(command, Takes::functions, [](Query& query) {
    const Target target = query.scope.names_function() ? query.scope.target() : Target{&query.scope.run()};
    trace_format::write(*target.run, target.functions,
                        [&](std::string_view line) { query.out.record(line); });
    return 0;
  });
}

}  // namespace irlog
