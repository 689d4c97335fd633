#include "history/scope.h"

#include <fmt/format.h>

#include <algorithm>

#include "history/assembly.h"
#include "history/enclosing.h"
#include "irlog/error.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog {
namespace {

constexpr std::size_t most_candidates = 6;

/// `v8@ID` for each of some values of one name.
std::vector<std::string> spellings(const Function& function, std::span<const ValueId> values) {
  std::vector<std::string> result;
  for (const ValueId value : values.first(std::min(values.size(), most_candidates))) {
    result.push_back(function.history().name(value) + '@' +
                     function.id(function.changes(value).front().commit).abbreviated());
  }
  return result;
}

Error unknown(const Function& function, const Revision& revision) {
  const std::string message = "no revision '" + revision.text() + "' in " + function.info().name;
  if (const auto base = Revision{{}, revision.base}.find(function)) {
    return Error(message, fmt::format("'{}' has only {} before it", revision.base, counted(*base, "commit")));
  }

  std::vector<std::string> names{"HEAD"};
  for (PassInfo& pass : passes(function.attachments())) names.push_back(std::move(pass.revision));
  return Error(message, did_you_mean(revision.base, names, "'irlog passes --all' lists the revisions"));
}

void note_caveat(std::set<std::string>& notes, const FunctionInfo& function) {
  if (const std::string_view caveat = function.unit->fact("caveat"); !caveat.empty()) notes.emplace(caveat);
}

bool has_code_from(const Function& function, std::string_view file) {
  const Attachments& attachments = function.attachments();
  return std::ranges::any_of(attachments.scopes, [&](const Scope& scope) {
    return base_name(attachments.text(scope.file)) == base_name(file);
  });
}

}  // namespace

const Run& QueryScope::run(const std::string& name) {
  const std::string& wanted = name.empty() ? run_ : name;
  auto found = runs_.find(wanted);
  if (found == runs_.end()) found = runs_.emplace(wanted, store_.run(wanted)).first;
  const RunInfo& info = found->second.info();
  if (!info.complete() && runs_.size() == 1)
    notes_.insert(info.name + " is incomplete: " + info.gaps.front());
  return found->second;
}

Target QueryScope::target(const std::string& run) {
  const Run& chosen = this->run(run);
  Target result{&chosen,
                function_.empty() ? chosen.functions() : select_functions(chosen, function_, dialect_of_)};
  for (const FunctionInfo* info : result.functions) note_caveat(notes_, *info);
  if (function_.empty()) return result;
  const std::vector<const FunctionInfo*> namesakes = chosen.named(function_);
  if (namesakes.size() > 1) {
    notes_.insert(fmt::format("{} functions are called {}, and this is the first; the next is {}",
                              namesakes.size(), function_, shell_word(namesakes[1]->name)));
  }
  return result;
}

std::optional<Target> QueryScope::owner_in(const Run& run, const Revision& revision) {
  const IdPrefix prefix = IdPrefix::parse(revision.base);
  std::vector<std::string> matches;
  const FunctionInfo* owner = nullptr;
  for (const FunctionInfo* info :
       function_.empty() ? run.candidates(prefix) : select_functions(run, function_, dialect_of_)) {
    const Function& function = load(run, *info);
    for (CommitIndex commit = 0; commit < info->commits && matches.size() < most_candidates; ++commit) {
      // Two units of a run can hold the very same history.
      if (!prefix.matches(function.id(commit)) ||
          (owner != nullptr && owner != info && owner->head == info->head))
        continue;
      owner = info;
      matches.push_back(fmt::format("{}  {}  {}", function.id(commit).hex().substr(0, 14), info->name,
                                    function.author(commit).name));
    }
    if (matches.size() == most_candidates) break;
  }
  if (matches.size() > 1) {
    throw Error("several commits begin with " + revision.base,
                fmt::format("among them are\n  {}", fmt::join(matches, "\n  ")));
  }
  if (owner == nullptr) return std::nullopt;
  return Target{&run, {owner}};
}

