#include "ingest/snapshot/followed.h"

namespace irlog::snapshot {
namespace {

/// How far back a node looks for a neighbour to be put after. The pass's commit puts all in order.
constexpr int neighbours_considered = 32;

class Committer {
 public:
  Committer(Followed& function, const Transition& transition, std::span<const std::uint32_t> numbers,
            const Occasion& occasion)
      : function_(function),
        recorder_(function.recorder),
        change_(transition),
        after_(transition.after),
        numbers_(numbers),
        occasion_(occasion),
        plan_(schedule(transition, occasion.firings, numbers)),
        pass_(static_cast<Turn>(numbers.size())),
        turns_(pass_ + 1),
        sites_(function.sites_of(transition.after.body())),
        settled_(after_.size()) {}

  std::vector<ValueId> run() && {
    declare();
    locate();
    distribute();
    for (Turn turn = 0; turn < pass_; ++turn) {
      edit(turn);
      const Firing& firing = occasion_.firings[numbers_[turn]];
      recorder_.commit({.author = firing.author, .evidence = Evidence::inferred, .kept_if_empty = true});
      if (firing.note != Symbol::empty) recorder_.note(firing.note);
      occasion_.commits[numbers_[turn]] = {&recorder_, recorder_.history().head()};
    }
    edit(pass_);
    put_in_order(nowhere);
    for (Place place = 0; place < after_.size(); ++place) put_in_order(place);
    recorder_.commit(occasion_.pass);
    return std::move(values_);
  }

 private:
  struct Work {
    std::vector<Place> removals;
    std::vector<Place> arrivals;
    std::vector<Place> drafts;
    std::vector<std::uint32_t> passings_made;
    std::vector<std::uint32_t> passings_taken;
  };

  [[nodiscard]] ValueId value(Place place) const { return place == nowhere ? ValueId::none : values_[place]; }
  [[nodiscard]] ValueId old_value(Place place) const {
    return place == nowhere ? ValueId::none : function_.values[place];
  }

  void declare() {
    values_.reserve(after_.size());
    for (Place place = 0; place < after_.size(); ++place) {
      const SnapshotNode& node = after_.node(place);
      values_.push_back(change_.added(place)
                            ? recorder_.declare(function_.labels.next(node, occasion_.symbols))
                            : old_value(change_.pairing.backward[place]));
      settled_[place] = !change_.added(place) && !change_.moved(place);
    }
    for (const Schedule::Passing& passing : plan_.passings) {
      passings_.push_back(passing.follows != nowhere   ? passings_[passing.follows]
                          : passing.heir_of != nowhere ? old_value(passing.heir_of)
                                                       : recorder_.declare(function_.labels.next(
                                                             {.nested = true}, occasion_.symbols)));
    }
  }

  /// In a tree, the nodes after the first that share one entry of `sites` only lie within that position.
  /// If a firing made one, the position of the redex says more, for as long as the node has none of its own.
  void locate() {
    std::vector<bool> used(sites_.size());
    std::vector<SiteId> old_sites;
    if (pass_ > 0 && !after_.flat()) old_sites = function_.sites_of(change_.before.body());
    auto& inherited = function_.inherited_sites;
    for (Place place = 0; place < after_.size(); ++place) {
      const std::uint32_t own = after_.node(place).site;
      if (own == nowhere) continue;
      const Place redex = plan_.redexes[place];
      if (!used[own]) {
        inherited.erase(values_[place]);
      } else if (redex != nowhere && !old_sites.empty() && change_.before.node(redex).site != nowhere) {
        const auto earlier = inherited.find(old_value(redex));
        const SiteId site =
            earlier == inherited.end() ? old_sites[change_.before.node(redex).site] : earlier->second;
        if (site != sites_[own]) inherited[values_[place]] = site;
      }
      used[own] = true;
      const auto found = inherited.find(values_[place]);
      recorder_.locate(values_[place], found == inherited.end() ? sites_[own] : found->second);
    }
  }

  [[nodiscard]] bool changed(Place place) const {
    if (!settled_[place] || change_.reworded(place)) return true;
    const Place old_place = change_.pairing.backward[place];
    return change_.before.node(old_place).fields.annotation != after_.node(place).fields.annotation ||
           !std::ranges::equal(change_.before.operands(old_place), after_.operands(place),
                               [&](Place was, Place is) { return change_.pairing.forward[was] == is; });
  }

