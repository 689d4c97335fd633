#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "ingest/snapshot/origins.h"
#include "irlog/error.h"

namespace irlog {

using namespace snapshot;

namespace {

void add_size(Size& total, const Size& part, bool subtract) {
  for (const auto& [name, count] : part) {
    auto entry = std::ranges::find(total, name, &Size::value_type::first);
    if (entry == total.end()) entry = total.emplace(entry, name, 0);
    entry->second += subtract ? -count : count;
  }
}

bool same_sites(const Body& a, const Body& b) {
  return std::ranges::equal(a.nodes, b.nodes, {}, &SnapshotNode::site, &SnapshotNode::site) &&
         std::ranges::equal(a.sites, b.sites, [](const SnapshotSite& x, const SnapshotSite& y) {
           return x.line == y.line && x.column == y.column && x.caller == y.caller &&
                  x.scope.file == y.scope.file;
         });
}

}  // namespace

struct SnapshotMatcher::State {
  /// One function of the snapshot that is being added.
  struct Entry {
    Body body;
    Followed* function = nullptr;
    std::vector<std::uint32_t> firings = {};
  };

  State(std::string module, std::shared_ptr<Symbols> symbols, const Dialect& dialect)
      : module(std::move(module)), symbols(std::move(symbols)), dialect(dialect) {}

  [[nodiscard]] Followed* with_hint(Symbol hint) const {
    const auto found = by_hint.find(hint);
    return found == by_hint.end() ? nullptr : found->second;
  }

  Followed& begin_function(const std::string& name, const std::string& short_name) {
    std::string suffix;
    while (by_name.contains(name + suffix)) suffix = '_' + std::to_string(++repeats[name] + 1);
    Followed& function = functions.emplace_back(FunctionKey{module, name + suffix}, symbols);
    by_name.emplace(name + suffix, &function);
    function.short_name = symbols->intern((short_name.empty() ? name : short_name) + suffix);
    by_short_name[function.short_name] = &function;
    return function;
  }

