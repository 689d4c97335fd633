#include "store/pack.h"

#include <algorithm>
#include <tuple>

namespace irlog {
namespace {

constexpr std::size_t trailer_size = 16;
/// A scan goes through a unit in source order, but its frames are in the order of compiling, so it
/// needs all of them at once.
constexpr std::size_t recent_frames = 256;

}  // namespace

std::uint64_t checksum(std::string_view bytes) { return Id::of(bytes).low; }

Pack::Pack(const fs::path& path) : path_(path), file_(path) {
  reading([&] { read_table(); });
}

Error Pack::damaged(const std::string& cause) const {
  return Error(path_.string() + " is damaged: " + cause, "'irlog fsck' says which runs that affects");
}

void Pack::read_table() {
  const std::string_view all = bytes();
  if (all.size() < pack_magic.size() + trailer_size || !all.starts_with(pack_magic)) {
    throw Malformed("it does not begin as a pack does");
  }
  const std::size_t table_end = all.size() - trailer_size;
  ByteReader trailer(all.substr(table_end));
  const auto table_size = trailer.word<std::uint64_t>();
  if (table_size > table_end ||
      checksum(all.substr(table_end - table_size, table_size)) != trailer.word<std::uint64_t>()) {
    throw Malformed("its table of frames is cut off or fails its checksum");
  }
  ByteReader in(all.substr(table_end - table_size, table_size));
  std::uint64_t offset = pack_magic.size();
  frames_.resize(in.count());
  for (FrameEntry& frame : frames_) {
    frame = {static_cast<BlobKind>(in.below(blob_kinds)),
             offset,
             in.number(),
             in.word<std::uint64_t>(),
             blobs_,
             in.number()};
    offset += frame.size;
    blobs_ += frame.blobs;
  }
  if (offset != table_end - table_size) throw Malformed("its frames do not fill it");
  for (IndexPlace* index : {&blob_index_, &commit_index_}) {
    *index = {in.below(frames_.size()), in.below(24)};
    ByteReader::checked(index->first_frame + index->pages() - 1, frames_.size());
  }
  commit_key_bits_ = in.below(33);
  if (commit_key_bits_ < commit_index_.page_bits) throw Malformed("its commit index has no valid shape");
  blob_pages_.resize(blob_index_.pages());
}

std::string_view Pack::stored(std::size_t frame) const {
  const FrameEntry& entry = frames_[frame];
  const std::string_view stored = bytes().substr(entry.offset, entry.size);
  if (checksum(stored) != entry.checksum) {
    throw damaged("the frame at offset " + std::to_string(entry.offset) + " fails its checksum");
  }
  return stored;
}

void Pack::verify() const {
  for (std::size_t frame = 0; frame < frames_.size(); ++frame) std::ignore = stored(frame);
}

std::shared_ptr<const Frame> Pack::frame(std::size_t index) const {
  auto found = std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first == index; });
  if (found == recent_.end()) {
    auto frame = reading([&] { return std::make_shared<const Frame>(stored(index)); });
    if (recent_.size() == recent_frames) recent_.pop_back();
    found = recent_.emplace(recent_.end(), index, std::move(frame));
  }
  std::rotate(recent_.begin(), found, std::next(found));
  return recent_.front().second;
}

const Pack::BlobPage& Pack::blob_page(std::uint32_t page) const {
  if (!blob_pages_[page]) {
    blob_pages_[page] = reading([&] {
      const Frame frame(stored(blob_index_.first_frame + page));
      BlobPage entries;
      ColumnReader numbers = frame.column(0, 1);
      for (ColumnReader ids = frame.column(0, 0); !ids.done();) {
        entries.emplace_back(ids.word<Id>(), numbers.below(blobs_));
      }
      return entries;
    });
  }
  return *blob_pages_[page];
}

std::optional<std::uint32_t> Pack::find(const Id& id) const {
  const BlobPage& page = blob_page(blob_index_.page_of(id.leading()));
  const auto found = std::lower_bound(page.begin(), page.end(), std::pair(id, 0U));
  if (found == page.end() || found->first != id) return std::nullopt;
  return found->second;
}

std::size_t Pack::frame_of(std::uint32_t number) const {
  const auto entry = std::partition_point(frames_.begin(), frames_.end(), [&](const FrameEntry& frame) {
    return frame.first_blob + frame.blobs <= number;
  });
  if (entry == frames_.end()) throw damaged("an index names a blob that it does not have");
  return static_cast<std::size_t>(entry - frames_.begin());
}

Blob Pack::blob(std::uint32_t number) const {
  const std::size_t index = frame_of(number);
  return {frame(index), number - frames_[index].first_blob};
}

std::vector<Id> Pack::ids() const {
  std::vector<Id> ids(blobs_);
  for (std::uint32_t page = 0; page < blob_index_.pages(); ++page) {
    for (const auto& [id, number] : blob_page(page)) ids[number] = id;
  }
  return ids;
}

std::vector<std::uint32_t> Pack::histories_with(const IdPrefix& prefix) const {
  const std::uint32_t shift = 32 - commit_key_bits_;
  const std::uint64_t first = std::uint64_t{prefix.first.leading()} >> shift;
  const std::uint64_t last = std::uint64_t{prefix.last.leading()} >> shift;
  std::vector<std::uint32_t> found;
  reading([&] {
    for (std::uint32_t page = commit_index_.page_of(prefix.first.leading());
         page <= commit_index_.page_of(prefix.last.leading()); ++page) {
      const Frame frame(stored(commit_index_.first_frame + page));
      std::uint64_t key = std::uint64_t{page} << (commit_key_bits_ - commit_index_.page_bits);
      ColumnReader low = frame.column(0, 1);
      ColumnReader high = frame.column(0, 2);
      for (ColumnReader steps = frame.column(0, 0); !steps.done() && key <= last;) {
        key += steps.number();
        const std::uint32_t history = low.word<std::uint8_t>() | high.number() << 8;
        if (first <= key && key <= last) found.push_back(history);
      }
    }
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace irlog
