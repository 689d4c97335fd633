#include "compilers/ghc/core_unit.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "compilers/ghc/core_digests.h"
#include "compilers/ghc/core_names.h"
#include "compilers/ghc/dialect.h"
#include "compilers/ghc/lowering.h"
#include "irlog/writers.h"
#include "model/text.h"

namespace irlog::ghc {

struct CoreUnit::State {
  struct Inlining {
    std::size_t firing;
    Decision decision;
  };

  struct Version {
    std::uint64_t digest = 0;
    std::size_t program = 0;  // counts from 1
  };

  State(std::string name, std::shared_ptr<Symbols> table)
      : module(std::move(name)), symbols(std::move(table)), matcher(module, symbols, dialect()) {}

  /// A worker or a specialisation is where its original is.
  [[nodiscard]] Span span_by_name(std::string_view name) const {
    const auto found = definitions.find(std::string(original_name(name)));
    return found == definitions.end() ? Span{} : Span{source_name, found->second, 1};
  }

  void note_positions(const Core& program) {
    for (const Span& span : program.spans) {
      if (span.file != Symbol::empty) files.insert(span.file);
    }
    // The dump's own positions are better, and may spell the file's name in another way.
    if (matcher.sizes().empty() && !files.empty()) definitions.clear();
    has_notes = has_notes || std::ranges::any_of(program.exprs, [](const Expr& expr) {
                  return expr.form == Form::tick && expr.text == Symbol::empty;
                });
  }

  std::vector<FunctionSnapshot> lower(const Core& program) {
    std::vector<FunctionSnapshot> functions;
    functions.reserve(program.bindings.size());
    order.clear();
    const CoreDigests digests(program);
    latest.resize(symbols->size());
    Lowering lowering(program, *symbols);
    for (const Binding& binding : program.bindings) {
      const Expr& binder = program[binding.binder];
      FunctionSnapshot& function = functions.emplace_back();
      function.hint = order.emplace_back(binder.hint);
      function.local = binding.local;
      const Version was = latest[binder.hint];
      const Version is{binding.rhs == ExprId::none ? was.digest : digests.of(binding),
                       matcher.sizes().size() + 1};
      latest[binder.hint] = is;
      function.unchanged =
          binding.rhs == ExprId::none || (is.digest == was.digest && is.program == was.program + 1);
      if (function.unchanged) continue;
      function.short_name = symbols->text(binder.text);
      function.name = module + '.' + function.short_name;
      if (!binding.local) hints[binder.text] = binder.hint;
      hints.try_emplace(binder.text, binder.hint);
      const Span span = binder.span != 0 || definitions.empty() ? program.spans[binder.span]
                                                                : span_by_name(function.short_name);
      if (span.file != Symbol::empty) spans[binder.hint] = span;
      lowering.lower(binding, span, function);
    }
    return functions;
  }

  /// The `head` that the lowering gives to what a firing calls `name`.
  [[nodiscard]] Symbol head(Symbol name) const {
    const std::string_view text = symbols->text(name);
    const std::string_view owner = qualifier(text);
    const Symbol bare = owner.empty() ? name : symbols->intern(unqualified(text));
    const auto found = owner.empty() || owner == module ? hints.find(bare) : hints.end();
    return found == hints.end() ? bare : found->second;
  }

  void record_decisions(const std::vector<Symbol>& owners) {
    for (Inlining& inlining : inlinings) {
      const auto [recorder, commit] = matcher.firings()[inlining.firing];
      if (recorder == nullptr) continue;
      inlining.decision.commit = commit;
      if (const auto span = spans.find(owners[inlining.firing]); span != spans.end()) {
        inlining.decision.site =
            recorder->site({span->second.file}, span->second.line, span->second.column, SiteId::none);
      }
      recorder->decision(inlining.decision);
    }
    inlinings.clear();
  }

