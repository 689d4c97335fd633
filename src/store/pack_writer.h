#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "irlog/object_ids.h"
#include "store/pack.h"

namespace irlog {

/// Each commit's `Id::leading`, as four bytes.
[[nodiscard]] std::string commit_keys(const std::vector<CommitIds>& ids);

/// Writes a pack, which appears only when it is published.
class PackWriter {
 public:
  explicit PackWriter(const fs::path& folder);

  [[nodiscard]] bool empty() const { return numbers_.empty(); }
  [[nodiscard]] bool contains(const Id& id) const { return numbers_.contains(id); }
  [[nodiscard]] std::size_t indexed_commits() const { return commits_.size(); }
  /// Of the frames that are closed.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Adds a blob, unless it has one of this id. `write` must write one blob to the frame.
  void add(BlobKind kind, const Id& id, const std::function<void(FrameWriter&)>& write);
  /// Adds a blob of one column.
  void add(BlobKind kind, const Id& id, std::string_view bytes);
  /// Adds a frame of another pack as it is stored there. `ids` are those of its blobs.
  void copy_frame(BlobKind kind, std::string_view stored, std::span<const Id> ids);
  /// Enters a history's commits in the index. `keys` are from `commit_keys`.
  void index_commits(const Id& history, std::string_view keys);

  /// Writes the rest. Returns the hash of the table of frames, which covers all through their checksums.
  Id finish();
  /// Requires `finish`.
  void publish(const fs::path& path, bool durable) { file_.publish(path, durable); }

 private:
  struct OpenFrame {
    FrameWriter frame;
    std::vector<Id> ids;
  };

  void write_page(FrameWriter& page);
  void close_frame(BlobKind kind);
  IndexPlace write_blob_index();
  IndexPlace write_commit_index(std::uint32_t key_bits);

  PendingFile file_;
  std::array<OpenFrame, blob_kinds> open_;
  std::vector<FrameEntry> frames_;
  std::uint64_t size_ = 0;
  std::uint32_t blobs_ = 0;
  std::unordered_map<Id, std::uint32_t, Id::Hash> numbers_;
  std::vector<std::uint32_t> commits_;                 // keys
  std::vector<std::pair<Id, std::size_t>> histories_;  // each with its end in `commits_`
};

}  // namespace irlog
