#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "store/layout.h"
#include "store/pack.h"

namespace irlog {

/// What a run has read so far.
struct Run::State {
  /// `packs` are the files in which to look for the run's blobs.
  State(Manifest manifest, std::vector<fs::path> packs);

  [[nodiscard]] std::size_t pack_count() const { return packs_.size(); }
  const Pack& pack(std::size_t index);

  /// Finds a blob in the run's packs, and runs `read` on it.
  template <typename Read>
  auto read(const Id& id, const Read& read) {
    const std::pair<const Pack*, Blob> found = locate(id);
    return found.first->reading([&] { return read(found.second); });
  }
  /// Likewise for a blob of one column, whose bytes `decode` gets.
  template <typename Decode>
  auto decode(const Id& id, const Decode& decode) {
    return read(id, [&](const Blob& blob) {
      ColumnReader in = blob.column(0);
      return decode(in.raw(in.left()));
    });
  }

  /// A scan is done with a unit's frames when it comes to the next.
  void turn_to(const Unit* unit);

  const Directory& directory();
  const NameIndex& names();
  /// The unit's functions have their `name` only once `spelled` has returned them.
  Unit& unit(std::size_t index);
  /// Every function with this key name, in the run's order.
  std::vector<const FunctionInfo*> spelled(const std::string& name);
  void spell_all();

  struct Source {
    std::string text;
    std::vector<std::string_view> lines;
  };

  Manifest manifest;
  std::map<Id, Rulebook> rulebooks;
  std::map<Id, Source> sources;

 private:
  std::pair<const Pack*, Blob> locate(const Id& id);

  std::vector<fs::path> pack_paths_;
  std::vector<std::unique_ptr<Pack>> packs_;
  std::optional<Directory> directory_;
  std::optional<NameIndex> names_;
  std::vector<std::unique_ptr<Unit>> units_;
  bool all_spelled_ = false;
  const Unit* current_unit_ = nullptr;
};

}  // namespace irlog