  std::string module;
  std::shared_ptr<Symbols> symbols;
  SnapshotMatcher matcher;
  Table<RuleId, Rule> rules;
  std::map<std::string, RuleId, std::less<>> rule_ids;
  std::vector<RuleId> watched;
  std::vector<Firing> firings;
  std::vector<Inlining> inlinings;
  std::uint32_t round = 1;                   // counts the runs of the simplifier
  std::unordered_map<Symbol, Symbol> hints;  // of top-level bindings, by name
  std::unordered_map<Symbol, Span> spans;    // of top-level bindings, by hint
  std::vector<Symbol> order;                 // the hints of the latest program
  Table<Symbol, Version> latest;             // of top-level bindings, by hint
  std::set<Symbol> files;
  bool has_notes = false;
  Symbol source_name = Symbol::empty;
  std::string source_text;
  std::unordered_map<std::string, std::uint32_t> definitions;
  std::map<std::string, std::optional<std::string>> sources;
  std::vector<Fact> facts;
  std::function<bool(std::string_view)> wanted;
};

CoreUnit::CoreUnit(std::string module, std::shared_ptr<Symbols> symbols)
    : state_(std::make_unique<State>(std::move(module), std::move(symbols))) {}
CoreUnit::CoreUnit(CoreUnit&& other) noexcept = default;
CoreUnit::~CoreUnit() = default;

RuleId CoreUnit::rule(std::string_view label) {
  const auto known = state_->rule_ids.find(label);
  if (known != state_->rule_ids.end()) return known->second;
  const RuleId id = state_->rules.add({.identity = std::string(label), .label = std::string(label)});
  state_->rule_ids.emplace(label, id);
  return id;
}

void CoreUnit::define(Rule rule) {
  rule.identity = rule.label;
  const RuleId id = this->rule(rule.label);
  state_->rules[id] = std::move(rule);
}

void CoreUnit::fired(std::string_view rule, Firing firing) {
  this->rule(rule);
  firing.author = {AuthorKind::rule, state_->symbols->intern(rule)};
  state_->firings.push_back(std::move(firing));
}

void CoreUnit::inlined(std::string_view callee, Firing firing, Decision decision) {
  // The author enters the commit's id, which no unique may.
  const std::string name(has_unique(callee) ? without_unique(callee) : callee);
  firing.author = {AuthorKind::step, state_->symbols->intern("inline " + name)};
  decision.outcome = Outcome::inlined;
  decision.callee = state_->symbols->intern(name);
  decision.round = state_->round;
  if (decision.reason == Symbol::empty)
    decision.reason = state_->symbols->intern("GHC's log says 'Inlining done', and not why");
  state_->inlinings.push_back({state_->firings.size(), decision});
  state_->firings.push_back(std::move(firing));
}

void CoreUnit::add(std::string_view pass, const Core& program, std::string_view author) {
  State& state = *state_;
  state.note_positions(program);
  ModuleSnapshot snapshot{.pass = state.symbols->intern(empty() ? "start" : pass),
                          .author = {AuthorKind::pass, state.symbols->intern(author)},
                          .functions = state.lower(program),
                          .firings = std::exchange(state.firings, {})};
  std::vector<Symbol> owners;
  for (Firing& firing : snapshot.firings) {
    firing.function = owners.emplace_back(state.head(firing.function));
    for (std::vector<Symbol>* names : {&firing.takes, &firing.makes}) {
      for (Symbol& name : *names) name = state.head(name);
    }
  }
  state.matcher.add(std::move(snapshot));
  state.record_decisions(owners);
  if (pass == "Simplifier") ++state.round;
}

void CoreUnit::place_by_name(const SourceText& source) {
  state_->source_name = state_->symbols->intern(source.name);
  state_->source_text = source.text;
  state_->definitions = definitions_in(source.text);
}

void CoreUnit::keep_only(std::function<bool(std::string_view)> wanted) { state_->wanted = std::move(wanted); }

const SnapshotMatcher& CoreUnit::matcher() const { return state_->matcher; }

void CoreUnit::watch(RuleId rule) { state_->watched.push_back(rule); }

void CoreUnit::add_fact(Fact fact) { state_->facts.push_back(std::move(fact)); }

std::vector<std::string> CoreUnit::files() const {
  std::vector<std::string> names;
  for (const Symbol file : state_->files) names.emplace_back(state_->symbols->text(file));
  return names;
}

void CoreUnit::add_source(const std::string& name, std::optional<std::string> text) {
  state_->sources[name] = std::move(text);
}

bool CoreUnit::empty() const { return state_->matcher.sizes().empty(); }

void CoreUnit::write(const fs::path& folder, const fs::path& path, const Toolchain& toolchain,
                     bool finished) && {
  State& state = *state_;
  const std::string source_name(state.symbols->text(state.source_name));
  if (!state.definitions.empty()) state.sources.try_emplace(source_name, state.source_text);
  for (const std::string& file : files()) {
    if (base_name(file) == base_name(source_name)) state.sources.try_emplace(file, state.source_text);
  }
  if (!state.has_notes && !state.spans.empty()) {
    add_fact({"positions", state.definitions.empty()
                               ? "its Core has no source notes, which GHC's -g adds"
                               : "its Core has no source notes, which GHC's -g adds, and its bindings were "
                                 "found in the source by name"});
  }

  std::string order;
  for (const Symbol hint : state.order)
    order += state.matcher.function(hint).recorder->history().key.name + '\n';
  add_fact({"order", order});

  const Rulebook rulebook(std::move(state.rules), {});
  UnitWriter writer(folder, state.module, toolchain, rulebook, dialect());
  for (const RuleId rule : state.watched) writer.watch(rule);
  for (Fact& fact : state.facts) writer.add_fact(std::move(fact));
  for (const auto& [name, text] : state.sources) writer.add_source(name, text);
  writer.set_sizes(state.matcher.sizes());
  std::move(state.matcher).finish([&](const Recording& recording) {
    if (!state.wanted || state.wanted(recording.history.key.name)) writer.add(recording, finished);
  });
  writer.finish(path);
}

}  // namespace irlog::ghc
