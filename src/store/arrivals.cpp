#include "store/arrivals.h"

#include <span>

#include "irlog/writers.h"

namespace irlog {
namespace {

constexpr std::size_t longest_prefix = 100;
constexpr std::int64_t year_10000 = 253'402'300'800;

std::string checked_prefix(std::string prefix) {
  while (prefix.ends_with('/')) prefix.pop_back();
  RunWriter::check_name(std::nullopt, prefix);
  if (prefix.size() > longest_prefix)
    throw Error("'" + prefix + "' is too long for the start of a run's name",
                "give a --name of at most 100 bytes");
  return prefix + '/';
}

/// Nothing if there is no store there yet.
std::optional<Lock> lock_of(const fs::path& store) {
  if (!fs::exists(store) || fs::is_empty(store)) return std::nullopt;
  return Lock(Store::create(store).folder(), Lock::Mode::shared);
}

std::string free_name(std::string name, const Id& id, const std::set<std::string>& taken) {
  if (name.size() <= longest_run_name && !taken.contains(name)) return name;
  const std::string digits = id.hex();
  if (name.size() + 1 + digits.size() > longest_run_name) {
    name.resize(longest_run_name - 1 - digits.size());
    while (static_cast<unsigned char>(name.back()) >= 0x80) name.pop_back();  // it may be half a character
  }
  const std::string brief = name + '-' + id.abbreviated();
  return taken.contains(brief) ? name + '-' + digits : brief;
}

}  // namespace

Arrivals::Arrivals(fs::path store, const std::string& prefix)
    : store_(std::move(store)),
      prefix_(checked_prefix(prefix)),
      lock_(lock_of(store_)),
      known_(lock_ ? runs_under_prefix() : std::set<Id>{}),
      stock_(store_),
      copier_(folder_.path(), RunCopier::Destination::store,
              [this](const Id& blob) { return stock_.pack_with(blob); }) {}

std::set<Id> Arrivals::runs_under_prefix() const {
  std::set<Id> ids;
  for (const RunFile& run : list_runs(store_)) {
    if (run.name.starts_with(prefix_)) ids.insert(read_manifest(run.path).id);
  }
  return ids;
}

void Arrivals::add(const Manifest& manifest, std::vector<fs::path> packs) {
  RunWriter::check_name(std::nullopt, manifest.info.name);
  if (manifest.info.time < 0 || manifest.info.time >= year_10000) throw Error("its time is out of range");
  for (fs::path& own : pack_paths(store_, stock_.packs())) packs.push_back(std::move(own));
  const std::size_t earlier = copier_.packs().size();
  verified_.emplace_back(copier_.copy(manifest, std::move(packs)), 0);
  for (const RunCopier::NewPack& pack : std::span(copier_.packs()).subspan(earlier))
    verified_.back().second += fs::file_size(pack.path);
}

std::vector<Arrivals::Added> Arrivals::publish() {
  if (verified_.empty()) return {};
  std::ignore = Store::create(store_);
  if (!lock_) lock_ = lock_of(store_);
  for (const RunCopier::NewPack& pack : copier_.packs()) {
    PendingFile file(packs_folder(store_));
    file.write(MappedFile(pack.path).bytes());
    file.publish(pack_path(store_, pack.id), true);
  }

  const Lock naming(runs_folder(store_), Lock::Mode::exclusive);
  known_ = runs_under_prefix();  // another fetch may have been quicker
  std::set<std::string> taken;
  std::uint32_t sequence = 0;
  for (const RunFile& run : list_runs(store_)) {
    taken.insert(run.name);
    sequence = run.sequence;
  }
  std::vector<Added> added;
  for (auto& [manifest, bytes] : verified_) {
    if (has_run(manifest.id)) continue;
    manifest.info.name = free_name(prefix_ + manifest.info.name, manifest.id, taken);
    taken.insert(manifest.info.name);
    added.push_back({manifest.info, bytes + write_manifest(store_, ++sequence, manifest)});
  }
  return added;
}

}  // namespace irlog
