#pragma once

#include <functional>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "store/pack_writer.h"
#include "store/run_state.h"

namespace irlog {

/// Copies runs into new packs, without the blobs that their destination has.
///
/// It checks each blob against its id and encodes it afresh. So the packs hold nothing that is
/// damaged, and nothing of another run that shared a frame with it.
class RunCopier {
 public:
  /// The destination's pack that has a blob.
  using PackWith = std::function<std::optional<Id>(const Id& blob)>;

  enum class Destination : std::uint8_t {
    store,
    remote,  ///< packs are not queried there, and travel whole: they are small and have no commit index
  };

  struct NewPack {
    Id id;
    fs::path path;
    std::vector<Id> blobs;
  };

  /// The packs are written into `folder`.
  RunCopier(fs::path folder, Destination destination, PackWith pack_with);

  /// Copies the run of this manifest, whose blobs are in `packs`. Returns its manifest at the destination.
  [[nodiscard]] Manifest copy(const Manifest& manifest, std::vector<fs::path> packs);

  [[nodiscard]] const std::vector<NewPack>& packs() const { return packs_; }

 private:
  /// If the destination has the blob, the run will name the pack that it is in.
  bool lacks(const Id& blob);
  PackWriter& writer();
  void close_pack();
  void close_pack_if_due();
  void copy_bytes(Run::State& from, BlobKind kind, const Id& id);
  void copy_function(const Run& run, const FunctionInfo& function, bool in_new_unit);
  void copy_unit(const Run& run, Run::State& from, const Unit& unit, const Id& id);

  fs::path folder_;
  Destination destination_;
  PackWith pack_with_;
  std::optional<PackWriter> open_;
  std::vector<NewPack> packs_;
  std::unordered_map<Id, Id, Id::Hash> copied_;  // each blob of `packs_`, with its pack
  std::set<Id> used_;                            // by the run that is being copied
};

}  // namespace irlog
