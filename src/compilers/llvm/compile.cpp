#include "compilers/llvm/compile.h"

#include <algorithm>
#include <map>

#include "compilers/divert.h"
#include "compilers/llvm/code_names.h"
#include "compilers/llvm/dialect.h"
#include "compilers/llvm/dump.h"
#include "compilers/llvm/events.h"
#include "compilers/llvm/linked_objects.h"
#include "compilers/llvm/plugin.h"
#include "compilers/trial.h"
#include "irlog/writers.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

constexpr const char* without_positions = "the build has no line tables: add -g or -gline-tables-only";
constexpr const char* pre_link_caveat =
    "this history is pre-link: under -flto the linker optimises further, and that is not recorded";

/// So that ids do not depend on where a project lies. What lies elsewhere keeps its whole path.
std::string name_from(const fs::path& root, std::string_view file) {
  if (file.empty() || file == "-" || file == "<stdin>") return "<stdin>";
  const fs::path path = fs::absolute(file).lexically_normal();
  const auto shared = std::distance(root.begin(), std::ranges::mismatch(root, path).in1);
  const auto depth = std::distance(root.begin(), root.end());
  return shared == depth || (shared > 1 && depth - shared <= 2) ? path.lexically_relative(root) : path;
}

class Compile {
 public:
  Compile(const Session& session, const CommandLine& command, const fs::path& root)
      : session_(session), command_(command), root_(root), plugin_(Plugin::obtain(session, command)) {}

  int run() {
    if (plugin_.version.empty()) return Child(undiverted(command_.words)).wait();
    const int status = plugin_.file.empty() ? run_with_dump() : run_with_plugin();
    if (status != 0 && result_.faults.empty()) result_.faults.push_back(first_name() + " did not compile");
    if (command_.pre_link && !result_.units.empty()) say_once(pre_link_caveat);
    report_units(session_, result_);
    if (result_.faults.empty() && !Trial::current()) keep();
    return status;
  }

 private:
  struct Made {
    std::string source;
    std::vector<fs::path> units;
  };

  [[nodiscard]] std::string first_name() const { return name_from(root_, command_.sources.front()); }

  void say_once(const std::string& message) {
    if (fs::create_directory(session_.folder() / Id::of(message).hex())) result_.warnings.push_back(message);
  }

  [[nodiscard]] std::vector<Fact> facts() const {
    if (command_.pre_link) return {{"caveat", pre_link_caveat}};
    return {};
  }

  /// The driver would put the plugin's option into the object, so its one job is run without it.
  std::vector<std::string> words_with(const std::vector<std::string>& options) {
    if (!command_.records_itself) return command_.with(options);
    const std::string listing = capture(undiverted(command_.with({"-###"}))).errors;
    std::vector<std::string_view> jobs = lines_of(listing);
    std::erase_if(jobs, [](std::string_view line) { return !line.starts_with(" \""); });
    if (jobs.size() == 1) {
      std::string job(jobs.front());
      for (std::size_t at = 0; (at = job.find(" -###", at)) != std::string::npos;) job.erase(at, 5);
      return CommandLine(Tool::clang, words_in(job)).with(options);
    }
    say_once(
        "clang puts its command line into what it builds, and with it irlog's option. It does not with -c");
    return command_.with(options);
  }

  int run_with_dump() {
    DumpOptions options{
        .module = command_.sources.size() == 1 && command_.tool == Tool::clang ? first_name() : "",
        .toolchain = {std::string(dialect_name), plugin_.version, {}},
        .facts = facts()};
    options.facts.push_back(
        {"inlining", "decisions are recorded only by the plugin, which needs LLVM's headers"});
    options.without_positions = without_positions;
    options.reads_sources = true;
    options.wants = [&](std::string_view name) { return session_.selection().wants_function(name); };
    std::vector<std::string> flags{"-print-changed"};
    if (command_.tool == Tool::clang) flags.insert(flags.begin(), "-mllvm");
    const int status = read_dump_of(undiverted(words_with(flags)), options, result_);
    made_[command_.output_of(command_.sources.front())] = {command_.sources.front(), result_.units};
    return status;
  }

