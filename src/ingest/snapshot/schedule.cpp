// A compiler's log says that a rule fired, what it matched and what it gave, but not where. So this
// replays the firings by name. Each takes nodes, either old ones that are gone or ones that an earlier
// firing promised, and promises others. The promises that are left claim the new nodes.

#include <deque>
#include <unordered_map>

#include "ingest/snapshot/transition.h"

namespace irlog::snapshot {
namespace {

/// Keeps the search for a promise in the right region from growing with the function.
constexpr std::size_t promises_considered = 64;

class Scheduler {
 public:
  Scheduler(const Transition& transition, std::span<const Firing> firings,
            std::span<const std::uint32_t> numbers)
      : change_(transition),
        before_(transition.before),
        after_(transition.after),
        all_(firings),
        numbers_(numbers),
        pass_(static_cast<Turn>(numbers.size())),
        episodes_(pass_) {
    result_.removals.assign(before_.size(), pass_);
    result_.arrivals.assign(after_.size(), pass_);
    result_.successors = transition.successors();
    result_.redexes.assign(after_.size(), nowhere);
  }

  Schedule run() && {
    if (pass_ == 0) return std::move(result_);
    stand_ins_ = change_.stand_ins();
    find_regions();
    gather_supply();
    for (Turn turn = 0; turn < pass_; ++turn) replay(turn);
    remove_what_hung_from_them();
    claim_results();
    claim_by_name();
    claim_by_position();
    hand_on_drafts();
    for (Place place = 0; place < after_.size(); ++place) {
      if (!change_.added(place) && result_.arrivals[place] == pass_)
        result_.arrivals[place] = cause_of_change(place);
    }
    return std::move(result_);
  }

 private:
  struct Promise {
    Turn turn;
    bool outermost;
  };
  using Fits = std::function<bool(const Promise&)>;
  /// All that goes by one name.
  struct Supply {
    std::deque<Place> outer_first;
    std::deque<Place> inner_first;
    std::uint32_t untaken = 0;
    std::uint32_t wanted = 0;
    std::uint32_t unclaimed = 0;  // new nodes
    std::deque<Promise> promises;
  };
  /// The firings that promised one name in one region.
  struct Makers {
    Turn first;
    bool several = false;
  };
  /// Where a firing happened.
  struct Episode {
    Place redex = nowhere;            // the old node whose value it took, directly or through others
    std::uint32_t passing = nowhere;  // the one that it took, if no snapshot shows it
    Place region = nowhere;           // the nearest old node above that stays
    Turn within = nowhere;            // the firing in whose result the pieces of this one's ended up
    Turn opens = nowhere;             // the firing whose result it took apart
  };

  [[nodiscard]] const Firing& firing(Turn turn) const { return all_[numbers_[turn]]; }

  void find_regions() {
    old_regions_.resize(before_.size());
    for (Place place = 0; place < before_.size(); ++place) {
      const Place above = before_.above(place);
      old_regions_[place] = above != nowhere && change_.removed(above) ? old_regions_[above] : above;
    }
    new_regions_.resize(after_.size());
    for (Place place = 0; place < after_.size(); ++place) {
      const Place above = after_.above(place);
      new_regions_[place] = above == nowhere       ? nowhere
                            : change_.added(above) ? new_regions_[above]
                                                   : change_.pairing.backward[above];
    }
  }

  void gather_supply() {
    for (Turn turn = 0; turn < pass_; ++turn) {
      for (const Symbol head : firing(turn).takes) ++supplies_[head].wanted;
    }
    const auto supply_of = [&](Place place) -> Supply* {
      const Symbol head = before_.node(place).head;
      if (head == Symbol::empty) return nullptr;
      const Place now = change_.pairing.forward[place];
      return now == nowhere || (change_.reworded(now) && after_.node(now).head != head) ? &supplies_[head]
                                                                                        : nullptr;
    };
    for (Place place = 0; place < before_.size(); ++place) {
      if (Supply* supply = supply_of(place)) {
        supply->outer_first.push_back(place);
        ++supply->untaken;
      }
    }
    for (const Place place : before_.bottom_up()) {
      if (Supply* supply = supply_of(place)) supply->inner_first.push_back(place);
    }
    taken_.resize(before_.size());
  }

  /// Whether a node is new, and has the name of what a firing made on top.
  [[nodiscard]] bool is_result(Place place, Turn turn) const {
    return place != nowhere && change_.added(place) && !firing(turn).makes.empty() &&
           after_.node(place).head == firing(turn).makes.front();
  }

