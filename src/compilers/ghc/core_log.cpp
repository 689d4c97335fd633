#include "compilers/ghc/core_log.h"

#include <optional>
#include <utility>
#include <vector>

#include "compilers/ghc/core_section.h"
#include "compilers/ghc/declared_rules.h"
#include "compilers/ghc/firings.h"

namespace irlog::ghc {
namespace {

/// What is known of the module that the log has got to.
struct Module {
  std::shared_ptr<Symbols> symbols = std::make_shared<Symbols>();
  CoreSections sections{*symbols};
  std::optional<CoreUnit> unit;
  std::string name;
  std::string version;
  std::optional<SourceText> source;
  std::vector<LogEntry> early;  // firings from before the first program
  Symbol function = Symbol::empty;
  std::string unread;  // the passes since the last program whose Core could not be read
  bool damaged = false;
  bool shows_all = false;  // it has a section that only -dverbose-core2core gives
  bool optimised = false;  // it got as far as Tidy Core
};

class CoreLogReader final : public LogReader {
 public:
  explicit CoreLogReader(std::function<void(LoggedModule)> take) : take_(std::move(take)) {}

  void read(const LogEntry& entry) override {
    if (entry.kind == LogEntry::Kind::module) {
      finish();
      source_ = entry.title;
    } else if (entry.kind == LogEntry::Kind::binding) {
      // Local binders are announced in the same words.
      module_->function = module_->sections.binding(entry.title).value_or(module_->function);
    } else if (entry.kind == LogEntry::Kind::rule || entry.kind == LogEntry::Kind::inlining) {
      fired(entry);
    } else if (entry.kind == LogEntry::Kind::section && CoreSections::shows_program(entry)) {
      add(entry);
    }
    if (entry.last && module_->shows_all && !module_->optimised && !std::exchange(module_->damaged, true))
      throw entry.error(entry.text.size(), "expected more passes, up to Tidy Core, but the file ends");
  }

  void finish() override {
    if (!module_->unit && !module_->early.empty()) {
      begin_unit(LogEntry(module_->early.front())).add("start", {});
    }
    const std::unique_ptr<Module> done = std::exchange(module_, std::make_unique<Module>());
    if (!done->unit || done->unit->empty()) return;
    take_({done->name, done->version, std::move(*done->unit),
           !done->damaged && (!done->shows_all || done->optimised)});
  }

 private:
  void fired(const LogEntry& entry) {
    if (module_->unit) return report_firing(*module_->unit, entry, module_->function, *module_->symbols);
    module_->early.push_back(entry);
  }

  CoreUnit& begin_unit(const LogEntry& entry) {
    Module& module = *module_;
    const std::string file = fs::path(entry.file).filename();
    module.name = !module.sections.module().empty() ? module.sections.module()
                  : !entry.module.empty()           ? entry.module
                                                    : file.substr(0, file.find('.'));
    module.version = entry.version;
    CoreUnit& unit = module.unit.emplace(module.name, module.symbols);
    module.source = find_source(module.name, entry.file, source_);
    if (module.source) unit.place_by_name(*module.source);
    for (const LogEntry& firing : std::exchange(module.early, {})) fired(firing);
    return unit;
  }

  void add(const LogEntry& entry) {
    // Without progress lines, only the order of the passes shows that another module has begun.
    const bool unoptimised = entry.title == "Desugar (before optimization)";
    if (module_->unit && (unoptimised || (module_->optimised && entry.title != "CorePrep"))) finish();
    Module& module = *module_;
    module.shows_all = module.shows_all || unoptimised;
    module.optimised = module.optimised || entry.title == "Tidy Core";
    const std::string author = module.unread + entry.title;
    const bool was_damaged = std::exchange(module.damaged, true);
    module.unread = author + ", or ";
    const Core program = module.sections.read(entry);
    CoreUnit& unit = module.unit ? *module.unit : begin_unit(entry);
    for (Rule& rule :
         unit.empty() || entry.title.starts_with("Desugar") ? rules_listed_in(entry) : std::vector<Rule>{}) {
      if (module.source) place_rule(rule, module.source->name, module.source->text);
      unit.define(std::move(rule));
    }
    unit.add(entry.title, program, author);
    module.damaged = was_damaged;
    module.unread.clear();
    module.function = Symbol::empty;
  }

  std::function<void(LoggedModule)> take_;
  std::unique_ptr<Module> module_ = std::make_unique<Module>();
  std::string source_;
};

}  // namespace

std::unique_ptr<LogReader> core_log_reader(std::function<void(LoggedModule)> take) {
  return std::make_unique<CoreLogReader>(std::move(take));
}

}  // namespace irlog::ghc
