#include "render/lists.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "irlog/revision.h"
#include "model/text.h"
#include "render/parts.h"

namespace irlog {
namespace {

std::string with_unit(std::uint64_t bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  if (bytes < 1'000'000) return fmt::format("{} KB", (bytes + 500) / 1000);
  return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

std::string nodes_in(const Size& size) { return size.empty() ? "" : with_commas(size.front().second); }

/// A version may name its compiler itself, as `go1.19.8` does.
std::string name_of(const Toolchain& toolchain) {
  const bool bare = toolchain.version.empty() || parse_count(toolchain.version.substr(0, 1));
  return squeezed(
      fmt::format("{} {} {}", bare ? toolchain.compiler : "", toolchain.version, toolchain.target));
}

void write_run(JsonWriter& json, const RunInfo& run) {
  json.field("run", run.name)
      .field("compiler", run.toolchain.compiler)
      .field("version", run.toolchain.version);
  json.field("functions", run.functions).field("commits", run.commits).field("complete", run.complete());
  json.field("target", run.toolchain.target).field("time", run.time).key("units").begin_object();
  json.field("recorded", run.units_recorded)
      .field("reused", run.units_reused)
      .field("unseen", run.units_unseen)
      .end_object();
  write_texts(json, "command", run.command);
  write_texts(json, "gaps", run.gaps);
  json.optional("source_commit", run.source_commit).field("source_dirty", run.source_dirty);
}

std::string source_of(const RunInfo& run) {
  constexpr std::size_t digits = 10;
  return run.source_commit.substr(0, digits) + (run.source_dirty ? "-dirty" : "");
}

}  // namespace

void print_runs(Output& out, std::span<const RunInfo> runs) {
  const bool has_source =
      std::ranges::any_of(runs, [](const RunInfo& run) { return !run.source_commit.empty(); });
  Columns rows("llrr");
  rows.heading(
      {"RUN", "COMPILER", "FUNCTIONS", "COMMITS", "RECORDED", has_source ? "SOURCE" : "", "COMMAND"});
  for (const RunInfo& run : runs) {
    if (out.json()) {
      write_run(out.begin_record(), run);
      out.end_record();
      continue;
    }
    rows.row({{run.name, Style::id},
              name_of(run.toolchain),
              with_commas(run.functions),
              with_commas(run.commits),
              fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(run.time)),
              source_of(run),
              shell_command(run.command)});
    for (const std::string& gap : run.gaps) rows.aside({"  incomplete: " + gap, Style::warning});
  }
  if (!out.json() && !runs.empty()) rows.print(out);
}

std::string describe_recording(std::string_view verb, const RunInfo& run, std::uint64_t bytes) {
  return fmt::format("{} {}: {}, {}, {} ({}{})", verb, run.name, counted(run.functions, "function"),
                     counted(run.commits, "commit"), with_unit(bytes), name_of(run.toolchain),
                     run.units_reused == 0
                         ? ""
                         : fmt::format("; {} of {} reused", run.units_reused,
                                       counted(run.units_reused + run.units_recorded, "module")));
}

void print_passes(Output& out, const Function& function, bool all) {
  Columns rows("llrr");
  rows.heading({"COMMIT", "PASS", "COMMITS", "NODES"});
  const std::vector<PassInfo> occurrences = passes(function.attachments());
  const auto shown = [&](const PassInfo& pass) { return all || pass.commits > 0; };
  Tree tree(function.history());
  for (auto pass = occurrences.begin(); pass != occurrences.end(); ++pass) {
    tree.advance(pass->commit);
    if (out.json()) {
      JsonWriter& json = out.begin_record();
      json.field("func", function.info().name).field("pass", pass->name).field("rev", pass->revision);
      json.field("commit", function.id(pass->commit).hex()).field("commits", pass->commits);
      write_size(json, function.dialect().size(tree));
      out.end_record();
    } else if (shown(*pass)) {
      const auto idle = std::find_if(pass + 1, occurrences.end(), shown) - pass - 1;
      rows.row(
          {styled_id(function, pass->commit),
           {pass->revision, Style::pass},
           with_commas(pass->commits),
           nodes_in(function.dialect().size(tree)),
           {idle == 0 ? "" : fmt::format("then {} {} changed nothing", idle, idle == 1 ? "pass" : "passes"),
            Style::faint}});
    }
  }
  if (out.json()) return;
  print_function_heading(out, function.info());
  rows.print(out);
}

void print_rule_counts(Output& out, std::span<const RuleCount> counts) {
  Columns rows("r");
  rows.heading({"FIRED", "RULE", "TEXT"});
  for (const RuleCount& count : counts) {
    if (out.json()) {
      JsonWriter& json = out.begin_record();
      write_author(json.key("author"), author_of(*count.rule));
      json.field("fired", count.fired);
      out.end_record();
    } else {
      rows.row({with_commas(count.fired), {count.rule->name(), Style::author}, short_text(*count.rule)});
    }
  }
  if (!out.json()) rows.print(out);
}

void print_pre_emptions(Output& out, std::span<const PreEmptionCount> counts) {
  Columns rows("r");
  rows.heading({"VALUES", "RULE", "PRE-EMPTED BY", "FOR EXAMPLE IN"});
  for (const PreEmptionCount& count : counts) {
    if (out.json()) {
      JsonWriter& json = out.begin_record();
      write_author(json.key("author"), author_of(*count.rule));
      write_author(json.key("by"), count.by);
      json.field("pre_empted", count.values)
          .field("func", count.example->name)
          .field("evidence", to_string(Evidence::inferred));
      out.end_record();
    } else {
      rows.row({with_commas(count.values),
                {count.rule->name(), Style::author},
                {count.by.name, Style::author},
                count.example->name});
    }
  }
  if (out.json()) return;
  if (counts.empty())
    return out.line("No pre-emption was found, among the rules whose left-hand side the run has.");
  rows.print(out);
  out.gap();
  out.line({"These are inferred from the history: the rule's condition might have failed anyway.",
            Style::warning});
}

void print_fsck(Output& out, const FsckReport& report) {
  for (const Fault& fault : report.faults) {
    if (out.json()) {
      out.begin_record().optional("run", fault.run).field("fault", fault.message);
      out.end_record();
    } else {
      out.line(Styled(fault.run.empty() ? "" : "run " + fault.run + ": ", Style::heading)
                   .add(fault.message, Style::removed));
    }
  }
  if (out.json()) {
    JsonWriter& json = out.begin_record();
    json.field("ok", report.faults.empty()).field("runs", report.runs).field("packs", report.packs);
    json.field("histories", report.histories).field("commits", report.commits);
    return out.end_record();
  }
  out.line(fmt::format("Checked {} in {}, with {} of {}: {}", counted(report.runs, "run"),
                       counted(report.packs, "pack"), counted(report.commits, "commit"),
                       counted(report.histories, "function"),
                       report.faults.empty() ? "all sound" : counted(report.faults.size(), "fault")));
}

}  // namespace irlog
