#include "compilers/llvm/dump_histories.h"

#include <set>

#include "compilers/llvm/code_costs.h"
#include "compilers/llvm/demangle.h"
#include "compilers/llvm/dialect.h"
#include "compilers/llvm/tokens.h"
#include "irlog/writers.h"

namespace irlog::llvm {

DumpHistories::DumpHistories(const std::string& module)
    : module_(module), matcher_(module, symbols_, dialect()) {}

void DumpHistories::add(std::string_view pass, const std::vector<FunctionState>& functions,
                        std::string_view metadata, std::string_view author) {
  using enum FunctionState::Kind;
  if (functions.empty()) return;
  allocated_ = allocated_ || allocates_registers(pass);
  ModuleSnapshot snapshot{
      .pass = symbols_->intern(pass), .whole = false, .author = {AuthorKind::step, symbols_->intern(author)}};
  Locations locations(metadata, *symbols_);
  struct Noted {
    Recorder* recorder;
    CommitIndex head;
    std::string_view text;
  };
  std::vector<Noted> notes;
  for (const FunctionState& state : functions) {
    // As calls spell it, so that the matcher can tell where inlined code is from.
    const std::string spelling = global_name(state.symbol);
    const Symbol hint = symbols_->intern(spelling);
    Recorder* const recorder = matcher_.function(hint).recorder;
    FunctionSnapshot function;
    if (state.kind == ir) {
      function = ir_.function(state.text, state.attributes, metadata.empty() ? nullptr : &locations,
                              recorder == nullptr || !author.empty());
    }
    if (state.kind == unknown) function = ir_.function(bare_header(state.symbol), {}, nullptr, true);
    if (state.kind == machine) function = machine_.function(state.text, state.symbol);
    if (state.kind == globals) function = ir_.globals(state.text);
    function.unchanged = state.kind == unchanged;
    function.hint = hint;
    if (!function.unchanged) {
      function.name = state.symbol;
      function.short_name = spelling;
    }
    if (recorder == nullptr) order_.emplace_back(state.symbol);
    if (recorder != nullptr && !state.note.empty())
      notes.push_back({recorder, recorder->history().head(), state.note});
    snapshot.functions.push_back(std::move(function));
  }
  matcher_.add(std::move(snapshot));
  for (const Noted& note : notes) {
    if (note.recorder->history().head() != note.head) note.recorder->note(symbols_->intern(note.text));
  }
}

void DumpHistories::write(const DumpOptions& options, bool finished, Imported& result) && {
  FunctionKeys keys(module_);
  bool any = false;
  const auto wanted = [&](const std::string& symbol) {
    const FunctionKey& key = keys.of(symbol);
    return symbol != globals_name && (!options.wants || options.wants(key.name) || options.wants(symbol));
  };
  for (const std::string& symbol : order_) any = wanted(symbol) || any;
  if (!any) return;

  const Rulebook no_rules;
  UnitWriter writer(result.folder, module_, options.toolchain, no_rules, dialect());
  std::set<std::string> files;
  std::move(matcher_).finish([&](Recording recording) {
    if (recording.history.key.name != globals_name && !wanted(recording.history.key.name)) return;
    recording.history.key = keys.of(recording.history.key.name);
    for (Origin& origin : recording.attachments.origins) origin.function = keys.of(origin.function.name);
    for (const Scope& scope : recording.attachments.scopes) files.emplace(symbols_->text(scope.file));
    writer.add(recording, finished);
  });
  for (const std::string& file : files)
    writer.add_source(file, options.reads_sources ? try_read_file(file) : std::nullopt);
  if (files.empty()) writer.add_fact({"positions", options.without_positions});
  if (allocated_)
    writer.add_fact({std::string(allocation_topic), "the dump goes through register allocation"});
  for (const Fact& fact : options.facts) writer.add_fact(fact);
  writer.finish(result.next_unit());
}

}  // namespace irlog::llvm
