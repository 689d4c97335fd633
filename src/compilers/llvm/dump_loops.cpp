// Finds the loop that a dump shows among the function's, pairs their blocks, and numbers the rest of
// the function as LLVM now would. The next dump of the whole function corrects what this gets wrong.

#include "compilers/llvm/dump_loops.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "compilers/llvm/dump_blocks.h"
#include "compilers/llvm/dump_nodes.h"
#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

using Blocks = std::vector<TextBlock>;
using Part = TextBlock::Part;
using Places = std::vector<std::size_t>;

constexpr double least_likeness = 0.2;

std::uint32_t number_of(std::string_view name) { return parse_count(name.substr(1)).value_or(nowhere); }

/// Calls `visit` with each line that defines a number, and that name.
void for_each_numbered(const TextBlock& block, const auto& visit) {
  for (std::string_view body = block.body; !body.empty();) {
    const std::string_view line = take_line(body);
    if (line.starts_with("  %") && is_numbered(line.substr(2))) visit(line, name_at(line, 2));
  }
}

std::vector<std::uint32_t> numbers_in(const TextBlock& block) {
  std::vector<std::uint32_t> numbers;
  if (is_numbered(block.name)) numbers.push_back(number_of(block.name));
  for_each_numbered(block, [&](auto /*line*/, std::string_view name) { numbers.push_back(number_of(name)); });
  return numbers;
}

void append_block(std::string& text, const TextBlock& block, std::string_view name, std::string_view body) {
  if (block.labelled) text.append(name.substr(1)).append(":\n");
  text.append(body);
}

bool shows_no_change(const Blocks& old, const Blocks& shown) {
  std::unordered_map<std::string_view, std::string_view> bodies;
  for (const TextBlock& block : old) bodies.emplace(block.name, block.body);
  return std::ranges::all_of(shown, [&](const TextBlock& block) {
    const std::string_view body = bodies[block.name];
    return body == block.body ||
           key_without_numbers(body, fleeting_numbers) == key_without_numbers(block.body, fleeting_numbers);
  });
}

/// The loop with the most of the dump's lines, else the nearest, and how alike the two are.
std::pair<LoopRegion, double> find_loop(const Blocks& old, const Blocks& shown) {
  using Keys = std::vector<std::uint64_t>;
  const auto add_keys = [](const TextBlock& block, Keys& keys) {
    if (!is_numbered(block.name)) keys.push_back(key_without_numbers(block.name, {}));
    for (std::string_view body = block.body; !body.empty();)
      keys.push_back(key_without_numbers(take_line(body), all_numbers, name_characters));
  };
  Keys wanted;
  for (const TextBlock& block : shown) add_keys(block, wanted);
  std::ranges::sort(wanted);
  const std::int64_t position =
      number_of(shown[shown.size() > 1 && shown[0].part != Part::loop ? 1 : 0].name);

  std::pair<LoopRegion, double> best;
  double best_score = 0;
  for (LoopRegion& region : loops_of(old)) {
    if (region.loop.size() > 8 * shown.size()) continue;
    Keys keys;
    for (const Places* part : {&region.preheader, &region.loop, &region.exits}) {
      for (const std::size_t block : *part) add_keys(old[block], keys);
    }
    std::ranges::sort(keys);
    Keys shared;
    std::ranges::set_intersection(keys, wanted, std::back_inserter(shared));
    const double likeness = 2.0 * shared.size() / (keys.size() + wanted.size());
    // Loops can be very alike, and a pass seldom moves one's numbers by more than its size.
    const double distance = std::abs(position - number_of(old[region.loop.front()].name));
    const double score = likeness * (1 + 1 / (1 + distance / wanted.size()));
    if (score > best_score) best = {std::move(region), likeness};
    best_score = std::max(score, best_score);
  }
  return best;
}

class Splicer {
 public:
  Splicer(const Blocks& old, Blocks shown, LoopRegion region)
      : old_(old), shown_(std::move(shown)), region_(std::move(region)), heirs_(old.size(), npos) {
    // A dump has the loop's blocks in an order of its own, but their numbers are in the function's.
    in_order_ = std::ranges::all_of(shown_, [](const TextBlock& block) { return is_numbered(block.name); });
    if (in_order_)
      std::ranges::sort(shown_, {}, [](const TextBlock& block) { return number_of(block.name); });
    partners_.assign(shown_.size(), npos);
  }

