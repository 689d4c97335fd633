#include <optional>
#include <unordered_map>

#include "ingest/snapshot/origins.h"
#include "ingest/snapshot/roster.h"
#include "model/sizes.h"

namespace irlog {

using namespace snapshot;

namespace {

bool same_sites(const Body& a, const Body& b) {
  return std::ranges::equal(a.nodes, b.nodes, {}, &SnapshotNode::site, &SnapshotNode::site) &&
         std::ranges::equal(a.sites, b.sites, [](const SnapshotSite& x, const SnapshotSite& y) {
           return x.line == y.line && x.column == y.column && x.caller == y.caller &&
                  x.scope.file == y.scope.file;
         });
}

}  // namespace

struct SnapshotMatcher::State {
  State(std::string module, std::shared_ptr<Symbols> symbols, const Dialect& dialect)
      : symbols(symbols), dialect(dialect), roster(std::move(module), std::move(symbols)) {}

  /// Gives each firing to its function, or else to a history named after the module.
  void deal_firings(std::vector<Entry>& entries, std::span<const Firing> all) {
    if (all.empty()) return;
    std::unordered_map<Symbol, std::size_t> places;
    for (std::size_t i = 0; i < entries.size(); ++i) places[entries[i].body.hint] = i;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].function != nullptr) places[entries[i].function->body.hint] = i;
    }
    std::optional<std::size_t> rest;
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      const auto place = places.find(all[i].function);
      if (place == places.end() && !rest) {
        rest = entries.size();
        entries.push_back({{}, &roster.of_module()});
      }
      entries[place == places.end() ? rest.value_or(0) : place->second].firings.push_back(i);
    }
  }

  /// Every function has a mark for every pass of its module, so that `PASS#3` is one moment for all.
  /// Returns whether this snapshot is the function's `start`.
  bool mark_pass(Followed& function, const ModuleSnapshot& snapshot) const {
    Recorder& recorder = function.recorder;
    const bool is_new = recorder.history().commits.empty();
    if (is_new && (!snapshot.whole || passes.empty())) return true;
    if (is_new) recorder.commit(start());
    if (!snapshot.whole) recorder.begin_pass(snapshot.pass);
    while (snapshot.whole && function.passes < passes.size()) recorder.begin_pass(passes[function.passes++]);
    return false;
  }

  [[nodiscard]] Recorder::Step start() const { return {{AuthorKind::pass, symbols->intern("start")}}; }

  void resolve_references(Body& body) const {
    body.callees.reserve(body.references.size());
    for (const Symbol hint : body.references) {
      const Followed* callee = roster.with_hint(hint);
      body.callees.push_back(callee == nullptr ? hint : callee->short_name);
    }
  }

  void resize(Followed& function) {
    subtract_size(total, function.size);
    function.size = dialect.size(function.recorder.tree());
    add_size(total, function.size);
  }

  void commit_all(std::vector<Entry>& entries, const ModuleSnapshot& snapshot) {
    std::vector<Changing> changes;
    std::vector<std::pair<const Entry*, bool>> changed;
    for (Entry& entry : entries) {
      const bool starts = mark_pass(*entry.function, snapshot);
      const Body& was = entry.function->body;
      const Body& is = entry.body.unchanged ? was : entry.body;
      if (!entry.body.unchanged) resolve_references(entry.body);
      const bool same =
          entry.body.unchanged || (same_code(was, is) && was.callees == is.callees && same_sites(was, is));
      if (same && !starts && entry.firings.empty()) continue;
      changes.push_back({entry.function, Transition(was, is, references)});
      changed.emplace_back(&entry, starts);
    }
    if (!passes.empty() || !snapshot.whole) {
      find_origins(changes, references, roster);
    }
    const Author author =
        snapshot.author.identity == Symbol::empty ? Author{AuthorKind::pass, snapshot.pass} : snapshot.author;
    firings.assign(snapshot.firings.size(), {});
    const Occasion occasion{*symbols,
                            references,
                            {author, Evidence::inferred, snapshot.operands_stand_in},
                            snapshot.firings,
                            firings};
    for (std::size_t i = 0; i < changes.size(); ++i)
      commit_one(changes[i], changed[i].first->firings, changed[i].second, occasion);
  }

  void commit_one(Changing& change, std::span<const std::uint32_t> numbers, bool starts,
                  const Occasion& occasion) {
    Followed& function = *change.function;
    if (starts) {
      function.values = commit(function, change.transition, {}, {*symbols, references, start(), {}, {}});
      // Firings from before the first snapshot cannot be placed.
      const Body& body = change.transition.after.body();
      if (!numbers.empty())
        function.values = commit(function, Transition(body, body, references), numbers, occasion);
    } else {
      function.values = commit(function, change.transition, numbers, occasion);
    }
    for (auto& [place, origin] : change.origins) {
      origin.value = function.values[place];
      function.recorder.origin(origin);
    }
    resize(function);
  }

  std::shared_ptr<Symbols> symbols;
  const Dialect& dialect;
  References references{*symbols};
  Roster roster;
  std::vector<Symbol> passes;  // of the whole snapshots after the first
  std::vector<std::pair<Recorder*, CommitIndex>> firings;
  Size total;
  std::vector<PassSize> sizes;
};

SnapshotMatcher::SnapshotMatcher(std::string module, std::shared_ptr<Symbols> symbols, const Dialect& dialect)
    : state_(std::make_unique<State>(std::move(module), std::move(symbols), dialect)) {}

SnapshotMatcher::SnapshotMatcher(SnapshotMatcher&& other) noexcept = default;
SnapshotMatcher::~SnapshotMatcher() = default;

void SnapshotMatcher::add(ModuleSnapshot snapshot) {
  State& state = *state_;
  const bool first = state.sizes.empty() && state.roster.functions().empty();
  std::vector<Entry> entries = state.roster.identify(snapshot);
  state.deal_firings(entries, snapshot.firings);
  if (snapshot.whole && !first) state.passes.push_back(snapshot.pass);
  state.commit_all(entries, snapshot);

  state.roster.update(std::move(entries), snapshot.whole);
  if (snapshot.whole)
    state.sizes.push_back({first ? "start" : std::string(state.symbols->text(snapshot.pass)), state.total});
}

Matched SnapshotMatcher::function(Symbol hint) const {
  Followed* function = state_->roster.with_hint(hint);
  return function == nullptr ? Matched{} : Matched{&function->recorder, function->values};
}

std::span<const std::pair<Recorder*, CommitIndex>> SnapshotMatcher::firings() const {
  return state_->firings;
}

const std::vector<PassSize>& SnapshotMatcher::sizes() const { return state_->sizes; }

void SnapshotMatcher::finish(const std::function<void(Recording)>& take) && {
  for (; !state_->roster.functions().empty(); state_->roster.functions().pop_front()) {
    Recorder& recorder = state_->roster.functions().front().recorder;
    if (!recorder.history().commits.empty()) take(std::move(recorder).finish());
  }
}

}  // namespace irlog
