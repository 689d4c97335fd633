#include "compilers/llvm/bisect.h"

#include <fmt/format.h>

#include <algorithm>

#include "compilers/divert.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

/// The switch that skips nothing, and has each compile list its pass runs. Any other is `NUMBER<TAB>COMPILE`.
constexpr std::string_view list_runs = "list";
constexpr std::string_view listing = "BISECT: ";

struct PassRun {
  std::string compile;
  std::uint32_t number = 0;
  std::string pass;
  std::string subject;  ///< a function, or what else LLVM says that it ran on
};

/// `foo` for `(foo)`, `function (foo)` and `loop %3 in function foo`.
std::string_view function_in(std::string_view subject) {
  constexpr std::string_view word = "function ";
  if (const std::size_t at = subject.rfind(word); at != std::string_view::npos)
    subject.remove_prefix(at + word.size());
  return subject.starts_with('(') && subject.ends_with(')') ? subject.substr(1, subject.size() - 2) : subject;
}

/// From the compile's name, a newline, and its lines `BISECT: running pass (12) SROAPass on foo`.
void add_runs(std::string_view text, std::vector<PassRun>& runs) {
  const std::vector<std::string_view> lines = lines_of(text);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::size_t open = line.find('(');
    const std::size_t close = line.find(") ");
    const std::size_t on = line.find(" on ", close);
    const auto number =
        on == std::string_view::npos ? std::nullopt : parse_count(line.substr(open + 1, close - open - 1));
    if (!number) continue;
    runs.push_back({std::string(lines.front()), *number, std::string(line.substr(close + 2, on - close - 2)),
                    std::string(function_in(line.substr(on + 4)))});
  }
}

/// For each time that a pass ran on a function, its first commit, or `no_commit` if it made none.
std::vector<CommitIndex> first_commits(const Attachments& attachments, std::string_view pass) {
  std::vector<CommitIndex> commits;
  for (std::size_t i = 1; i < attachments.passes.size(); ++i) {
    const PassMark& mark = attachments.passes[i];
    if (attachments.text(mark.name) == pass)
      commits.push_back(mark.end > attachments.passes[i - 1].end ? attachments.passes[i - 1].end : no_commit);
  }
  return commits;
}

/// The recording's commit for a pass run, if one function of that name has just as many of them as LLVM
/// listed.
void find_commit(const Run& run, std::span<const PassRun> runs, const PassRun& found, Cure& cure) {
  std::vector<const FunctionInfo*> functions;
  try {
    functions = run.select(found.subject);
    functions = run.named(functions.front()->key.name);
  } catch (const Error&) {
    return;  // it ran on a module, or on a function that is not recorded
  }
  const auto same = [&](const PassRun& other) {
    return other.compile == found.compile && other.pass == found.pass && other.subject == found.subject;
  };
  std::erase_if(functions, [&](const FunctionInfo* info) {
    return std::ssize(first_commits(run.attachments(*info), found.pass)) != std::ranges::count_if(runs, same);
  });
  if (functions.size() > 1)
    std::erase_if(functions,
                  [&](const FunctionInfo* info) { return !contains(found.compile, '/' + info->key.module); });
  if (functions.size() != 1) return;
  cure.function = functions.front();
  cure.commit =
      first_commits(run.attachments(*cure.function), found.pass)[std::count_if(runs.data(), &found, same)];
}

}  // namespace

std::vector<Cure> bisect(const Experiment& experiment) {
  if (experiment.attempt({std::string(list_runs)}, "to list the pass runs", 16) != TestResult::bad) return {};
  std::vector<std::string> compiles = experiment.trial.lines("pass-runs");
  if (compiles.empty()) throw Error("irlog can switch off LLVM's passes only in clang and opt");
  std::ranges::sort(compiles);
  std::vector<PassRun> runs;
  for (const std::string& compile : compiles) add_runs(compile, runs);
  std::vector<Candidate> candidates;
  for (std::size_t i = runs.size(); i-- > 0;)
    candidates.push_back({fmt::format("{}\t{}", runs[i].number, runs[i].compile), i});

  const std::vector<Candidate> found = least_cure(experiment.attempt, std::move(candidates), "pass run", 2);
  std::vector<Cure> cures;
  for (const Candidate& each : found) {
    const PassRun& run = runs[each.index];
    Cure& cure =
        cures.emplace_back(Cure{.author = {AuthorKind::pass, run.pass},
                                .scope = fmt::format("as pass run {} and all after it (-opt-bisect-limit={})",
                                                     run.number, run.number - 1),
                                .function_name = run.subject});
    std::ranges::transform(found, std::back_inserter(cure.switches), &Candidate::spelling);
    find_commit(experiment.run, runs, run, cure);
  }
  return cures;
}

int compile_limited(const Trial& trial, const CommandLine& command) {
  // LLVM counts anew for each source, so those of one command share a limit.
  const std::string name =
      fs::absolute(command.sources.front()).lexically_normal().native() + ' ' + command.output;
  const Switches switches = trial.switches();
  std::uint32_t limit = INT32_MAX - 1;
  for (const std::string_view each : switches) {
    const std::size_t tab = each.find('\t');
    if (each.substr(tab + 1) == name)
      limit = std::min(limit, parse_count(each.substr(0, tab)).value_or(1) - 1);
  }
  std::vector<std::string> flags{"-opt-bisect-limit=" + std::to_string(limit)};
  if (command.tool == Tool::clang) flags.insert(flags.begin(), "-mllvm");
  const Captured result = capture(undiverted(command.with(flags)));
  std::string listed = name + '\n';
  for (const std::string_view line : lines_of(result.errors)) {
    line.starts_with(listing) ? void(listed.append(line) += '\n') : fmt::print(stderr, "{}\n", line);
  }
  if (switches.front() == list_runs) trial.add_line("pass-runs", listed);
  fmt::print("{}", result.output);
  return result.status;
}

}  // namespace irlog::llvm
