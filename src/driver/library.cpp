#include <ctime>
#include <set>

#include "irlog/irlog.h"
#include "system/files.h"

namespace irlog {
namespace {

Rulebook rulebook_of(const Compilation& compilation) {
  Table<RuleId, Rule> rules;
  std::set<std::string, std::less<>> known;
  for (Rule rule : compilation.rules) {
    if (rule.identity.empty()) rule.identity = rule.name();
    rule.last_line = std::max(rule.first_line, rule.last_line);
    known.insert(rule.identity);
    rules.push_back(std::move(rule));
  }
  for (const Recording& recording : compilation.recordings) {
    for (const Commit& commit : recording.history.commits) {
      const std::string_view identity = recording.history.text(commit.author.identity);
      if (commit.author.kind != AuthorKind::rule || known.contains(identity)) continue;
      const std::string& name = *known.emplace(identity).first;
      rules.push_back({.identity = name, .label = name});
    }
  }
  return {std::move(rules), {}};
}

fs::path or_usual(const fs::path& store) {
  return store.empty() ? Store::discover().value_or(".irlog") : store;
}

}  // namespace

RunInfo save_run(const Compilation& compilation, const std::string& name, const fs::path& store) {
  std::map<std::string, std::vector<const Recording*>> modules;
  for (const Recording& recording : compilation.recordings)
    modules[recording.history.key.module].push_back(&recording);
  if (modules.empty()) throw Error("there is no recording to save");
  const Store opened = Store::create(or_usual(store));
  if (!name.empty()) RunWriter::check_name(opened, name);

  const Rulebook rulebook = rulebook_of(compilation);
  const ScratchFolder scratch;
  RunWriter run(opened);
  for (const auto& [module, recordings] : modules) {
    UnitWriter unit(scratch.path(), module, compilation.toolchain, rulebook,
                    dialect_of(compilation.toolchain.compiler));
    std::set<std::string> files;
    for (const Recording* recording : recordings) {
      unit.add(*recording, true);
      for (const Scope& scope : recording->attachments.scopes)
        files.emplace(recording->attachments.text(scope.file));
    }
    for (const std::string& file : files) {
      if (compilation.sources.contains(file)) unit.add_source(file, compilation.sources.at(file));
    }
    if (compilation.sizes.contains(module)) unit.set_sizes(compilation.sizes.at(module));
    unit.finish(scratch.path() / "unit");
    run.add(scratch.path() / "unit");
  }
  return run.finish({.name = name,
                     .time = std::time(nullptr),
                     .command = {compilation.toolchain.compiler},
                     .units_recorded = modules.size()});
}

Run open_run(std::string_view name, const fs::path& store) { return Store::open(or_usual(store)).run(name); }

void each_function(const Run& run, const std::function<void(const Function&)>& visit, std::string_view name) {
  for (const FunctionInfo* info : name.empty() ? run.functions() : run.select(name))
    visit(Function(run, *info, dialect_of(info->unit->toolchain.compiler)));
}

}  // namespace irlog
