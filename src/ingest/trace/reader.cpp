#include <fmt/format.h>

#include "ingest/trace/module_reader.h"
#include "ingest/trace/spelling.h"
#include "ingest/trace/trace.h"
#include "model/text.h"

namespace irlog::trace_format {
namespace {

bool is_header(std::string_view line) {
  return trimmed(line).starts_with('{') && contains(line, "\"irlog\"");
}

Toolchain read_toolchain(const Field& event, const Toolchain& absent) {
  return {std::string(event["compiler"].text(absent.compiler)),
          std::string(event["version"].text(absent.version)),
          std::string(event["target"].text(absent.target))};
}

Unit read_unit(const Field& event, const Toolchain& toolchain) {
  Unit unit{event.at("module").string(), read_toolchain(event, toolchain)};
  for (const Field& rule : event["watched"].items())
    unit.watched.push_back(static_cast<RuleId>(rule.count()));
  for (const Field& fact : event["facts"].items())
    unit.facts.push_back({fact.at("topic").string(), fact.at("text").string()});
  for (const Field& entry : event["sizes"].items()) {
    Size& size = unit.sizes.emplace_back(PassSize{entry.at("pass").string()}).size;
    for (const Field& part : entry.at("size").items())
      size.emplace_back(part.at("name").text(), part.at("count").wide());
  }
  return unit;
}

class TraceImporter : public Importer {
 public:
  TraceImporter(Imported& result, DialectOf dialect_of) : result_(result), dialect_of_(dialect_of) {}

  void read(Input& input) override {
    try {
      read_lines(input);
      end_trace();
    } catch (const Error&) {
      expect_done_ = false;
      end_module(false);
      throw;
    }
  }

  void finish() override {}

 private:
  void read_lines(Input& input) {
    bool begun = false;
    while (const auto text = input.line()) {
      // A build's own messages may come before the header.
      if (begun ? trimmed(*text).empty() : !is_header(*text)) continue;
      const Field line = line_.parse(input, *text);
      if (!begun && !line["irlog"]) continue;
      begun = true;
      try {
        line["irlog"] ? header(line) : dispatch(line);
      } catch (const Fault&) {
        throw;
      } catch (const Error& error) {
        throw line_.fault(error.what(), error.hint());
      }
      line_.refuse_unread_keys();
    }
    if (!begun) throw Error(input.name() + R"(: no line is a trace's header, {"irlog": 1})");
  }

  void dispatch(const Field& event) {
    static constexpr std::array<std::string_view, 13> names{
        "commit", "snapshot", "pass",   "decision", "end", "history", "attachments",
        "module", "rules",    "source", "run",      "gap", "done"};
    static constexpr std::array of_module{
        &ModuleReader::commit, &ModuleReader::snapshot, &ModuleReader::pass,       &ModuleReader::decision,
        &ModuleReader::end,    &ModuleReader::history,  &ModuleReader::attachments};
    static constexpr std::array of_trace{&TraceImporter::module, &TraceImporter::rules,
                                         &TraceImporter::source, &TraceImporter::run,
                                         &TraceImporter::gap,    &TraceImporter::done};
    const std::uint32_t kind = event.at("event").choice(names);
    if (kind >= of_module.size()) return (this->*of_trace.at(kind - of_module.size()))(event);
    if (!module_) module_.emplace(Unit{"main", toolchain_}, line_, rules_, result_, dialect_of_);
    (*module_.*of_module.at(kind))(event);
  }

  void header(const Field& event) {
    end_trace();
    if (const Field given = event["irlog"]; given.count() != version)
      throw given.fault(fmt::format("this irlog reads version {} of the format", version));
    toolchain_ = read_toolchain(event, {"trace"});
    expect_done_ = event["expect_done"].flag();
    rules_ = {};
    sources_.clear();
  }

  void module(const Field& event) {
    Unit unit = read_unit(event, toolchain_);
    end_module(true);
    module_.emplace(std::move(unit), line_, rules_, result_, dialect_of_);
  }

  void rules(const Field& event) {
    if (module_ && module_->begun())
      throw event["event"].fault("'rules' must come before the module's functions");
    rules_ = RuleTable::read(event);
  }

  void source(const Field& event) {
    const Field text = event["text"];
    sources_[event.at("file").string()] = text ? std::optional(text.string()) : std::nullopt;
  }

  void run(const Field& event) {
    constexpr std::uint64_t year_10000 = 253'402'300'800;
    RunInfo& run = result_.run;
    run.time = static_cast<std::int64_t>(event["time"].wide(year_10000));
    run.command.clear();
    for (const Field& word : event["command"].items()) run.command.push_back(word.string());
    run.source_commit = event["source_commit"].text();
    run.source_dirty = event["source_dirty"].flag();
    const Field units = event["units"];
    run.units_recorded += units["recorded"].count();
    run.units_reused += units["reused"].count();
    run.units_unseen += units["unseen"].count();
  }

  void gap(const Field& event) {
    result_.warnings.push_back("the run is incomplete: " +
                               result_.run.gaps.emplace_back(event.at("text").text()));
  }

  void done(const Field& /*event*/) {
    expect_done_ = false;
    end_module(true);
  }

  void end_trace() {
    if (expect_done_)
      throw line_.fault("the trace is cut off: 'expect_done' is set, and no 'done' event came");
    end_module(true);
  }

  void end_module(bool whole) {
    if (!module_) return;
    try {
      module_->finish(sources_, whole);
    } catch (const Error& error) {
      result_.faults.emplace_back(line_.fault(error.what()).what());
    }
    module_.reset();
    sources_.clear();
    if (!rules_.listed()) rules_ = {};
  }

  Imported& result_;
  DialectOf dialect_of_;
  Line line_;
  Toolchain toolchain_;
  bool expect_done_ = false;
  RuleTable rules_;
  std::map<std::string, std::optional<std::string>> sources_;
  std::optional<ModuleReader> module_;
};

}  // namespace

bool recognises(std::string_view /*name*/, std::string_view start) {
  constexpr std::string_view key = "\"irlog\"";
  for (std::size_t at = start.find(key); at != std::string_view::npos; at = start.find(key, at)) {
    const std::size_t begin = start.rfind('\n', at) + 1;
    std::string_view before = start.substr(begin, at - begin);
    if (before.starts_with("\xef\xbb\xbf")) before.remove_prefix(3);
    if (trimmed(before).starts_with('{') && trimmed(start.substr(at + key.size(), 16)).starts_with(':'))
      return true;
    at = start.find('\n', at);
  }
  return false;
}

std::unique_ptr<Importer> open(Imported& result, DialectOf dialect_of) {
  return std::make_unique<TraceImporter>(result, dialect_of);
}

}  // namespace irlog::trace_format