std::optional<Target> QueryScope::owner_of(const Revision& revision) {
  if (!IdPrefix::spelled_by(revision.base)) return std::nullopt;
  if (auto owner = owner_in(run(revision.run), revision)) return owner;
  if (!revision.run.empty() || !run_.empty() || !function_.empty()) return std::nullopt;
  const std::vector<std::string> names = store_.run_names();
  for (auto name = std::next(names.rbegin()); name != names.rend(); ++name) {
    if (auto owner = owner_in(run(*name), revision)) return owner;
  }
  return std::nullopt;
}

Target QueryScope::target(const Revision& revision) {
  if (!IdPrefix::spelled_by(revision.base)) return target(revision.run);
  // Only a word without digits could be a pass as well, and then the pass wins.
  if (revision.base.find_first_of("0123456789") == std::string::npos) {
    Target all = target(revision.run);
    for (const PassInfo& pass : all.functions.empty()
                                    ? std::vector<PassInfo>{}
                                    : passes(load(*all.run, *all.functions.front()).attachments())) {
      if (same_name(pass.name, revision.base)) return all;
    }
  }
  if (auto owner = owner_of(revision)) return *owner;
  throw Error("no commit begins with " + revision.base + (function_.empty() ? "" : " in " + function_),
              "'irlog log --oneline' lists commits, and 'irlog passes' the names of revisions");
}

Target QueryScope::target(SourceRange& range, const std::string& run) {
  const Run& chosen = this->run(run);
  if (const auto note = widen_to_function(chosen, range)) notes_.insert(*note);
  Target result{&chosen};
  std::tie(range.file, result.functions) = chosen.select_lines(range.file, range.first_line, range.last_line);
  if (function_.empty()) return result;
  const std::vector<const FunctionInfo*> named = select_functions(chosen, function_, dialect_of_);
  std::erase_if(result.functions,
                [&](const FunctionInfo* info) { return std::ranges::find(named, info) == named.end(); });
  return result;
}

Error QueryScope::no_code_at(const SourceRange& range, const Run& run, const std::string& typed) {
  constexpr std::uint32_t reach = 30;
  SourceRange around{range.file, range.first_line - std::min(range.first_line, reach),
                     range.last_line + reach};
  std::set<std::pair<std::uint32_t, std::string>> places;
  bool only_inlined = true;
  for (const FunctionInfo* info : target(around, run.info().name).functions) {
    const Attachments attachments = run.attachments(*info);
    for (const Site& site : attachments.sites) {
      if (attachments.text(attachments.scopes[site.scope].file) != range.file) continue;
      only_inlined = only_inlined && site.caller != SiteId::none;
      const std::uint32_t distance =
          std::max(site.line, range.first_line) - std::min(site.line, range.first_line);
      const bool by_column = distance == 0 && range.column != 0;
      places.emplace(distance, fmt::format("{}:{}{}", range.file, site.line,
                                           by_column ? fmt::format(":{}", site.column) : ""));
    }
  }
  std::string hint;
  for (auto place = places.begin(); place != places.end() && std::distance(places.begin(), place) < 4;
       ++place) {
    hint += (hint.empty() ? "the nearest code is at " : ", ") + place->second;
  }
  if (only_inlined && function_.empty() && !places.empty()) {
    hint += ", all of it inlined; 'record --module GLOB' or --all records dependencies too";
  }
  return Error("no code " + (function_.empty() ? "" : "of " + function_ + ' ') + "is from " + typed, hint);
}

const Function& QueryScope::load(const Run& run, const FunctionInfo& info) {
  if (!loaded_[0] || &loaded_[0]->info() != &info) {
    std::swap(loaded_[0], loaded_[1]);
    if (!loaded_[0] || &loaded_[0]->info() != &info) {
      loaded_[0].reset();
      note_caveat(notes_, info);
      loaded_[0] = std::make_unique<Function>(run, info, dialect_of_(info.unit->toolchain.compiler));
    }
  }
  return *loaded_[0];
}

CommitIndex QueryScope::require(const Function& function, const Revision& revision) {
  if (const auto commit = revision.find(function)) return *commit;
  throw unknown(function, revision);
}

