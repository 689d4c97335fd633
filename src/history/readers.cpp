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
std::vector<std::size_t> shares(const Target& target) {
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

void Readers::each(const Target& target, const std::function<void(const Function&, std::size_t)>& visit) {
  const auto read = [&](const Run& run, const FunctionInfo& info, std::size_t place) {
    visit(Function(run, info, dialect_of_(info.unit->toolchain.compiler)), place);
  };
  const std::vector<std::size_t> bounds = shares(target);
  std::unordered_map<const Unit*, std::size_t> unit_places;
  if (bounds.size() > 2) {
    for (const Unit* unit : target.run->units()) unit_places.emplace(unit, unit_places.size());
  }
  std::vector<std::future<void>> others;
  for (std::size_t share = 1; share + 1 < bounds.size(); ++share) {
    const Run* own = &runs_.emplace_back(store_.run(target.run->info().name));
    others.push_back(std::async(std::launch::async, [&, own, share] {
      const std::vector<const Unit*> units = own->units();
      for (std::size_t i = bounds[share]; i < bounds[share + 1]; ++i) {
        const FunctionInfo* info = target.functions[i];
        read(*own, units.at(unit_places.at(info->unit))->functions.at(info - info->unit->functions.data()),
             i);
      }
    }));
  }
  for (std::size_t i = 0; i < bounds[1]; ++i) read(*target.run, *target.functions[i], i);
  for (std::future<void>& other : others) other.get();
}

}  // namespace irlog
