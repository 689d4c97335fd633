#include "history/readers.h"

#include <algorithm>
#include <future>
#include <thread>
#include <unordered_map>

namespace irlog {
namespace {

/// Fewer do not repay opening a run.
constexpr std::uint64_t commits_for_a_thread = 20'000;

/// Where each thread's functions begin, and the last one's end. Neighbours share frames, so they stay
/// together.
std::vector<std::size_t> stretches(const Target& target) {
  std::uint64_t total = 0;
  for (const FunctionInfo* info : target.functions) total += info->commits;
  const std::uint64_t threads = std::clamp<std::uint64_t>(total / commits_for_a_thread, 1,
                                                          std::max(1U, std::thread::hardware_concurrency()));
  std::vector<std::size_t> bounds{0};
  std::uint64_t so_far = 0;
  for (std::size_t i = 0; i < target.functions.size(); ++i) {
    if (so_far * threads >= total * bounds.size() && i > 0) bounds.push_back(i);
    so_far += target.functions[i]->commits;
  }
  bounds.push_back(target.functions.size());
  return bounds;
}

}  // namespace

/// A target as one thread sees it, in its own run.
class Readers::Share {
 public:
  Share(const Target& target, const Run& own, DialectOf dialect_of)
      : target_(target), own_(own), dialect_of_(dialect_of) {
    if (&own == target.run) return;
    for (const Unit* unit : target.run->units()) places_.emplace(unit, places_.size());
  }

  [[nodiscard]] Function read(std::size_t place) const {
    const FunctionInfo* info = target_.functions[place];
    if (!places_.empty()) {
      if (units_.empty()) units_ = own_.units();
      info = &units_.at(places_.at(info->unit))->functions.at(info - info->unit->functions.data());
    }
    return {own_, *info, dialect_of_(info->unit->toolchain.compiler)};
  }

 private:
  const Target& target_;
  const Run& own_;
  DialectOf dialect_of_;
  std::unordered_map<const Unit*, std::size_t> places_;
  mutable std::vector<const Unit*> units_;
};

void Readers::in_parallel(std::span<const Target> targets,
                          const std::function<void(std::span<const Share>, std::size_t)>& visit) {
  const std::vector<std::size_t> bounds = stretches(targets.front());
  std::vector<std::vector<Share>> shares(bounds.size() - 1);
  for (std::size_t thread = 0; thread < shares.size(); ++thread) {
    for (const Target& target : targets) {
      const std::tuple key(target.run->info().name, thread, shares[thread].size());
      if (thread > 0 && !runs_.contains(key)) runs_.emplace(key, store_.run(target.run->info().name));
      shares[thread].emplace_back(target, thread == 0 ? *target.run : runs_.at(key), dialect_of_);
    }
  }
  const auto work = [&](std::size_t thread) {
    for (std::size_t place = bounds[thread]; place < bounds[thread + 1]; ++place)
      visit(shares[thread], place);
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < shares.size(); ++thread)
    others.push_back(std::async(std::launch::async, work, thread));
  work(0);
  for (std::future<void>& other : others) other.get();
}

void Readers::each(const Target& target, const std::function<void(const Function&, std::size_t)>& visit) {
  in_parallel({&target, 1},
              [&](std::span<const Share> shares, std::size_t place) { visit(shares[0].read(place), place); });
}

void Readers::each_pair(const Target& a, const Target& b,
                        const std::function<void(const Function&, const Function&, std::size_t)>& visit) {
  in_parallel(std::array{a, b}, [&](std::span<const Share> shares, std::size_t place) {
    visit(shares[0].read(place), shares[1].read(place), place);
  });
}

}  // namespace irlog