  /// Whether the snapshot is the last one again under other names, whatever its hints suggest.
  [[nodiscard]] bool only_renamed(const std::vector<Entry>& entries) const {
    if (entries.size() != living.size()) return false;
    std::unordered_map<Symbol, Symbol> renamed;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const Body& was = living[i]->body;
      const Body& is = entries[i].body;
      if (is.unchanged || !same_code(was, is) || (!was.local && was.name != is.name)) return false;
      if (was.hint != is.hint) renamed.emplace(was.hint, is.hint);
    }
    const auto follows = [&](Symbol was, Symbol is) {
      const auto found = renamed.find(was);
      return (found == renamed.end() ? was : found->second) == is;
    };
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (!std::ranges::equal(living[i]->body.references, entries[i].body.references, follows)) return false;
    }
    return true;
  }

  void identify_by_name(std::vector<Entry>& entries) const {
    std::unordered_set<const Followed*> claimed;
    for (Entry& entry : entries) {
      Followed* known = with_hint(entry.body.hint);
      if (known == nullptr || known->body.hint != entry.body.hint || (!known->alive && known->body.local))
        continue;
      entry.function = known;
      claimed.insert(known);
    }
    for (Entry& entry : entries) {
      if (entry.function != nullptr || entry.body.local) continue;
      const auto known = by_name.find(entry.body.name);
      if (known != by_name.end() && !known->second->body.local && claimed.insert(known->second).second)
        entry.function = known->second;
    }
  }

  /// Adds an entry without nodes for each function that is gone.
  void identify_in_module(std::vector<Entry>& entries) {
    if (only_renamed(entries)) {
      for (std::size_t i = 0; i < entries.size(); ++i) entries[i].function = living[i];
      return;
    }
    identify_by_name(entries);
    std::unordered_map<const Followed*, Place> places;
    std::vector<const Body*> before;
    std::vector<const Body*> after;
    const auto list = [&](const Followed* function) {
      const auto [known, is_new] = places.try_emplace(function, static_cast<Place>(before.size()));
      if (is_new) before.push_back(&function->body);
      return known->second;
    };
    for (const Followed* function : living) list(function);
    Pairs known;
    for (const Entry& entry : entries) {
      if (entry.function != nullptr) known.emplace_back(list(entry.function), after.size());
      after.push_back(&entry.body);
    }
    Pairing pairing(before.size(), after.size());
    for (const auto& [a, b] : known) pairing.pair(a, b);
    pair_functions(before, after, pairing);
    for (Place place = 0; place < living.size(); ++place) {
      if (pairing.forward[place] != nowhere) {
        entries[pairing.forward[place]].function = living[place];
      } else {
        const Body& was = living[place]->body;
        entries.push_back({Body{{.name = was.name, .hint = was.hint, .local = was.local}}, living[place]});
      }
    }
  }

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
        if (unowned == nullptr) unowned = &begin_function(module + ".(module)", {});
        rest = entries.size();
        entries.push_back({{}, unowned});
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
      const Followed* callee = with_hint(hint);
      body.callees.push_back(callee == nullptr ? hint : callee->short_name);
    }
  }

  void resize(Followed& function) {
    add_size(total, function.size, true);
    function.size = dialect.size(function.recorder.tree());
    add_size(total, function.size, false);
  }

  /// Gives each entry its function. Those without nodes that never had any are dropped.
  std::vector<Entry> identify(ModuleSnapshot& snapshot) {
    std::vector<Entry> entries;
    entries.reserve(snapshot.functions.size());
    std::unordered_set<Symbol> hints;
    for (FunctionSnapshot& function : snapshot.functions) {
      check(function);
      if (!hints.insert(function.hint).second)
        throw Error("a snapshot has " + std::string(symbols->text(function.hint)) + " twice");
      const Followed* known = with_hint(function.hint);
      if (function.unchanged && (known == nullptr || !known->alive || known->body.hint != function.hint)) {
        throw Error(std::string(symbols->text(function.hint)) +
                    " is said to be unchanged, but the last snapshot did not have it");
      }
      entries.push_back({Body{std::move(function)}});
    }
    if (snapshot.whole) {
      identify_in_module(entries);
    } else {
      identify_by_name(entries);
    }
    // Those that keep their own name get first choice.
    for (const bool local : {false, true}) {
      for (Entry& entry : entries) {
        if (entry.function != nullptr || entry.body.local != local || entry.body.nodes.empty()) continue;
        entry.function = &begin_function(entry.body.name, entry.body.short_name);
      }
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.function == nullptr; });
    for (const Entry& entry : entries) {
      if (entry.body.unchanged || !entry.body.nodes.empty()) by_hint[entry.body.hint] = entry.function;
    }
    return entries;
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
      find_origins(changes, references, [&](Symbol name) -> const Followed* {
        const auto found = by_short_name.find(name);
        return found == by_short_name.end() ? nullptr : found->second;
      });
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

  std::string module;
  std::shared_ptr<Symbols> symbols;
  const Dialect& dialect;
  References references{*symbols};
  std::deque<Followed> functions;
  Followed* unowned = nullptr;
  std::vector<Followed*> living;  // as the last whole snapshot had them
  std::unordered_map<Symbol, Followed*> by_hint;
  std::unordered_map<Symbol, Followed*> by_short_name;
  std::unordered_map<std::string, Followed*> by_name;
  std::unordered_map<std::string, std::uint32_t> repeats;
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
  const bool first = state.sizes.empty() && state.functions.empty();
  std::vector<State::Entry> entries = state.identify(snapshot);
  state.deal_firings(entries, snapshot.firings);
  if (snapshot.whole && !first) state.passes.push_back(snapshot.pass);
  state.commit_all(entries, snapshot);

  if (snapshot.whole) state.living.clear();
  for (State::Entry& entry : entries) {
    Followed& function = *entry.function;
    if (!entry.body.unchanged) function.body = std::move(entry.body);
    const bool was_alive = std::exchange(function.alive, !function.body.nodes.empty());
    if (function.alive && (snapshot.whole || !was_alive)) state.living.push_back(&function);
    if (was_alive && !function.alive && !snapshot.whole) std::erase(state.living, &function);
  }
  if (snapshot.whole)
    state.sizes.push_back({first ? "start" : std::string(state.symbols->text(snapshot.pass)), state.total});
}

Matched SnapshotMatcher::function(Symbol hint) const {
  Followed* function = state_->with_hint(hint);
  return function == nullptr ? Matched{} : Matched{&function->recorder, function->values};
}

std::span<const std::pair<Recorder*, CommitIndex>> SnapshotMatcher::firings() const {
  return state_->firings;
}

const std::vector<PassSize>& SnapshotMatcher::sizes() const { return state_->sizes; }

void SnapshotMatcher::finish(const std::function<void(Recording)>& take) && {
  for (; !state_->functions.empty(); state_->functions.pop_front()) {
    Recorder& recorder = state_->functions.front().recorder;
    if (!recorder.history().commits.empty()) take(std::move(recorder).finish());
  }
}

}  // namespace irlog
