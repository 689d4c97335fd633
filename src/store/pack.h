#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "irlog/id.h"
#include "store/frame.h"
#include "system/files.h"

namespace irlog {

inline constexpr std::string_view pack_magic = "irlogpk1";

struct FrameEntry {
  BlobKind kind = BlobKind::table;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
  std::uint32_t first_blob = 0;  ///< blobs are numbered through the pack, index pages apart
  std::uint32_t blobs = 0;
};

/// Where an index lies: its pages are consecutive frames, one for each value of a key's top bits.
struct IndexPlace {
  std::uint32_t first_frame = 0;
  std::uint32_t page_bits = 0;

  [[nodiscard]] std::uint32_t pages() const { return 1U << page_bits; }
  [[nodiscard]] std::uint32_t page_of(std::uint32_t leading) const {
    return static_cast<std::uint32_t>(std::uint64_t{leading} >> (32 - page_bits));
  }
};

/// An immutable file of blobs, each found by its id. Every error names the file.
class Pack {
 public:
  explicit Pack(const fs::path& path);

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] std::string_view bytes() const { return file_.bytes(); }
  [[nodiscard]] const std::vector<FrameEntry>& frames() const { return frames_; }

  /// The blob's number.
  [[nodiscard]] std::optional<std::uint32_t> find(const Id& id) const;
  [[nodiscard]] Blob blob(std::uint32_t number) const;
  [[nodiscard]] std::size_t frame_of(std::uint32_t number) const;
  /// The id of every blob, by number.
  [[nodiscard]] std::vector<Id> ids() const;
  /// The numbers of the histories that have a commit with this prefix, and of a few that have none.
  [[nodiscard]] std::vector<std::uint32_t> histories_with(const IdPrefix& prefix) const;

  /// Frees the frames that were read lately.
  void forget_frames() const { recent_.clear(); }

  /// A frame as it is stored, with its checksum verified.
  [[nodiscard]] std::string_view stored(std::size_t frame) const;

  /// Throws unless every frame has its checksum.
  void verify() const;

  /// Runs `read`, and reports what it finds malformed as damage to this pack.
  template <typename Read>
  auto reading(const Read& read) const {
    try {
      return read();
    } catch (const Malformed& cause) {
      throw damaged(cause.what());
    }
  }
  [[nodiscard]] Error damaged(const std::string& cause) const;

 private:
  using BlobPage = std::vector<std::pair<Id, std::uint32_t>>;

  void read_table();
  [[nodiscard]] std::shared_ptr<const Frame> frame(std::size_t index) const;
  [[nodiscard]] const BlobPage& blob_page(std::uint32_t page) const;

  fs::path path_;
  MappedFile file_;
  std::vector<FrameEntry> frames_;
  std::uint32_t blobs_ = 0;
  IndexPlace blob_index_;
  IndexPlace commit_index_;
  std::uint32_t commit_key_bits_ = 0;
  mutable std::vector<std::optional<BlobPage>> blob_pages_;
  mutable std::vector<std::pair<std::size_t, std::shared_ptr<const Frame>>> recent_;
};

[[nodiscard]] std::uint64_t checksum(std::string_view bytes);

}  // namespace irlog