  /// Rules are tried once the arguments are done, and inlining comes before that.
  Place take_old(Supply& supply, Turn turn) {
    std::deque<Place>& queue =
        firing(turn).author.kind == AuthorKind::rule ? supply.inner_first : supply.outer_first;
    while (taken_[queue.front()]) queue.pop_front();
    const auto end = queue.begin() + static_cast<std::ptrdiff_t>(std::min(queue.size(), promises_considered));
    // In SSA the order of the nodes says little of the order of the firings.
    const auto fitting = !after_.flat() ? end : std::find_if(queue.begin(), end, [&](Place old_place) {
      return !taken_[old_place] && is_result(stand_ins_[old_place], turn);
    });
    const Place place = fitting == end ? queue.front() : *fitting;
    taken_[place] = true;
    --supply.untaken;
    (change_.removed(place) ? result_.removals[place] : result_.arrivals[change_.pairing.forward[place]]) =
        turn;
    return place;
  }

  /// Whether what one firing made is now a part of what another did.
  [[nodiscard]] bool lies_in(Turn part, Turn whole) const {
    for (std::size_t step = 0; part != nowhere && step < promises_considered; ++step) {
      if (part == whole) return true;
      part = episodes_[part].within;
    }
    return false;
  }

  /// The latest that fits, or else the latest of all.
  static auto latest(std::deque<Promise>& promises, const Fits& fits) {
    const auto end =
        promises.rbegin() + static_cast<std::ptrdiff_t>(std::min(promises.size(), promises_considered));
    const auto found = std::find_if(promises.rbegin(), end, fits);
    return std::prev((found == end ? promises.rbegin() : found).base());
  }

  /// The node that a firing made on top takes over the value of the one that it replaced, so that the
  /// value's log tells the whole chain.
  Episode take_promised(Supply& supply, Turn turn, Symbol text, const Fits& fits) {
    const auto chosen = latest(supply.promises, fits);
    const Promise promise = *chosen;
    supply.promises.erase(chosen);
    const Episode& maker = episodes_[promise.turn];
    Schedule::Passing passing{.made = promise.turn, .taken = turn, .text = text, .near = maker.region};
    Episode episode{.passing = static_cast<std::uint32_t>(result_.passings.size()),
                    .region = maker.region,
                    .opens = promise.turn};
    const bool redex_is_gone = maker.redex != nowhere && change_.removed(maker.redex);
    if (promise.outermost && (redex_is_gone || maker.passing != nowhere)) {
      episode.redex = maker.redex;
      if (redex_is_gone) result_.removals[maker.redex] = turn;
      if (maker.passing == nowhere) {
        passing.heir_of = maker.redex;
      } else {
        passing.follows = maker.passing;
        result_.passings[maker.passing].last = false;
      }
    }
    passing.last = episode.redex == nowhere;
    result_.passings.push_back(passing);
    return episode;
  }

  Episode take(Symbol head, Turn turn, Symbol text, const Fits& fits) {
    Supply& supply = supplies_[head];
    const bool enough_old = supply.untaken >= supply.wanted--;
    if (!enough_old && !supply.promises.empty()) return take_promised(supply, turn, text, fits);
    if (supply.untaken == 0) return {};
    const Place place = take_old(supply, turn);
    return {.redex = place, .region = old_regions_[place]};
  }

  void replay(Turn turn) {
    const Firing& now = firing(turn);
    Episode& episode = episodes_[turn];
    // What a firing made on top is no argument of anything else that it made.
    const auto below = [](Turn outer) -> Fits {
      return [outer](const Promise& promise) { return promise.turn != outer || !promise.outermost; };
    };
    const auto above_its_argument = [&](const Promise& outer) {
      if (now.takes.size() < 2) return true;
      std::deque<Promise>& arguments = supplies_[now.takes[1]].promises;
      return arguments.empty() || !lies_in(outer.turn, latest(arguments, below(outer.turn))->turn);
    };
    if (!now.takes.empty())
      episode =
          take(now.takes[0], turn, now.redex == Symbol::empty ? now.takes[0] : now.redex, above_its_argument);
    Episode inner;
    for (std::size_t i = 1; i < now.takes.size(); ++i)
      inner = take(now.takes[i], turn, now.takes[i], below(episode.opens));
    if (inner.opens != nowhere && inner.opens != episode.opens) episodes_[inner.opens].within = episode.opens;
    episode.opens = inner.opens;
    if (episode.region == nowhere) episode.region = inner.region;
    for (std::size_t i = 0; i < now.makes.size(); ++i) {
      supplies_[now.makes[i]].promises.push_back({turn, i == 0});
      Makers& makers = makers_of(now.makes[i], turn);
      makers.several = makers.several || makers.first != turn;
    }
  }

