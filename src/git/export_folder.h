#pragma once

#include <optional>
#include <set>
#include <string>

#include "git/repository.h"

namespace irlog::git {

/// The bare repository that an export goes into.
///
/// A file in it says which packs, branches and tags irlog wrote, so that the next export replaces
/// those and nothing else.
class ExportFolder {
 public:
  /// Throws unless `folder` is missing, empty, or an export whose branches and tags are unchanged.
  explicit ExportFolder(const fs::path& folder);
  ExportFolder(const ExportFolder&) = delete;
  ExportFolder& operator=(const ExportFolder&) = delete;
  /// Without `publish`, this leaves the folder as it was.
  ~ExportFolder();

  [[nodiscard]] fs::path packs() const { return folder_ / "objects/pack"; }
  /// A pack that was written there.
  void add_pack(const ObjectId& checksum) { new_.packs.insert(checksum); }
  /// Makes these the branches and tags, and `head` the current branch.
  void publish(const Refs& refs, const std::string& head);

 private:
  struct Contents {
    std::set<ObjectId> packs;
    std::set<ObjectId> refs;  // a hash of all branches and tags; of two sets while one replaces the other
  };

  void open();
  void discard() noexcept;
  void replace_file(const char* name, std::string_view text) const;
  void write_marker(const Contents& contents) const;
  void remove_packs(const std::set<ObjectId>& packs, const std::set<ObjectId>& but) const;

  fs::path folder_;
  bool made_ = false;
  Lock lock_;
  bool was_empty_ = false;
  bool published_ = false;
  std::optional<Repository> repository_;
  Contents old_;
  Contents new_;
};

}  // namespace irlog::git
