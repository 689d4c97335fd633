#include "compilers/ocaml/round.h"

#include <fmt/format.h>

#include <map>

namespace irlog::ocaml {
namespace {

/// The firing of each call in one function, by its stack.
using Calls = std::unordered_map<std::string_view, std::uint32_t>;

/// What an inlined call left behind has a stack that begins with the call's. Returns the firings of the
/// innermost such call and of the outermost.
std::pair<std::uint32_t, std::uint32_t> makers(std::string_view stack, const Calls& calls) {
  std::pair result(nowhere, nowhere);
  for (std::size_t end = stack.size(); end != std::string_view::npos && end > 0;
       end = stack.rfind(';', end - 1)) {
    const auto call = calls.find(stack.substr(0, end));
    if (call != calls.end()) result = {result.first == nowhere ? call->second : result.first, call->second};
  }
  return result;
}

/// A node without a location, such as an `if` or a constant, goes with what it holds if all of that is from
/// one call, and else with its user. The matcher ignores all this for a value that was there before.
void mark(Code& code, const Calls& calls, const Symbols& symbols) {
  constexpr std::uint32_t unlocated = nowhere - 1;
  std::vector<SnapshotNode>& nodes = code.snapshot.nodes;
  std::vector<std::uint32_t> within(nodes.size(), unlocated);
  for (std::size_t place = nodes.size(); place-- > 1;) {
    if (code.stacks[place] != Symbol::empty) {
      std::tie(nodes[place].firing, within[place]) = makers(symbols.text(code.stacks[place]), calls);
    } else if (within[place] != unlocated) {
      nodes[place].firing = within[place];
    }
    std::uint32_t& around = within[nodes[place].holder];
    if (within[place] != unlocated)
      around = around == unlocated || around == within[place] ? within[place] : nowhere;
  }
  for (const SnapshotNode& user : nodes) {
    for (std::uint32_t i = 0; i < user.operand_count && user.firing != nowhere; ++i) {
      const std::uint32_t operand = code.snapshot.operands[user.first_operand + i];
      if (within[operand] == unlocated && nodes[operand].firing == nowhere)
        nodes[operand].firing = user.firing;
    }
  }
}

}  // namespace

Round::Round(std::uint32_t number, const RoundReport& report, FunctionNames& names, bool coded)
    : number_(number), report_(report) {
  std::vector<std::uint32_t> path;
  for (const ReportEntry& entry : report) {
    path.resize(entry.depth);
    Placed placed;
    if (!path.empty()) {
      const Placed& above = placed_[path.back()];
      const bool is_call = report[path.back()].outcome != Outcome::definition;
      placed = {path.back(), is_call ? path.back() : above.call, above.home, above.scene, above.depth + 1};
    }
    if (entry.outcome == Outcome::definition) {
      const std::uint32_t stamp = Variable::parse(entry.name).value_or(Variable()).stamp;
      const bool own = placed.call == nowhere;
      placed.scene = names.with_stamp(stamp);
      if (own && placed.scene == nowhere && !coded)
        placed.scene = names.add(stamp, source_name(entry.stem()), placed.home);
      if (path.empty()) ++(placed.scene == nowhere ? strangers_ : known_);
      if (own && placed.scene != nowhere)
        placed = {.above = placed.above, .home = placed.scene, .scene = placed.scene};
    }
    path.push_back(static_cast<std::uint32_t>(placed_.size()));
    placed_.push_back(placed);
  }
}

std::string Round::author_of(std::uint32_t entry) const {
  std::string name = (report_[entry].outcome == Outcome::inlined ? "inline " : "specialise ") +
                     without_source(report_[entry].stem());
  std::uint32_t outermost = entry;
  while (placed_[outermost].call != nowhere) outermost = placed_[outermost].call;
  return outermost == entry ? name : name + " in " + without_source(report_[outermost].stem());
}

/// A copy is worked on after it is reported. It may get another stamp, or leave its own to a stub. It is then
/// known by its name, if its caller has no other copy of that name.
void Round::find_scenes(std::span<const Result> results) {
  std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> copies;
  std::unordered_map<std::uint32_t, const Result*> made;
  for (const Result& result : results) {
    if (result.is_new) made[result.function] = &result;
    if (!result.is_new || result.is_stub) continue;
    const auto [copy, is_first] = copies.try_emplace({result.parent, result.name}, result.function);
    if (!is_first) copy->second = nowhere;
  }
  for (std::size_t i = 0; i < placed_.size(); ++i) {
    Placed& placed = placed_[i];
    if (placed.call == nowhere) continue;
    const std::uint32_t around = placed_[placed.above].scene;
    if (report_[i].outcome != Outcome::definition) {
      placed.scene = around;
      continue;
    }
    const auto known = made.find(placed.scene);
    if (known == made.end() || known->second->is_stub) {
      const auto copy =
          copies.find({known == made.end() ? around : known->second->parent, source_name(report_[i].stem())});
      placed.scene = copy == copies.end() ? nowhere : copy->second;
    }
    placed.copies = !report_[i].abandoned;
  }
}

std::vector<Firing> Round::firings(std::span<const Result> results, const FunctionNames& names,
                                   Symbols& symbols) {
  find_scenes(results);
  std::vector<Firing> firings;
  std::unordered_map<std::uint32_t, Calls> calls;
  std::unordered_map<std::uint32_t, std::uint32_t> copiers;
  for (std::uint32_t i = 0; i < report_.size(); ++i) {
    Placed& placed = placed_[i];
    if (placed.scene == nowhere || !(placed.copies || report_[i].carried_out())) continue;
    const auto firing = static_cast<std::uint32_t>(firings.size());
    const std::uint32_t call = placed.copies ? placed.call : i;
    const ReportEntry& entry = report_[call];
    if (placed.copies) {
      if (!copiers.try_emplace(placed.scene, firing).second) continue;
    } else {
      placed.firing = firing;
      calls[placed.scene].try_emplace(entry.stack, firing);
    }
    firings.push_back(
        {.author = {AuthorKind::step, symbols.intern(author_of(call))},
         .function = symbols.intern(names.qualified(placed.scene)),
         .note = symbols.intern(fmt::format("{}, round {}\n{}", entry.stem(), number_, entry.detail)),
         .takes = {call_at(symbols, entry.stack)}});
  }
  for (const Result& result : results) {
    if (const auto found = calls.find(result.function); found != calls.end())
      mark(*result.code, found->second, symbols);
    const auto copier = copiers.find(result.function);
    if (copier == copiers.end()) continue;
    for (SnapshotNode& node : result.code->snapshot.nodes) {
      if (node.firing == nowhere) node.firing = copier->second;
    }
  }
  return firings;
}

void Round::attach(const std::function<Recorder&(std::uint32_t)>& recorder_of,
                   std::span<const std::pair<Recorder*, CommitIndex>> commits, Locations& locations,
                   Symbols& symbols) const {
  for (std::size_t i = 0; i < report_.size(); ++i) {
    const ReportEntry& entry = report_[i];
    const Placed& placed = placed_[i];
    Recorder& recorder = recorder_of(placed.home);
    Decision decision{entry.outcome,
                      symbols.intern(entry.stem()),
                      symbols.intern(entry.reason),
                      symbols.intern(entry.benefit),
                      symbols.intern(entry.threshold),
                      symbols.intern(entry.detail)};
    for (const SnapshotSite& site : locations.sites(entry.stack))
      decision.site = recorder.site(site.scope, site.line, site.column, decision.site);
    decision.round = number_;
    decision.depth = placed.depth;
    decision.abandoned = entry.abandoned;
    if (placed.firing < commits.size() && commits[placed.firing].first == &recorder)
      decision.commit = commits[placed.firing].second;
    recorder.decision(decision);
  }
}

}  // namespace irlog::ocaml
