#include "compilers/go/compile.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "compilers/go/costs.h"
#include "compilers/go/dialect.h"
#include "compilers/go/events.h"
#include "compilers/go/sources.h"
#include "compilers/go/switches.h"
#include "compilers/probe_channel.h"
#include "irlog/writers.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::go {
namespace {

std::string action_of(const std::vector<std::string>& words) {
  const auto flag = std::ranges::find(words, "-buildid");
  return words.end() - flag > 1 ? flag[1].substr(0, flag[1].find('/')) : "";
}

/// For each of the user's `-f`, some text that every function that it names contains.
std::string name_parts(const Selection& selection) {
  std::string parts;
  for (const std::string& typed : selection.functions) {
    const std::string stem = name_stem(typed);
    const std::vector<std::string_view> pieces = split(stem, '*');
    parts.append(&typed == selection.functions.data() ? "" : "\n")
        .append(std::ranges::max(pieces, {}, &std::string_view::size));
  }
  return parts;
}

std::string describe_cycle(const History& history, const std::vector<RuleId>& turn,
                           const Rulebook& rulebook) {
  std::string text = fmt::format("rewrite cycle in {}, pass '{}': these rules undo each other",
                                 history.key.name, history.text(history.commits.back().pass));
  for (const RuleId rule : std::set(turn.begin(), turn.end())) {
    text += fmt::format("\n  {}  {}", rulebook[rule].name(), rulebook[rule].identity);
  }
  return text;
}

/// Records one compile.
class Compile {
 public:
  Compile(const Session& session, const Plan& plan, const std::string& module,
          const std::vector<std::string>& words)
      : session_(session),
        plan_(plan),
        rulebook_(plan.probe.rulebook()),
        sources_(plan, words),
        unit_(plan.units, module, plan.toolchain, rulebook_, dialect()) {
    for (const std::string_view rule : split(plan.watched, ' ')) {
      if (const auto id = parse_count(rule)) unit_.watch(static_cast<RuleId>(*id));
      if (rule == prove) unit_.add_fact({std::string(prove), "its facts were recorded"});
    }
    sink_.module = module;
    sink_.rulebook = &rulebook_;
    sink_.wanted = [&](std::string_view name) { return session.selection().wants_function(name); };
    sink_.file_name = [this](Symbol reported) { return file_name(reported); };
    sink_.recorded = [this](const Recording& recording, bool finished) {
      unit_.add(recording, finished);
      if (!finished) unfinished_.push_back(describe_stop(recording));
    };
    sink_.cycled = [this](const History& history, const std::vector<RuleId>& turn) {
      session_.report(Report::Kind::message, describe_cycle(history, turn, rulebook_));
    };
  }

  int run(Invocation compiler, const std::string& action) {
    compiler.environment["IRLOG_PROBE_FUNCTIONS"] = name_parts(session_.selection());
    compiler.environment["IRLOG_PROBE_RULES"] = plan_.watched;
    const ScratchFolder folder(session_.folder());
    ProbeChannel channel(folder.path());
    const int status = channel.run(compiler, [&](std::uint32_t stream, std::string_view records) {
      readers_.try_emplace(stream, sink_).first->second.read(records);
    });
    // The build goes on whatever happens to its recording.
    try {
      if (!channel.fault().empty()) throw Error(channel.fault());
      if (!channel.connected() && status == 0)
        throw Error("the -toolexec program did not run the compiler that it was given");
      finish(status, action);
    } catch (const std::exception& error) {
      session_.report(Report::Kind::gap,
                      fmt::format("{} could not be recorded: {}", sink_.module, error.what()));
    }
    return status;
  }

 private:
  static std::string describe_stop(const Recording& recording) {
    return fmt::format("{} stops in pass '{}'", recording.history.key.name,
                       recording.attachments.text(recording.attachments.passes.back().name));
  }

  Symbol file_name(Symbol reported) {
    const auto [entry, is_new] = file_names_.try_emplace(reported);
    if (is_new) {
      const Sources::File file = sources_.find(sink_.symbols->text(reported));
      entry->second = sink_.symbols->intern(file.name);
      if (added_files_.insert(entry->second).second) unit_.add_source(file.name, file.text);
    }
    return entry->second;
  }

  void finish(int status, const std::string& action) {
    for (auto& [stream, reader] : readers_) reader.close();
    const bool whole = status == 0 && unfinished_.empty();
    const fs::path file = whole ? plan_.unit_file(action) : plan_.partial_file(action, session_);
    unit_.finish(file);
    session_.report(Report::Kind::recorded, file.native());
    if (status != 0) session_.report(Report::Kind::gap, sink_.module + " did not compile");
    for (const std::string& stop : unfinished_) session_.report(Report::Kind::gap, stop);
  }

  const Session& session_;
  const Plan& plan_;
  Rulebook rulebook_;
  Sources sources_;
  UnitWriter unit_;
  EventSink sink_;
  std::map<std::uint32_t, EventReader> readers_;
  std::map<Symbol, Symbol> file_names_;
  std::set<Symbol> added_files_;
  std::vector<std::string> unfinished_;
};

}  // namespace

int run_tool(const Session& session, const Plan& plan, std::vector<std::string> words) {
  const std::string module = environment("TOOLEXEC_IMPORTPATH");
  const std::string action = action_of(words);
  const bool recorded = base_name(words.front()) == "compile" && !action.empty() && plan.wants(module);
  if (recorded) words.front() = plan.probe.program();
  Invocation tool{plan.user_toolexec};
  tool.words.insert(tool.words.end(), words.begin(), words.end());
  const std::optional<Trial> trial = Trial::current();
  if (trial && base_name(words.front()) == "link" && words.back() == "-V=full") {
    // Go then trusts no program from before the search, and afterwards none from within it.
    fmt::print("{} X:bisect\n", trimmed(capture(tool).output));
    return 0;
  }
  if (!recorded) become(tool);
  if (trial && !trial->switches().empty()) return compile_switched(*trial, tool);

  outlast_signals();
  const Lock working(session.lock_file(), Lock::Mode::shared);
  session.report(Report::Kind::began, module);
  const int status = Compile(session, plan, module, words).run(tool, action);
  session.report(Report::Kind::ended, module);
  return status;
}

}  // namespace irlog::go
