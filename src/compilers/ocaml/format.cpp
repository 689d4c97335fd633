#include "compilers/ocaml/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "compilers/ocaml/dialect.h"
#include "compilers/ocaml/unit.h"
#include "model/text.h"

namespace irlog::ocaml {
namespace {

/// The reports of one compile.
struct ReportSet {
  fs::path folder;
  std::string module;
  Reports reports;
  std::map<std::uint32_t, std::string> files;
};

class OcamlImporter : public Importer {
 public:
  explicit OcamlImporter(Imported& result) : result_(result) {}

  /// Logs wait for the reports, which may come after them. Files are closed until then.
  void read(Input& input) override {
    if (is_report(input.name(), input.peek(std::size_t{1} << 16))) return add_report(input);
    if (fs::is_regular_file(input.name())) {
      logs_.emplace_back(fs::path(input.name()));
    } else {
      logs_.emplace_back(std::move(input));
    }
  }

  void finish() override {
    for (auto& log : logs_) {
      Input input = std::holds_alternative<Input>(log) ? std::move(std::get<Input>(log))
                                                       : Input(std::get<fs::path>(log));
      read_log(input);
    }
    for (ReportSet& set : sets_) {
      UnitRecorder(set.module, take(set)).write({result_.next_unit(), toolchain()});
    }
  }

 private:
  static Toolchain toolchain() { return {std::string(dialect_name)}; }

  /// The compiler calls round R's report `MODULE.(R-1).inlining.org`.
  void add_report(Input& input) {
    RoundReport report;
    try {
      read_report(input, report);
    } catch (const Error& error) {
      result_.faults.emplace_back(error.what());
      if (report.empty()) return;
    }
    const std::vector<std::string_view> parts = split(base_name(input.name()), '.');
    const auto number = parts.size() > 2 ? parse_count(parts[1]) : std::nullopt;
    const bool named = number || report.empty() || report.front().stack.empty();
    const std::string module = module_of_file(named ? input.name() : report.front().stack);
    const fs::path folder = fs::path(input.name()).parent_path();
    auto set = std::ranges::find_if(
        sets_, [&](const ReportSet& s) { return s.module == module && s.folder == folder; });
    if (set == sets_.end()) set = sets_.insert(set, {folder, module});
    const std::uint32_t round = number               ? *number + 1
                                : set->files.empty() ? 1
                                                     : set->files.rbegin()->first + 1;
    if (!set->files.try_emplace(round, input.name()).second)
      throw Error(fmt::format("{}: round {} of {} was read already, from {}", input.name(), round, module,
                              set->files[round]));
    set->reports[round] = std::move(report);
  }

  Reports take(ReportSet& set) {
    std::uint32_t expected = 1;
    for (const auto& [round, file] : set.files) {
      if (round != expected)
        result_.warnings.push_back(
            fmt::format("{}: a gap: the report of round {} is missing before this one", file, round - 1));
      expected = round + 1;
    }
    return std::move(set.reports);
  }

  void begin_module(const Input& input, std::string module) {
    if (module.empty()) module = module_of_file(input.name());
    const auto rank = [&](const ReportSet& set) {
      return std::pair(set.module != module, set.folder != fs::path(input.name()).parent_path());
    };
    const auto set = std::ranges::min_element(sets_, {}, rank);
    current_ = {};
    if (set != sets_.end() && set->module == module) {
      current_ = std::move(*set);
      sets_.erase(set);
    }
    recorder_.emplace(module, take(current_));
  }

  void end_module(const Input& input, bool finished) {
    if (!recorder_ && waiting_.empty()) return;
    if (!recorder_) begin_module(input, {});
    catch_up(*recorder_);
    UnitRecorder::Output output{result_.next_unit(), toolchain(), finished};
    for (const std::uint32_t round : recorder_->misfits())
      result_.warnings.push_back(current_.files[round] + " is not from the same compile as " + input.name());
    // A compile with fewer rounds leaves the later reports of an earlier one in place.
    if (finished && rounds_ > 0) {
      for (const auto& [round, report] : std::exchange(recorder_->unused_reports(), {}))
        result_.warnings.push_back(
            fmt::format("{} is left out: {} has no round {}", current_.files[round], input.name(), round));
    }
    if (current_.files.empty()) {
      output.caveat = recorder_->saw_flambda()
                          ? "its log has no decisions; import the files of -inlining-report together with it"
                          : "decisions need a compiler with flambda, and the files of its -inlining-report";
    }
    std::move(*recorder_).write(output);
    recorder_.reset();
    rounds_ = 0;
  }

  void catch_up(UnitRecorder& recorder) {
    for (const Dump& dump : std::exchange(waiting_, {})) recorder.add(dump);
  }

  void read_log(Input& input) {
    LogReader reader(input);
    bool finished = true;
    try {
      bool any = false;
      while (std::optional<Dump> dump = reader.next()) {
        any = true;
        if (dump->begins_module) end_module(input, true);
        if (!recorder_ && !dump->module.empty()) begin_module(input, dump->module);
        rounds_ += dump->round ? 1 : 0;
        waiting_.push_back(std::move(*dump));
        if (recorder_) catch_up(*recorder_);
      }
      if (!any) throw input.error("expected a dump of ocamlopt");
    } catch (const Error& error) {
      result_.faults.emplace_back(error.what());
      finished = false;
    }
    result_.faults.insert(result_.faults.end(), reader.gaps().begin(), reader.gaps().end());
    end_module(input, finished);
  }

  Imported& result_;
  std::vector<ReportSet> sets_;
  std::deque<std::variant<fs::path, Input>> logs_;
  // Of the module that is being read:
  std::vector<Dump> waiting_;  // for one that names it
  ReportSet current_;
  std::optional<UnitRecorder> recorder_;
  std::uint32_t rounds_ = 0;
};

}  // namespace

Format format() {
  return {
      "a log or an .inlining.org report of ocamlopt",
      [](std::string_view name, std::string_view start) {
        return is_report(name, start) || LogReader::recognises(start);
      },
      [](Imported& result) -> std::unique_ptr<Importer> { return std::make_unique<OcamlImporter>(result); }};
}

}  // namespace irlog::ocaml
