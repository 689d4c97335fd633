#include "ingest/snapshot/roster.h"

#include <memory_resource>
#include <unordered_set>

#include "irlog/error.h"

namespace irlog::snapshot {

Followed* Roster::with_hint(Symbol hint) const {
  const auto found = by_hint_.find(hint);
  return found == by_hint_.end() ? nullptr : found->second;
}

Followed& Roster::begin_function(const std::string& name, const std::string& short_name) {
  std::string suffix;
  while (by_name_.contains(name + suffix)) suffix = '_' + std::to_string(++repeats_[name] + 1);
  Followed& function = functions_.emplace_back(FunctionKey{module_, name + suffix}, symbols_);
  by_name_.emplace(name + suffix, &function);
  function.short_name = symbols_->intern((short_name.empty() ? name : short_name) + suffix);
  by_short_name_[function.short_name] = &function;
  return function;
}

bool Roster::only_renamed(const std::vector<Entry>& entries) const {
  if (entries.size() != living_.size()) return false;
  std::unordered_map<Symbol, Symbol> renamed;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Body& was = living_[i]->body;
    const Body& is = entries[i].body;
    if (is.unchanged && was.hint == is.hint) continue;
    if (is.unchanged || !same_code(was, is) || (!was.local && was.name != is.name)) return false;
    if (was.hint != is.hint) renamed.emplace(was.hint, is.hint);
  }
  const auto follows = [&](Symbol was, Symbol is) {
    const auto found = renamed.find(was);
    return (found == renamed.end() ? was : found->second) == is;
  };
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!entries[i].body.unchanged &&
        !std::ranges::equal(living_[i]->body.references, entries[i].body.references, follows))
      return false;
  }
  return true;
}

void Roster::identify_by_name(std::vector<Entry>& entries) const {
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_set<const Followed*> claimed(entries.size(), &arena);
  for (Entry& entry : entries) {
    Followed* known = with_hint(entry.body.hint);
    if (known == nullptr || known->body.hint != entry.body.hint || (!known->alive && known->body.local))
      continue;
    entry.function = known;
    claimed.insert(known);
  }
  for (Entry& entry : entries) {
    if (entry.function != nullptr || entry.body.local) continue;
    const auto known = by_name_.find(entry.body.name);
    if (known != by_name_.end() && !known->second->body.local && claimed.insert(known->second).second)
      entry.function = known->second;
  }
}

void Roster::identify_in_module(std::vector<Entry>& entries) {
  if (only_renamed(entries)) {
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i].function = living_[i];
    return;
  }
  identify_by_name(entries);
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_map<const Followed*, Place> places(entries.size(), &arena);
  std::vector<const Body*> before;
  std::vector<const Body*> after;
  const auto list = [&](const Followed* function) {
    const auto [known, is_new] = places.try_emplace(function, static_cast<Place>(before.size()));
    if (is_new) before.push_back(&function->body);
    return known->second;
  };
  for (const Followed* function : living_) list(function);
  Pairs known;
  for (const Entry& entry : entries) {
    if (entry.function != nullptr) known.emplace_back(list(entry.function), after.size());
    after.push_back(&entry.body);
  }
  Pairing pairing(before.size(), after.size());
  for (const auto& [a, b] : known) pairing.pair(a, b);
  pair_functions(before, after, pairing);
  for (Place place = 0; place < living_.size(); ++place) {
    if (pairing.forward[place] != nowhere) {
      entries[pairing.forward[place]].function = living_[place];
    } else {
      const Body& was = living_[place]->body;
      entries.push_back({Body{{.name = was.name, .hint = was.hint, .local = was.local}}, living_[place]});
    }
  }
}

std::vector<Entry> Roster::identify(ModuleSnapshot& snapshot) {
  std::vector<Entry> entries;
  entries.reserve(snapshot.functions.size());
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_set<Symbol> hints(snapshot.functions.size(), &arena);
  for (FunctionSnapshot& function : snapshot.functions) {
    check(function);
    if (!hints.insert(function.hint).second)
      throw Error("a snapshot has " + std::string(symbols_->text(function.hint)) + " twice");
    const Followed* known = with_hint(function.hint);
    if (function.unchanged && (known == nullptr || !known->alive || known->body.hint != function.hint)) {
      throw Error(std::string(symbols_->text(function.hint)) +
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
    if (!entry.body.nodes.empty()) by_hint_[entry.body.hint] = entry.function;
  }
  return entries;
}

const Followed* Roster::with_short_name(Symbol name) const {
  const auto found = by_short_name_.find(name);
  return found == by_short_name_.end() ? nullptr : found->second;
}

Followed& Roster::of_module() {
  if (of_module_ == nullptr) of_module_ = &begin_function(module_ + ".(module)", {});
  return *of_module_;
}

void Roster::update(std::vector<Entry> entries, bool whole) {
  if (whole) living_.clear();
  for (Entry& entry : entries) {
    Followed& function = *entry.function;
    if (!entry.body.unchanged) function.body = std::move(entry.body);
    const bool was_alive = std::exchange(function.alive, !function.body.nodes.empty());
    if (function.alive && (whole || !was_alive)) living_.push_back(&function);
    // One with a made-up name never comes back.
    if (!function.alive && function.body.local && whole) {
      function.labels = {};
      function.sites.clear();
    }
    if (was_alive && !function.alive && !whole) std::erase(living_, &function);
  }
}

}  // namespace irlog::snapshot
