#include "compilers/ghc/backend_log.h"

#include <algorithm>
#include <set>

#include "compilers/ghc/asm_dialect.h"
#include "compilers/ghc/asm_history.h"
#include "compilers/ghc/core_names.h"
#include "compilers/ghc/costs.h"
#include "compilers/ghc/stg_dialect.h"
#include "compilers/ghc/stg_history.h"
#include "irlog/writers.h"

namespace irlog::ghc {
namespace {

/// Empty for a local name, and for the `:Main.main` that any module may define.
std::string_view module_of(std::string_view name) {
  return name.starts_with(':') ? std::string_view() : qualifier(name);
}

/// With no better evidence, a log is taken to be called after its module.
std::string module_of(const LogEntry& entry) {
  if (!entry.module.empty()) return entry.module;
  const std::string name = fs::path(entry.file).filename();
  return name.substr(0, name.find('.'));
}

class BackendReader final : public LogReader {
 public:
  BackendReader(Imported& result, const BindingPlaces* places) : result_(result), places_(places) {}

  void read(const LogEntry& entry) override {
    if (entry.kind == LogEntry::Kind::module) finish();
    if (entry.kind != LogEntry::Kind::section) return;
    if (entry.title.starts_with("Final STG")) {
      finish();
      read_stg(entry);
    } else if (entry.title == "Build/spill stages") {
      read_stages(entry);
    } else if (entry.title == "NCG stats") {
      // On its own it is the linear allocator's. The empty unit lets the report say what to do.
      begin_module(entry);
      finish();
    }
  }

  void finish() override {
    if (!code_) return;
    Code code = std::move(*code_);
    code_.reset();
    UnitWriter writer(result_.folder, code.module, code.toolchain, rulebook_, asm_dialect());
    std::unordered_map<std::string, std::uint32_t> repeats;
    for (auto& [recording, finished] : code.procedures) {
      FunctionKey& key = recording.history.key;
      place_procedure(recording, *code.symbols);
      key.module = code.module;
      if (unqualified(key.name) == key.name) key.name = code.module + '.' + key.name;
      key.ordinal = repeats[key.name]++;
      writer.add(recording, finished);
    }
    add_sources(writer);
    writer.finish(result_.next_unit());
  }

 private:
  /// One module's procedures. The first ones may have local names, which do not tell the module.
  struct Code {
    std::string module;
    std::string file;
    Toolchain toolchain;
    bool module_is_sure = false;
    std::shared_ptr<Symbols> symbols = std::make_shared<Symbols>();
    RegisterCounts registers;
    std::vector<std::pair<Recording, bool>> procedures;
  };

  Toolchain toolchain(std::string dialect, const LogEntry& entry) {
    result_.run.toolchain.compiler = "ghc";
    return {std::move(dialect), entry.version};
  }

  /// Native code has no lines, so all of a procedure is where its closure is.
  void place_procedure(Recording& recording, Symbols& symbols) const {
    const auto closure = closures_.find(recording.history.key.name);
    if (closure == closures_.end()) return;
    const auto& [binding, place] = closure->second;
    Attachments& attachments = recording.attachments;
    attachments.reasons.push_back({symbols.intern(within_topic), symbols.intern(binding)});
    if (place.file.empty()) return;
    attachments.scopes.push_back({symbols.intern(place.file)});
    const SiteId site = attachments.sites.add({.line = place.line, .column = place.column});
    attachments.birthplaces = Table<ValueId, SiteId>(recording.history.values.size(), site);
  }

  /// Only a recording has places, and only there are the files that a dump names at hand.
  void add_sources(UnitWriter& writer) const {
    if (places_ == nullptr || files_.empty()) return;
    for (const std::string& file : files_) writer.add_source(file, try_read_file(file));
    if (!has_notes_) writer.add_fact({"positions", "its Core has no source notes, which GHC's -g adds"});
  }

  void read_stg(const LogEntry& entry) {
    StgProgram program;
    try {
      parse_stg(entry, program);
    } catch (const Error&) {
      if (program.ends.size() > 1) write_stg(entry, program);
      throw;
    }
    write_stg(entry, program);
  }

  void write_stg(const LogEntry& entry, const StgProgram& program) {
    // The names are better evidence than the progress lines, which `ghc -j` interleaves.
    std::string module;
    for (std::size_t i = 0; i + 1 < program.ends.size() && module.empty(); ++i)
      module = module_of(program.nodes[program.ends[i]].name);
    if (module.empty()) module = module_of(entry);
    UnitWriter writer(result_.folder, module, toolchain("ghc-stg", entry), rulebook_, stg_dialect());
    const std::vector<SourcePoint> places =
        place_bindings(program, places_ != nullptr ? *places_ : BindingPlaces());
    closures_.clear();
    files_.clear();
    has_notes_ = std::ranges::any_of(program.nodes, [](const StgNode& node) { return !node.note.empty(); });
    record_stg(program, module, places, [&](std::size_t binding, const Recording& recording) {
      writer.add(recording, true);
      for (const Scope& scope : recording.attachments.scopes)
        files_.emplace(recording.attachments.text(scope.file));
      const std::string& name = recording.history.key.name;
      for (std::uint32_t i = program.ends[binding]; i < program.ends[binding + 1]; ++i) {
        const StgNode& node = program.nodes[i];
        if (!is_closure(node.form)) continue;
        closures_[std::string(node.name) + "_entry"] = {name.substr(0, name.size() - stg_suffix.size()),
                                                        place_of(node, places[binding])};
      }
    });
    add_sources(writer);
    if (free_variables_uncertain(program)) {
      writer.add_fact({"counters", "FreeVariables is inferred, and may be too low, in " + module +
                                       ": dump it without -dsuppress-uniques or -dsuppress-stg-exts"});
    }
    writer.finish(result_.next_unit());
  }

  void begin_module(const LogEntry& entry) {
    if (code_ && code_->file != entry.file) finish();
    if (!code_) code_ = Code{module_of(entry), entry.file, toolchain("ghc-asm", entry)};
  }

  void read_stages(const LogEntry& entry) {
    const Stages stages = parse_stages(entry);
    const std::string_view module = module_of(stages.subject);
    if (code_ && code_->module_is_sure && !module.empty() && module != code_->module) finish();
    begin_module(entry);
    if (!module.empty()) {
      code_->module = module;
      code_->module_is_sure = true;
    }
    if (stages.is_procedure && stages.parts.size() > 1)
      code_->procedures.emplace_back(record_stages(stages, code_->symbols, code_->registers), !stages.fault);
    if (stages.fault) throw Error(*stages.fault);
  }

  Imported& result_;
  const BindingPlaces* places_;
  // Of the latest STG:
  std::unordered_map<std::string, std::pair<std::string, SourcePoint>>
      closures_;  // by procedure, its binding and place
  std::set<std::string> files_;
  bool has_notes_ = false;

  const Rulebook rulebook_{};
  std::optional<Code> code_;
};

}  // namespace

std::unique_ptr<LogReader> backend_log_reader(Imported& result, const BindingPlaces* places) {
  return std::make_unique<BackendReader>(result, places);
}

}  // namespace irlog::ghc