  /// `reshapes`: the pass is one that can put blocks before and after a loop.
  void pair_blocks(bool reshapes) {
    std::unordered_map<std::string_view, std::size_t> named;
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (!is_numbered(old_[i].name) || !old_[i].labelled) named.emplace(old_[i].name, i);
    }
    for (std::size_t i = 0; i < shown_.size(); ++i) {
      if (const auto found = named.find(shown_[i].name); found != named.end()) pair(found->second, i);
      if (shown_[i].part == Part::preheader) preheader_ = i;
    }
    if (preheader_ != npos && !region_.preheader.empty()) {
      const std::string& name = old_[region_.preheader.front()].name;
      if (name == shown_[preheader_].name || (!reshapes && is_numbered(name)))
        pair(region_.preheader.front(), preheader_);
      guarded_ = heirs_[region_.preheader.front()] == npos;
    }
    pair_part(Part::loop, region_.loop);
    Places exits = region_.exits;
    // Where a loop gets a guard, the exit of its header becomes the block after its new exit.
    if (guarded_) exits.erase(exits.begin(), exits.begin() + region_.header_exits.size());
    pair_part(Part::exit, exits);
  }

  [[nodiscard]] bool same_but_for_numbers() const {
    for (std::size_t i = 0; i < shown_.size(); ++i) {
      if (partners_[i] == npos || key(old_[partners_[i]]) != key(shown_[i])) return false;
    }
    return std::ranges::none_of(region_.loop, [&](std::size_t block) { return heirs_[block] == npos; });
  }

  [[nodiscard]] std::size_t seams() const {
    return std::ranges::count_if(region_.exits, [&](std::size_t block) { return heirs_[block] == npos; }) +
           (guarded_ ? 1 : 0);
  }

  /// Numbers below `entry` are the arguments'.
  std::string text(std::uint32_t entry) {
    const std::vector<Slot> slots = arrange();
    renumber(slots);
    std::string result;
    for (const Slot& slot : slots) {
      const TextBlock& block = slot.shown ? shown_[slot.place] : old_[slot.place];
      const bool is_guard = guarded_ && !slot.shown && slot.place == region_.preheader.front();
      const auto rename = [&](std::string_view name) -> std::string_view {
        if (is_guard && name == old_[region_.loop.front()].name) return shown_[preheader_].name;
        if (!is_numbered(name) || number_of(name) < entry) return name;
        if (slot.shown) return defined_.contains(number_of(name)) ? name : not_shown;
        const auto found = names_.find(name);
        return found == names_.end() ? not_shown : found->second;
      };
      append_block(result, block, rename(block.name), renamed(block.body, "%", rename));
    }
    return result;
  }

 private:
  struct Slot {
    std::size_t anchor;
    bool shown;
    std::size_t place;
  };

  static std::uint64_t key(const TextBlock& block) { return key_without_numbers(block.body, all_numbers); }

  void pair(std::size_t old, std::size_t shown) {
    if (heirs_[old] != npos || partners_[shown] != npos) return;
    heirs_[old] = shown;
    partners_[shown] = old;
  }

  /// By their code, and the rest in order.
  void pair_part(Part part, Places candidates) {
    std::ranges::sort(candidates);
    for (const bool by_code : {true, false}) {
      std::unordered_map<std::uint64_t, std::deque<std::size_t>> waiting;
      for (const std::size_t block : candidates) {
        if (heirs_[block] == npos && is_numbered(old_[block].name))
          waiting[by_code ? key(old_[block]) : 0].push_back(block);
      }
      for (std::size_t i = 0; i < shown_.size(); ++i) {
        if (shown_[i].part != part || partners_[i] != npos || !is_numbered(shown_[i].name)) continue;
        std::deque<std::size_t>& alike = waiting[by_code ? key(shown_[i]) : 0];
        if (alike.empty()) continue;
        pair(alike.front(), i);
        alike.pop_front();
      }
    }
  }

  /// The blocks of the new function. One that is new goes beside the dump's previous one.
  [[nodiscard]] std::vector<Slot> arrange() const {
    Places anchors(shown_.size());
    std::size_t previous = std::ranges::min(region_.loop);
    for (std::size_t i = 0; i < shown_.size(); ++i)
      previous = anchors[i] = partners_[i] == npos ? previous : partners_[i];
    if (in_order_) std::ranges::sort(anchors);
    std::vector<Slot> slots;
    std::vector<bool> gone(old_.size());
    for (const std::size_t block : region_.loop) gone[block] = true;
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (heirs_[i] == npos && !gone[i]) slots.push_back({i, false, i});
    }
    for (std::size_t i = 0; i < shown_.size(); ++i) slots.push_back({anchors[i], true, i});
    std::ranges::stable_sort(slots, {}, &Slot::anchor);
    return slots;
  }

  /// What the rest of the function calls the values of a block that the dump shows again.
  void follow_values(const TextBlock& old, const TextBlock& shown) {
    names_[old.name] = shown.name;
    std::unordered_map<std::uint64_t, std::deque<std::string_view>> waiting;
    for_each_numbered(shown, [&](std::string_view line, std::string_view name) {
      waiting[key_without_numbers(line, all_numbers)].push_back(name);
    });
    for_each_numbered(old, [&](std::string_view line, std::string_view name) {
      std::deque<std::string_view>& alike = waiting[key_without_numbers(line, all_numbers)];
      if (alike.empty()) return;
      names_[name] = alike.front();
      alike.pop_front();
    });
  }

  /// The blocks after one of the dump's go on from its last number.
  void renumber(const std::vector<Slot>& slots) {
    for (const TextBlock& block : shown_) {
      for (const std::uint32_t number : numbers_in(block)) defined_.insert(number);
    }
    std::uint32_t next = nowhere;
    std::uint32_t spare = nowhere / 2;
    const auto give = [&](std::string_view name) {
      std::uint32_t number = next == nowhere ? number_of(name) : next++;
      while (!defined_.insert(number).second) number = spare++;
      names_[name] = '%' + std::to_string(number);
    };
    for (const Slot& slot : slots) {
      if (slot.shown) {
        const std::vector<std::uint32_t> numbers = numbers_in(shown_[slot.place]);
        if (!numbers.empty()) next = numbers.back() + 1;
        if (partners_[slot.place] != npos) follow_values(old_[partners_[slot.place]], shown_[slot.place]);
        continue;
      }
      if (is_numbered(old_[slot.place].name)) give(old_[slot.place].name);
      for_each_numbered(old_[slot.place], [&](auto /*line*/, std::string_view name) { give(name); });
    }
  }

  const Blocks& old_;
  Blocks shown_;
  LoopRegion region_;
  Places heirs_;     // of the old blocks
  Places partners_;  // of the dump's
  std::size_t preheader_ = npos;
  bool in_order_ = false;
  bool guarded_ = false;  // the old preheader is now before the new one
  std::unordered_map<std::string_view, std::string> names_;
  std::unordered_set<std::uint32_t> defined_;
};

}  // namespace

