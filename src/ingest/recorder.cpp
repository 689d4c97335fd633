#include "irlog/recorder.h"

#include <algorithm>
#include <utility>

#include "ingest/cycles.h"
#include "ingest/stage.h"
#include "irlog/error.h"

namespace irlog {

struct Recorder::State {
  History history;
  Attachments attachments;
  Stage stage{history};
  CycleFinder cycles;
  Table<ValueId, SiteId> sites;  // the current one of each value
  std::vector<Relocation> relocating;

  [[nodiscard]] CommitIndex commits() const { return static_cast<CommitIndex>(history.commits.size()); }

  [[nodiscard]] std::uint32_t pass() const {
    return static_cast<std::uint32_t>(attachments.passes.size() - 1);
  }

  [[nodiscard]] CommitIndex latest() const {
    if (history.commits.empty()) throw Error(history.key.name + " has no commit yet");
    return history.head();
  }

  [[nodiscard]] bool sweeping() const {
    return !attachments.sweeps.empty() && attachments.sweeps.back().end == no_commit;
  }

  /// Snapshots keep all of a module's histories in memory at once, and most are small and done growing.
  void shrink_if_small() {
    constexpr std::size_t small = 2048;
    if (history.edit_pool.size() > small) return;
    const auto shrink = [](auto&... lists) { (lists.shrink_to_fit(), ...); };
    shrink(history.values, history.nodes, history.operand_pool, history.edit_pool, history.commits, sites);
    shrink(attachments.birthplaces, attachments.origins, attachments.notes, attachments.decisions);
    stage.shrink();
  }

  void close_sweep(bool settled) {
    if (!sweeping()) return;
    attachments.sweeps.back().end = commits();
    attachments.sweeps.back().settled = settled;
  }
};

Recorder::Recorder(FunctionKey key, std::shared_ptr<Symbols> symbols) : state_(std::make_unique<State>()) {
  state_->attachments.passes.push_back({symbols->intern("start"), 0});
  state_->history.key = std::move(key);
  state_->history.symbols = symbols;
  state_->attachments.symbols = std::move(symbols);
}

Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::begin_pass(Symbol name) {
  state_->close_sweep(false);
  state_->attachments.passes.push_back({name, state_->latest() + 1});
}

ValueId Recorder::declare(const Value& value) {
  state_->sites.push_back(SiteId::none);
  state_->attachments.birthplaces.push_back(SiteId::none);
  return state_->stage.declare(value);
}

void Recorder::set(ValueId value, const Fields& fields, std::span<const ValueId> operands, ValueId block) {
  state_->stage.set(value, fields, operands, block);
}

void Recorder::replace(ValueId value, ValueId successor) { state_->stage.replace(value, successor); }

void Recorder::remove(ValueId value) { state_->stage.remove(value); }

void Recorder::order(ValueId block, std::span<const ValueId> values) { state_->stage.order(block, values); }

void Recorder::forward(ValueId value) { state_->stage.forward(value); }

void Recorder::place(ValueId value, ValueId previous) { state_->stage.place(value, previous); }

void Recorder::commit(const Step& step) {
  History& history = state_->history;
  Attachments& attachments = state_->attachments;
  const auto first = static_cast<std::uint32_t>(history.edit_pool.size());
  state_->stage.flush(step);
  const auto count = static_cast<std::uint32_t>(history.edit_pool.size() - first);
  if (count > 0 || step.kept_if_empty || step.author.kind == AuthorKind::rule || history.commits.empty()) {
    history.commits.push_back({step.author, attachments.passes.back().name, step.evidence, first, count});
    attachments.passes.back().end = state_->commits();
    if (step.twin > 0) attachments.rule_choices.push_back({history.head(), step.twin});
  }
  for (const Relocation& moved : state_->relocating) {
    attachments.relocations.push_back({moved.value, history.head(), moved.site});
  }
  state_->relocating.clear();
  if (step.evidence == Evidence::inferred && step.author.kind == AuthorKind::pass) state_->shrink_if_small();
}

SiteId Recorder::site(const Scope& scope, std::uint32_t line, std::uint32_t column, SiteId caller) {
  std::vector<Scope>& scopes = state_->attachments.scopes;
  // Searching from the end finds the scope of the previous site at once.
  auto index = static_cast<std::uint32_t>(scopes.size());
  while (index > 0 &&
         (scopes[index - 1].file != scope.file || scopes[index - 1].function != scope.function)) {
    --index;
  }
  if (index == 0) {
    scopes.push_back(scope);
    index = static_cast<std::uint32_t>(scopes.size());
  }
  return state_->attachments.sites.add({index - 1, line, column, caller});
}

void Recorder::locate(ValueId value, SiteId site) {
  if (number(value) >= state_->sites.size()) throw Error("a value was located that was never declared");
  if (std::exchange(state_->sites[value], site) == site) return;
  if (state_->stage.tree().alive(value)) {
    state_->relocating.push_back({value, no_commit, site});
  } else {
    state_->attachments.birthplaces[value] = site;
  }
}

void Recorder::origin(const Origin& origin) { state_->attachments.origins.push_back(origin); }

void Recorder::note(Symbol text) { state_->attachments.notes.push_back({state_->latest(), text}); }

void Recorder::attempt(Attempt attempt) {
  attempt.commit = state_->latest();
  attempt.pass = state_->pass();
  state_->attachments.attempts.push_back(attempt);
}

void Recorder::reason(const Reason& reason) { state_->attachments.reasons.push_back(reason); }

void Recorder::decision(const Decision& decision) { state_->attachments.decisions.push_back(decision); }

void Recorder::begin_sweep(Symbol rule_set, Reach reach) {
  state_->close_sweep(false);
  state_->attachments.sweeps.push_back(
      {rule_set, reach, state_->pass(), state_->latest() + 1, {}, no_commit, false});
  state_->cycles = {};
}

std::vector<CommitIndex> Recorder::end_round() {
  if (!state_->sweeping()) throw Error("a round ended outside a sweep");
  state_->attachments.sweeps.back().rounds.push_back(state_->commits());
  return state_->cycles.observe(state_->stage.tree());
}

void Recorder::end_sweep() { state_->close_sweep(true); }

const History& Recorder::history() const { return state_->history; }

const Tree& Recorder::tree() const { return state_->stage.tree(); }

Recording Recorder::finish() && {
  state_->attachments.passes.back().end = state_->latest() + 1;
  state_->close_sweep(false);
  std::ranges::stable_sort(state_->attachments.relocations,
                           [](const Relocation& a, const Relocation& b) { return a.value < b.value; });
  return {std::move(state_->history), std::move(state_->attachments)};
}

}  // namespace irlog
