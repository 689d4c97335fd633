#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "git/object_id.h"
#include "system/bytes.h"
#include "system/files.h"

namespace irlog::git {

/// The numbers are git's.
enum class ObjectType : std::uint8_t { commit = 1, tree = 2, blob = 3 };

/// A stretch of a file: copied from an offset in an earlier one, or new.
struct Piece {
  static constexpr std::size_t fresh = SIZE_MAX;

  std::size_t from = fresh;
  std::size_t size = 0;
};

/// Writes a git pack and its index. An object that it has already is not written again.
///
/// libgit2's pack builder would need every object whole in a database, and then search for the
/// deltas that an export knows already.
class PackFile {
 public:
  /// The files appear in `folder`, with `finish`.
  explicit PackFile(fs::path folder);
  ~PackFile();

  [[nodiscard]] std::size_t objects() const { return entries_.size(); }

  ObjectId add(ObjectType type, std::string_view content);
  /// A blob that consists of `pieces`, which refer to the blob `base` of this pack.
  ObjectId add_blob(std::string_view content, const ObjectId& base, std::span<const Piece> pieces);

  /// Returns the checksum, which names the files: `pack-CHECKSUM.pack` and `pack-CHECKSUM.idx`.
  ObjectId finish();

 private:
  struct Entry {
    std::uint64_t offset = 0;
    std::size_t size = 0;  // of the whole object
    std::uint32_t crc = 0;
    std::uint32_t depth = 0;  // in deltas
  };
  class Deflater;

  void write(Entry& entry, std::uint8_t type, std::string_view data, const Entry* base);
  void flush();
  [[nodiscard]] std::string index(const ObjectId& checksum) const;

  fs::path folder_;
  ScratchFolder scratch_;
  fs::path path_;
  Descriptor file_;
  std::unique_ptr<Deflater> deflater_;
  std::unordered_map<ObjectId, Entry, ObjectId::Hash> entries_;
  std::string buffer_;
  std::uint64_t flushed_ = 0;
  ByteWriter delta_;
};

}  // namespace irlog::git