std::optional<Spliced> splice_loop(std::string_view function, std::string_view loop, std::string_view pass,
                                   bool trust_numbers) {
  const std::string entry = entry_name(function);
  const Blocks old = blocks_of(function, entry);
  Blocks shown = blocks_of(loop, entry);
  if (shown.empty()) return std::nullopt;
  if (shows_no_change(old, shown)) return Spliced{.likeness = 1};
  auto [region, likeness] = find_loop(old, shown);
  if (likeness < least_likeness) return std::nullopt;
  Splicer splicer(old, std::move(shown), std::move(region));
  splicer.pair_blocks(contains(pass, "Rotate") || contains(pass, "nswitch"));
  if (!trust_numbers && splicer.same_but_for_numbers()) return Spliced{.likeness = likeness};
  const bool whole = function.starts_with("define ");
  const std::string_view header = whole ? function.substr(0, function.find('\n') + 1) : "";
  return Spliced{std::string(header) + splicer.text(whole ? number_of(entry) : 0), splicer.seams(), likeness};
}

std::string append_loop(std::string_view function, std::string_view loop) {
  std::string result(function);
  const std::string entry = entry_name(function.empty() ? loop : function);
  std::unordered_set<std::string> known;
  for (const TextBlock& block : blocks_of(function, entry)) known.insert(block.name);
  for (TextBlock& block : blocks_of(loop, entry)) {
    block.labelled = true;
    if (!known.contains(block.name)) append_block(result, block, block.name, block.body);
  }
  return result;
}

bool differs_only_at_seams(std::string_view spliced, std::string_view shown, std::string_view loop,
                           std::size_t seams) {
  const Blocks whole = blocks_of(shown, {});
  const auto missing = [&](const Blocks& wanted) {
    std::unordered_map<std::uint64_t, std::ptrdiff_t> counts;
    for (const TextBlock& block : whole) ++counts[key_without_numbers(block.body, all_numbers)];
    return static_cast<std::size_t>(std::ranges::count_if(wanted, [&](const TextBlock& block) {
      return --counts[key_without_numbers(block.body, all_numbers)] < 0;
    }));
  };
  const Blocks guessed = blocks_of(spliced, {});
  return guessed.size() == whole.size() && missing(blocks_of(loop, {})) == 0 && missing(guessed) <= seams;
}

}  // namespace irlog::llvm
