#include "compilers/go/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compilers/cache.h"
#include "compilers/go/costs.h"
#include "model/text.h"

namespace irlog::go {
namespace {

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// Go's `...` as `*`. Its `net/...` matches `net` too.
void add_pattern(std::string pattern, std::vector<std::string>& patterns) {
  if (pattern.ends_with("/...")) patterns.push_back(pattern.substr(0, pattern.size() - 4));
  for (std::size_t at = 0; (at = pattern.find("...", at)) != std::string::npos;) pattern.replace(at, 3, "*");
  patterns.push_back(std::move(pattern));
}

bool names_a_version(const CommandLine& command) {
  return !command.packages.empty() && contains(command.packages.front(), "@") &&
         !command.packages.front().starts_with('.') && !command.packages.front().starts_with('/');
}

}  // namespace

Build::Build(const Session& session, Invocation go, CommandLine command, Installation installation,
             fs::path tool_hook)
    : session_(session),
      go_(std::move(go)),
      command_(std::move(command)),
      installation_(std::move(installation)),
      tool_hook_(std::move(tool_hook)),
      home_(cache_folder() / "go" / installation_.fingerprint().hex()),
      trial_(Trial::current()),
      work_(trial_ ? trial_->folder() / home_.filename() : home_),
      cache_(work_ / "build"),
      scratch_(session.folder()) {
  fs::create_directories(home_);
  fs::create_directories(work_);
  plan_.toolchain = installation_.toolchain();
  plan_.probe = Probe::obtain(session, installation_, home_);
  plan_.user_toolexec = split_quoted(command_.toolexec.value_or(""));
  plan_.goroot = installation_.root;
  plan_.module_cache = installation_.module_cache;
  plan_.overlay = command_.overlay;
  choose_rules();
  choose_packages();
  const std::string selection = fmt::format(
      "{}\n{}\n{}\n{}\n{}", stamp_of(own_program()), plan_.probe.folder.native(),
      fmt::join(session.selection().functions, "\n"), plan_.watched, command_.toolexec.value_or(""));
  plan_.units = work_ / ("units-" + Id::of(selection).hex());
  fs::create_directories(plan_.units);
  seed_cache();
}

Invocation Build::go_with(const std::vector<std::string>& words) const {
  Invocation go = go_;
  append(go.words, words);
  go.environment["GOCACHE"] = cache_.folder();
  go.environment["GOCACHEPROG"] = std::nullopt;
  return go;
}

void Build::choose_rules() {
  if (session_.selection().watched.empty()) return;
  const Rulebook rulebook = plan_.probe.rulebook();
  std::set<std::string> rules;
  for (const std::string& name : session_.selection().watched)
    rules.insert(name == prove ? name : std::to_string(number(rulebook.resolve(name))));
  plan_.watched = fmt::to_string(fmt::join(rules, " "));
}

void Build::choose_packages() {
  for (const std::string& pattern : session_.selection().modules) add_pattern(pattern, plan_.packages);
  if (names_a_version(command_)) {
    for (const std::string& package : command_.packages)
      add_pattern(package.substr(0, package.find('@')), plan_.packages);
    return;
  }
  Invocation list =
      go_with({"list", "-e", "-find", "-f",
               "{{.ImportPath}}{{with .Module}}{{if .Main}}\t{{.Path}}\t{{.Dir}}{{end}}{{end}}"});
  append(list.words, command_.load_flags);
  append(list.words, {"-buildvcs=false", "--"});
  append(list.words, command_.packages);
  // If this fails, so will the command itself, with the message that the user should see.
  const std::string listed = capture(list).output;
  for (const std::string_view line : lines_of(listed)) {
    const std::vector<std::string_view> fields = split(line, '\t');
    plan_.packages.emplace_back(fields.front());
    if (fields.size() == 3 && std::ranges::find(plan_.modules, fields[2]) == plan_.modules.end()) {
      plan_.modules.insert(plan_.modules.end(), fields.begin() + 1, fields.end());
    }
  }
}

/// The first time for each kind of build, takes the dependencies that the user has compiled already.
void Build::seed_cache() {
  if (names_a_version(command_) || !installation_.user_cache.is_absolute()) return;
  std::vector<std::string> flags = command_.load_flags;
  // These differ from build to build, and unless they have a pattern they touch no dependency.
  std::erase_if(flags, [](const std::string& flag) {
    return flag.starts_with("-ldflags") || flag.starts_with("-gcflags=-");
  });
  const std::string kind =
      fmt::format("{} {} {} {} {} {}", fs::current_path().native(), command_.verb, plan_.toolchain.target,
                  installation_.goflags, fmt::join(flags, " "), fmt::join(command_.packages, " "));
  const fs::path mark = work_ / ("seeded-" + Id::of(kind).hex());
  if (fs::exists(mark)) return;
  // To say what is stale, `go list` works out every action's id, and compiles nothing.
  const fs::path graph = scratch_.path() / "listed.json";
  Invocation list =
      go_with({"list", "-e", "-deps", "-f", "{{.Stale}}", "-debug-actiongraph=" + graph.string()});
  list.environment["GOCACHE"] = installation_.user_cache;
  if (command_.verb == "test") list.words.emplace_back("-test");
  if (command_.toolexec) list.words.push_back("-toolexec=" + *command_.toolexec);
  append(list.words, flags);
  append(list.words, {"-buildvcs=false", "--"});
  append(list.words, command_.packages);
  std::ignore = capture(list);
  const BuildCache users(installation_.user_cache);
  for (const Action& action : read_actions(graph).value_or(std::vector<Action>{})) {
    if (!plan_.wants(action.package)) cache_.adopt(action, users);
  }
  write_file(mark, "");
}

Invocation Build::recorded(const std::string& verb, const fs::path& graph) {
  const fs::path plan = scratch_.path() / "plan";
  plan_.save(plan);
  fs::remove(graph);
  return go_with(
      {verb, "-toolexec=" + quote(tool_hook_) + ' ' + quote(plan), "-debug-actiongraph=" + graph.string()});
}

int Build::run() {
  const fs::path graph =
      command_.action_graph.empty() ? scratch_.path() / "graph.json" : fs::path(command_.action_graph);
  if (trial_) return run_trial(graph);
  Invocation go = recorded(command_.verb, graph);
  append(go.words, command_.rest);
  const int status = Child(go).wait();
  account_for(graph);
  return status;
}

int Build::run_trial(const fs::path& graph) {
  Invocation go = recorded(command_.verb, graph);
  Invocation dry_run = go;
  dry_run.words.emplace_back("-n");
  append(dry_run.words, command_.rest);
  std::ignore = capture(dry_run);
  for (const fs::path& output : read_outputs(graph)) {
    if (!output.native().starts_with((installation_.root / "pkg").native())) trial_->protect(output);
  }
  const auto wanted = [&] {
    std::vector<Action> actions = read_actions(graph).value_or(std::vector<Action>{});
    std::erase_if(actions, [&](const Action& action) { return !plan_.wants(action.package); });
    return actions;
  };
  link_archives(read_actions(graph).value_or(std::vector<Action>{}), wanted());
  go.words.push_back("-pkgdir=" + (scratch_.path() / "archives").string());
  append(go.words, command_.rest);
  const int status = Child(go).wait();
  for (const Action& action : wanted()) cache_.forget(action);
  return status;
}

void Build::rehearse(const std::vector<std::string>& flags) {
  const bool runs = command_.verb == "run" || command_.verb == "test";
  Invocation go = recorded(runs || names_a_version(command_) ? command_.verb : "build",
                           scratch_.path() / "rehearsed.json");
  if (runs) go.words.emplace_back("-exec=true");
  if (command_.verb == "test") append(go.words, {"-vet=off", "-count=1"});
  if (!runs && !names_a_version(command_)) append(go.words, {"-o", "/dev/null"});
  // Go does not compile a program that is installed and up to date.
  go.environment["GOBIN"] = scratch_.path() / "bin";
  for (const auto& more : {command_.load_flags, command_.variant_flags, flags, command_.packages})
    append(go.words, more);
  std::ignore = capture(go);
}

void Build::rehearse_all() {
  rehearse({});
  account_for(scratch_.path() / "rehearsed.json");
}

/// Up to 1.19, Go trusts the archives in GOROOT before any cache. This makes a folder without some.
void Build::link_archives(const std::vector<Action>& actions, const std::vector<Action>& hidden) {
  const fs::path archives = installation_.root / "pkg" / (installation_.goos + '_' + installation_.goarch);
  for (const Action& action : actions) {
    const std::string name = action.package + ".a";
    if (!fs::exists(archives / name) ||
        std::ranges::find(hidden, action.package, &Action::package) != hidden.end())
      continue;
    const fs::path link = scratch_.path() / "archives" / name;
    fs::create_directories(link.parent_path());
    if (!fs::is_symlink(link)) fs::create_symlink(archives / name, link);
  }
}

bool Build::recorded_here(const Action& action) const {
  return refresh(plan_.unit_file(action.id)) || fs::exists(plan_.partial_file(action.id, session_));
}

void Build::catch_up(const std::vector<Action>& actions, std::vector<Action>& wanted) {
  const std::string without_archives = "-pkgdir=" + (scratch_.path() / "archives").string();
  const auto skipped = [&](const Action& action) { return action.done && !recorded_here(action); };
  std::vector<Action> hidden;
  std::ranges::copy_if(wanted, std::back_inserter(hidden), skipped);
  if (hidden.empty()) return;
  link_archives(actions, hidden);
  const std::vector<Action> planned = wanted;
  // The last try ignores every cache and output, for whatever else Go may have found up to date.
  for (const std::string& flag : {without_archives, without_archives, std::string("-a")}) {
    if (std::ranges::none_of(wanted, skipped) || caught_signal() != 0) break;
    for (const Action& action : wanted) {
      if (skipped(action)) cache_.forget(action);
    }
    rehearse({flag});
    // A package that uses cgo need not come out as its archive in GOROOT has it, and then all that
    // import it have other ids in the rehearsal. Their code is the same.
    std::vector<Action> rehearsed =
        read_actions(scratch_.path() / "rehearsed.json").value_or(std::vector<Action>{});
    for (Action& action : wanted) {
      const auto twin = std::ranges::find(rehearsed, action.package, &Action::package);
      if (twin == rehearsed.end()) continue;
      if (skipped(action) && twin->done) action = *twin;
      twin->package.clear();
    }
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    std::error_code already_there;
    fs::create_hard_link(plan_.unit_file(wanted[i].id), plan_.unit_file(planned[i].id), already_there);
  }
}

void Build::account_for(const fs::path& graph) {
  const auto actions = read_actions(graph);
  if (!actions) return;
  compiled_all_ = std::ranges::all_of(*actions, &Action::done);
  std::vector<Action> wanted = *actions;
  std::erase_if(wanted, [&](const Action& action) { return !plan_.wants(action.package); });
  catch_up(*actions, wanted);
  for (const Action& action : wanted) {
    if (fs::exists(plan_.partial_file(action.id, session_))) continue;
    if (action.done && fs::exists(plan_.unit_file(action.id))) {
      session_.report(Report::Kind::reused, plan_.unit_file(action.id).native());
    } else {
      session_.report(Report::Kind::unseen, action.package);
    }
  }
}

}  // namespace irlog::go