  int run_with_plugin() {
    const ScratchFolder folder(session_.folder());
    Invocation compiler = undiverted(words_with({plugin_.option(command_.tool)}));
    std::string watched;
    for (const std::string& pass : session_.selection().watched) watched += pass + ' ';
    compiler.environment[probe::folder_variable] = folder.path();
    compiler.environment[probe::remarks_variable] = watched;
    const int status = Child(compiler).wait();
    if (status == 0 && fs::is_empty(folder.path()))
      result_.faults.push_back(first_name() +
                               " did not go through LLVM's new pass manager, which irlog needs");
    for (const fs::directory_entry& file : fs::directory_iterator(folder.path())) {
      // The build goes on whatever happens to its recording.
      try {
        read(file.path());
      } catch (const std::exception& error) {
        result_.faults.push_back(first_name() + " could not be recorded: " + error.what());
      }
    }
    return status;
  }

  std::string_view symbol_at(std::string_view program, std::uint64_t address) {
    auto names = names_.find(program);
    if (names == names_.end()) {
      const fs::path file = fs::canonical(program.empty() ? command_.words.front() : program);
      names = names_.try_emplace(std::string(program), file, plugin_.libraries).first;
    }
    return names->second.at(address);
  }

  void read(const fs::path& file) {
    const Surroundings surroundings{
        [&](std::string_view program, std::uint64_t address) { return symbol_at(program, address); },
        [&](std::string_view path) { return name_from(root_, path); },
        [&](std::string_view name) { return session_.selection().wants_function(name); }};
    const MappedFile reports(file);
    FollowedModule module = read_reports(reports.bytes(), surroundings, session_.selection().watched);
    if (module.name.empty()) return;
    if (!module.stop.empty()) result_.faults.push_back(module.stop);
    const Rulebook rulebook(std::move(module.rules), {});
    UnitWriter unit(
        result_.folder, module.name,
        {std::string(dialect_name), plugin_.version, module.target + (command_.pre_link ? ", pre-link" : "")},
        rulebook, dialect());
    for (const RuleId pass : module.watched) unit.watch(pass);
    for (std::size_t i = 0; i < module.recordings.size(); ++i)
      unit.add(module.recordings[i], module.finished[i]);
    for (const auto& [name, path] : module.files) unit.add_source(name, try_read_file(path));
    for (const Fact& fact : facts()) unit.add_fact(fact);
    for (const std::string_view pass : module.heard)
      unit.add_fact({std::string(pass), "its remarks were recorded"});
    if (module.files.empty()) unit.add_fact({"positions", without_positions});
    unit.add_fact(
        {"regalloc", "record stops at instruction selection: import a -print-after-all dump for that"});
    unit.finish(result_.next_unit());
    const std::string& source = command_.sources.size() == 1 ? command_.sources.front() : module.source;
    Made& made = made_.try_emplace(command_.output_of(source), Made{source, {}}).first->second;
    made.units.push_back(result_.units.back());
  }

  void keep() const {
    for (const auto& [output, made] : made_) {
      if (!fs::is_regular_file(output) || !fs::is_regular_file(made.source)) continue;
      const Product product{name_from(root_, made.source), {fs::absolute(output), fs::absolute(made.source)}};
      product.keep(session_, made.units);
      product.expect_again(session_);
      if (!command_.suffix.empty()) remember_object(session_, product, made.units);
    }
  }

  const Session& session_;
  const CommandLine& command_;
  const fs::path& root_;
  Plugin plugin_;
  Imported result_ = new_units();
  std::map<std::string, CodeNames, std::less<>> names_;
  std::map<std::string, Made> made_;  // by output
};

}  // namespace

int record_compile(const Session& session, const CommandLine& command, const fs::path& root) {
  return work_on(session, name_from(root, command.sources.front()),
                 [&] { return Compile(session, command, root).run(); });
}

}  // namespace irlog::llvm