  Makers& makers_of(Symbol name, Turn turn) {
    return makers_.try_emplace(std::uint64_t{number(name)} << 32 | episodes_[turn].region, Makers{turn})
        .first->second;
  }

  void remove_what_hung_from_them() {
    for (Place place = 0; place < before_.size(); ++place) {
      const Place above = before_.above(place);
      if (change_.removed(place) && !taken_[place] && above != nowhere && change_.removed(above)) {
        result_.removals[place] = result_.removals[above];
      }
    }
  }

  /// Gives a new node to a firing, if that has a promise of its name left.
  bool claim(Place place, Turn turn) {
    if (!change_.added(place) || result_.arrivals[place] != pass_) return false;
    Supply& supply = supplies_[after_.node(place).head];
    const auto promise = std::ranges::lower_bound(supply.promises, turn, {}, &Promise::turn);
    if (promise == supply.promises.end() || promise->turn != turn) return false;
    supply.promises.erase(promise);
    --supply.unclaimed;
    result_.arrivals[place] = turn;
    result_.redexes[place] = episodes_[turn].redex;
    return true;
  }

  /// The compiler's word comes first. Then a firing gets what stands in for its redex, if it promised that,
  /// and the parts of it that it promised too.
  void claim_results() {
    for (Place place = 0; place < after_.size(); ++place) {
      if (!change_.added(place)) continue;
      const SnapshotNode& node = after_.node(place);
      ++supplies_[node.head].unclaimed;
      const auto stated = std::ranges::lower_bound(numbers_, node.firing);
      if (stated == numbers_.end() || *stated != node.firing) continue;
      const auto turn = static_cast<Turn>(stated - numbers_.begin());
      if (!claim(place, turn)) --supplies_[node.head].unclaimed;
      result_.arrivals[place] = turn;
    }
    std::vector<std::pair<Place, Turn>> claimed;
    for (Turn turn = pass_; turn-- > 0;) {
      const Place redex = episodes_[turn].redex;
      if (redex != nowhere && is_result(stand_ins_[redex], turn) && claim(stand_ins_[redex], turn))
        claimed.emplace_back(stand_ins_[redex], turn);
    }
    while (!claimed.empty()) {
      const auto [place, turn] = claimed.back();
      claimed.pop_back();
      for (const Place operand : after_.operands(place)) {
        if (claim(operand, turn)) claimed.emplace_back(operand, turn);
      }
    }
  }

  /// A promise made in the node's own region is believed, unless another author made the same there. One
  /// from elsewhere is only if nobody else promised that name, and no old node of that name may have merely
  /// moved. In SSA a region is a whole block, so there must also be a promise for each such node.
  void redeem(Symbol name, Place place) {
    const auto found = name == Symbol::empty ? supplies_.end() : supplies_.find(name);
    if (result_.arrivals[place] != pass_ || found == supplies_.end() || found->second.promises.empty())
      return;
    Supply& supply = found->second;
    std::deque<Promise>& promises = supply.promises;
    if (after_.flat() && supply.unclaimed > promises.size()) return;
    const auto end =
        promises.begin() + static_cast<std::ptrdiff_t>(std::min(promises.size(), promises_considered));
    const auto is_near = [&](const Promise& promise) {
      return episodes_[promise.turn].region == new_regions_[place];
    };
    auto chosen = std::find_if(promises.begin(), end, is_near);
    const bool near = chosen != end;
    if (!near) chosen = promises.begin();
    const Turn turn = chosen->turn;
    const Makers& makers = makers_of(name, turn);
    const auto rival = [&](const Promise& promise) {
      return (!near || is_near(promise)) && firing(promise.turn).author != firing(turn).author;
    };
    if ((!near && supply.untaken > 0) || std::any_of(promises.begin(), end, rival)) return;
    if (!makers.several && (near || promises.size() == 1)) result_.redexes[place] = episodes_[turn].redex;
    promises.erase(chosen);
    --supplies_[after_.node(place).head].unclaimed;
    result_.arrivals[place] = turn;
  }

