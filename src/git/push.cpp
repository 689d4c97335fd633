#include "git/push.h"

#include <algorithm>
#include <unordered_map>

#include "git/interruption.h"
#include "git/remote_layout.h"
#include "git/transport.h"
#include "store/run_copier.h"

namespace irlog::git {
namespace {

/// Each blob that the remote has, with its pack.
std::unordered_map<Id, Id, Id::Hash> remote_blobs(Transport& transport, const Refs& there) {
  std::unordered_map<Id, Id, Id::Hash> blobs;
  const std::vector<Id> known = packs.ids(there);
  if (!known.empty()) transport.fetch({inventories.prefix() + '*'});
  for (const Id& pack : known) {
    try {
      for (const Id& blob : decode_inventory(inventories.get(transport.repository(), pack, there)))
        blobs.emplace(blob, pack);
    } catch (const Error&) {
      continue;  // what a pack is not known to hold is sent again
    }
  }
  return blobs;
}

}  // namespace

std::vector<Pushed> push(const Store& store, const std::vector<std::string>& runs,
                         const std::string& remote) {
  const Lock in_use(store.folder(), Lock::Mode::shared);
  std::vector<Manifest> local(runs.size());
  std::ranges::transform(runs, local.begin(),
                         [&](const std::string& name) { return find_manifest(store.folder(), name); });
  Transport transport(remote, Address::Use::push);
  const Refs there = transport.list(our_refs);

  std::optional<std::unordered_map<Id, Id, Id::Hash>> held;
  const ScratchFolder folder;
  RunCopier copier(folder.path(), RunCopier::Destination::remote, [&](const Id& blob) {
    stop_if_interrupted();
    const auto found = held->find(blob);
    return found == held->end() ? std::nullopt : std::optional(found->second);
  });
  Refs data;
  Refs new_runs;
  std::vector<Pushed> result;
  for (const Manifest& manifest : local) {
    const std::string ref = manifests.ref(manifest.id);
    Pushed& pushed =
        result.emplace_back(Pushed{manifest.info, there.contains(ref) || new_runs.contains(ref)});
    if (pushed.was_there) continue;
    if (!held) held = remote_blobs(transport, there);
    const std::size_t earlier = copier.packs().size();
    const std::string bytes = encode(copier.copy(manifest, pack_paths(store.folder(), manifest.packs)));
    manifests.put(transport.repository(), manifest.id, bytes, new_runs);
    pushed.bytes = bytes.size();
    for (const RunCopier::NewPack& pack : std::span(copier.packs()).subspan(earlier)) {
      packs.put(transport.repository(), pack.id, MappedFile(pack.path).bytes(), data);
      inventories.put(transport.repository(), pack.id, encode_inventory(pack.blobs), data);
      pushed.bytes += fs::file_size(pack.path);
    }
  }
  std::erase_if(data, [&](const auto& ref) { return there.contains(ref.first); });
  transport.create(std::move(data), std::move(new_runs));
  return result;
}

}  // namespace irlog::git