void QueryScope::for_each(const Target& target, std::span<const Revision> revisions,
                          const std::function<void(const Function&, std::span<const CommitIndex>)>& visit) {
  bool any = target.functions.empty();
  for (const FunctionInfo* info : target.functions) {
    const Function& function = load(*target.run, *info);
    std::vector<CommitIndex> commits;
    for (const Revision& revision : revisions) {
      if (const auto commit = revision.find(function)) commits.push_back(*commit);
    }
    if (commits.size() < revisions.size()) continue;
    any = true;
    visit(function, commits);
    if (std::exchange(stopped_, false)) return;
  }
  if (any) return;
  const Function& first = load(*target.run, *target.functions.front());
  for (const Revision& revision : revisions) {
    if (revision.find(first)) continue;
    const Error error = unknown(first, revision);
    const std::string& word = revision.base;
    if (std::ranges::count(store_.run_names(), word) > 0) {
      throw Error(error.what(), "that is a run, whose last revision is " + shell_word(word + ":HEAD"));
    }
    const auto named = [&](const FunctionInfo* info) {
      return match_name(word, info->key.name) < NameMatch::pattern;
    };
    if (std::ranges::any_of(target.functions, named))
      throw Error(error.what(), "to name a function, use -f " + shell_word(word));
    throw Error(error);
  }
}

ValueId ValueFinder::find(const Function& function, CommitIndex commit) {
  const std::vector<ValueId> named = values_named(function, name_.name);
  if (named.empty() && found_ == 0 && has_code_from(function, name_.name)) names_file_ = true;
  if (searched_++ == 0) {
    first_function_ = function.info().name;
    candidates_ = spellings(function, named);
  }
  if (name_.revision) commit = name_.revision->find(function).value_or(no_commit);
  const auto alive = std::ranges::find_if(named, [&](ValueId value) {
    return commit != no_commit && function.node(value, commit) != NodeIndex::none;
  });
  const bool has_moment = commit != no_commit || (!name_.revision && named.empty());
  const ValueId printed =
      alive == named.end() && has_moment ? printed_value(function, name_.name, commit) : ValueId::none;
  if (printed != ValueId::none) {
    if (found_++ == 0) {
      note_ = fmt::format("the compiler's {} is {} in {}", name_.name, function.history().name(printed),
                          function.info().name);
    }
    return printed;
  }
  if (named.empty() || (name_.revision && alive == named.end())) {
    if (searched_ > 1) return ValueId::none;
    if (name_.revision && commit == no_commit) unknown_revision_ = unknown(function, *name_.revision);
    if (!named.empty()) return ValueId::none;
    for (const ValueId value : function.history().values.keys())
      candidates_.push_back(function.history().name(value));
    return ValueId::none;
  }
  const ValueId value = alive != named.end() ? *alive : named.back();
  std::vector<ValueId> others = named;
  std::erase(others, value);
  if (found_++ == 0 && !name_.revision && !others.empty()) {
    note_ = fmt::format("{} also had {} of this name: {}", function.info().name,
                        others.size() == 1 ? "another value" : "other values",
                        fmt::join(spellings(function, others), ", "));
  }
  return value;
}

std::vector<ValueId> ValueFinder::all_meant(const Function& function) {
  const ValueId value = find(function);
  if (value == ValueId::none) return {};
  std::vector<ValueId> named = values_named(function, name_.name);
  return name_.revision || named.empty() ? std::vector{value} : named;
}

void ValueFinder::require_found() const {
  if (found_ > 0) return;
  if (unknown_revision_) throw Error(*unknown_revision_);
  if (names_file_)
    throw Error("'" + name_.name + "' is a file, and not a value",
                "name a line of it, as in " + name_.name + ":7");
  throw Error(
      fmt::format("no value '{}'{} in {}", name_.name, name_.revision ? " at " + name_.revision->text() : "",
                  searched_ == 1 ? first_function_ : counted(searched_, "function")),
      did_you_mean(name_.name, candidates_, "'irlog show --tree REV' lists the values at a revision"));
}

}  // namespace irlog