  void claim_by_name() {
    for (Place place = 0; place < after_.size(); ++place) {
      if (!change_.added(place)) continue;
      redeem(after_.node(place).hint, place);
      redeem(after_.node(place).head, place);
    }
  }

  /// What stands where a redex stood is its result. A node without a name goes with the binder that
  /// it holds, or else with its parent.
  void claim_by_position() {
    std::vector<Turn>& arrivals = result_.arrivals;
    const auto unclaimed = [&](Place place) {
      return place != nowhere && change_.added(place) && arrivals[place] == pass_;
    };
    for (Place place = 0; place < after_.size(); ++place) {
      const SnapshotNode& node = after_.node(place);
      if (!change_.added(place) || node.nested || node.operand_count > 0) continue;
      if (unclaimed(node.holder) && after_.node(node.holder).head == Symbol::empty)
        arrivals[node.holder] = arrivals[place];
    }
    for (Place place = 0; place < before_.size(); ++place) {
      if (!taken_[place] || !unclaimed(result_.successors[place])) continue;
      arrivals[result_.successors[place]] = result_.removals[place];
      if (!firing(result_.removals[place]).makes.empty()) result_.redexes[result_.successors[place]] = place;
    }
    for (Place place = 0; place < after_.size(); ++place) {
      const SnapshotNode& node = after_.node(place);
      const Place above = after_.above(place);
      if (unclaimed(place) && node.head == Symbol::empty && node.hint == Symbol::empty && above != nowhere &&
          change_.added(above)) {
        arrivals[place] = arrivals[above];
        result_.redexes[place] = result_.redexes[above];
      }
    }
  }

  /// A rule that adds nothing of its own, but takes apart what another made, joins the pieces anew:
  /// `foldr k z (build g)` becomes `g k z`. The outermost piece is then as that rule left it.
  void hand_on_drafts() {
    std::vector<Place> outermost(pass_ + 1, nowhere);
    for (Place place = after_.size(); place-- > 0;) {
      const SnapshotNode& node = after_.node(place);
      if (change_.added(place) && node.head != Symbol::empty && node.operand_count > 0)
        outermost[result_.arrivals[place]] = place;
    }
    for (Turn turn = 0; turn < pass_; ++turn) {
      const Turn maker = episodes_[turn].opens;
      if (maker == nowhere || outermost[turn] != nowhere || outermost[maker] == nowhere) continue;
      const Place place = std::exchange(outermost[maker], nowhere);
      result_.drafts.push_back({place, maker});
      result_.arrivals[place] = turn;
    }
  }

  /// The last firing that took away or gave an operand or the holder of a node that stays.
  [[nodiscard]] Turn cause_of_change(Place place) const {
    const Place old_place = change_.pairing.backward[place];
    Turn cause = nowhere;
    bool by_pass = false;
    const auto consider = [&](Turn turn) {
      by_pass = by_pass || turn == pass_;
      if (turn != pass_ && (cause == nowhere || turn > cause)) cause = turn;
    };
    for (const Place operand : before_.operands(old_place)) {
      if (change_.removed(operand)) consider(result_.removals[operand]);
    }
    for (const Place operand : after_.operands(place)) {
      if (change_.added(operand)) consider(result_.arrivals[operand]);
    }
    const Place holder = after_.node(place).holder;
    const bool only_moved = cause == nowhere && !change_.reworded(place);
    if (only_moved && holder != nowhere && change_.added(holder)) consider(result_.arrivals[holder]);
    return by_pass || cause == nowhere ? pass_ : cause;
  }

  const Transition& change_;
  const Graph& before_;
  const Graph& after_;
  std::span<const Firing> all_;
  std::span<const std::uint32_t> numbers_;
  Turn pass_;
  std::vector<Episode> episodes_;
  std::unordered_map<Symbol, Supply> supplies_;
  std::vector<bool> taken_;
  std::vector<Place> old_regions_;
  std::vector<Place> new_regions_;
  std::vector<Place> stand_ins_;
  std::unordered_map<std::uint64_t, Makers> makers_;
  Schedule result_;
};

}  // namespace

Schedule schedule(const Transition& transition, std::span<const Firing> firings,
                  std::span<const std::uint32_t> numbers) {
  return Scheduler(transition, firings, numbers).run();
}

}  // namespace irlog::snapshot