  void distribute() {
    for (Place place = 0; place < change_.before.size(); ++place) {
      if (change_.removed(place)) turns_[plan_.removals[place]].removals.push_back(place);
    }
    for (Place place = 0; place < after_.size(); ++place) {
      if (changed(place)) turns_[plan_.arrivals[place]].arrivals.push_back(place);
    }
    for (const Schedule::Draft& draft : plan_.drafts) turns_[draft.made].drafts.push_back(draft.node);
    for (std::uint32_t i = 0; i < plan_.passings.size(); ++i) {
      turns_[plan_.passings[i].made].passings_made.push_back(i);
      if (plan_.passings[i].last) turns_[plan_.passings[i].taken].passings_taken.push_back(i);
    }
  }

  /// An expression is not to blame for what became of its parts.
  [[nodiscard]] bool only_parts_changed(Place place) const {
    if (change_.added(place) || change_.reworded(place)) return false;
    return std::ranges::equal(change_.before.operands(change_.pairing.backward[place]),
                              after_.operands(place), [&](Place was, Place is) {
                                return change_.pairing.forward[was] == is || plan_.redexes[is] == was ||
                                       change_.before.node(was).nested || after_.node(is).nested;
                              });
  }

  void set(Place place, std::span<const Place> operands) {
    operands_.clear();
    for (const Place operand : operands) operands_.push_back(values_[operand]);
    recorder_.set(values_[place], occasion_.references.filled(after_.body(), place), operands_,
                  value(after_.node(place).holder));
  }

  void settle(Place place) {
    if (settled_[place]) return;
    Place previous = after_[place].previous;
    for (int step = 0; previous != nowhere && !settled_[previous]; ++step) {
      previous = step < neighbours_considered ? after_[previous].previous : nowhere;
    }
    recorder_.place(values_[place], previous == nowhere ? ValueId::front : values_[previous]);
    settled_[place] = true;
  }

  void edit(Turn turn) {
    const Work& work = turns_[turn];
    for (const Place place : work.removals) {
      if (plan_.successors[place] != nowhere)
        recorder_.replace(old_value(place), value(plan_.successors[place]));
      recorder_.remove(old_value(place));
    }
    for (const std::uint32_t i : work.passings_taken) recorder_.remove(passings_[i]);
    for (const std::uint32_t i : work.passings_made) {
      const Tree& tree = recorder_.tree();
      recorder_.set(passings_[i], {.op = plan_.passings[i].text}, {},
                    tree.alive(passings_[i]) ? tree.block(passings_[i]) : old_value(plan_.passings[i].near));
    }
    for (const Place place : work.drafts) set(place, {});
    for (const Place place : work.arrivals) {
      set(place, after_.operands(place));
      if (only_parts_changed(place)) recorder_.forward(values_[place]);
      if (turn != pass_) settle(place);
    }
  }

  void put_in_order(Place holder) {
    const Tree& tree = recorder_.tree();
    ValueId there = tree.first(value(holder));
    bool in_order = true;
    operands_.clear();
    for (Place place = after_.first_in(holder); place != nowhere; place = after_[place].next) {
      operands_.push_back(values_[place]);
      in_order = in_order && there == values_[place];
      if (in_order) there = tree.next(there);
    }
    if (!in_order) recorder_.order(value(holder), operands_);
  }

  Followed& function_;
  Recorder& recorder_;
  const Transition& change_;
  const Graph& after_;
  std::span<const std::uint32_t> numbers_;
  const Occasion& occasion_;
  Schedule plan_;
  Turn pass_;
  std::vector<Work> turns_;
  std::vector<SiteId> sites_;
  std::vector<bool> settled_;  // whether it has a place in its new holder
  std::vector<ValueId> values_;
  std::vector<ValueId> passings_;
  std::vector<ValueId> operands_;
};

}  // namespace

std::vector<SiteId> Followed::sites_of(const Body& next) {
  std::vector<SiteId> result;
  result.reserve(next.sites.size());
  for (const SnapshotSite& site : next.sites) {
    const SiteId caller = site.caller == nowhere ? SiteId::none : result[site.caller];
    const auto [known, is_new] =
        sites.try_emplace({site.scope.file, site.scope.function, site.line, site.column, caller});
    if (is_new) known->second = recorder.site(site.scope, site.line, site.column, caller);
    result.push_back(known->second);
  }
  return result;
}

std::vector<ValueId> commit(Followed& function, const Transition& transition,
                            std::span<const std::uint32_t> numbers, const Occasion& occasion) {
  return Committer(function, transition, numbers, occasion).run();
}

}  // namespace irlog::snapshot
