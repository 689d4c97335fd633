#include "store/pack_writer.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace irlog {
namespace {

/// The size from which a frame is closed. A query decompresses whole frames, but histories in one
/// frame share its strings, which at half the size cost a byte more for each commit.
constexpr std::size_t frame_size(BlobKind kind) {
  constexpr std::size_t kilobyte = 1024;
  switch (kind) {
    case BlobKind::table:
      return 0;
    case BlobKind::source:
      return 64 * kilobyte;
    case BlobKind::attachments:
      return 256 * kilobyte;
    default:
      return 512 * kilobyte;
  }
}

constexpr std::size_t blobs_in_page = 512;
constexpr std::size_t commits_in_page = 8192;
/// Keys are this much longer than it takes to count the commits. A search then opens a history in
/// vain about once in six times, and each further bit would halve that at a bit for each commit.
constexpr std::uint32_t spare_key_bits = 2;

std::uint32_t bits_to_count(std::size_t count) { return static_cast<std::uint32_t>(std::bit_width(count)); }

}  // namespace

std::string commit_keys(const std::vector<CommitIds>& ids) {
  ByteWriter keys;
  for (const CommitIds& commit : ids) keys.word(commit.commit.leading());
  return std::string(keys.bytes());
}

PackWriter::PackWriter(const fs::path& folder) : file_(folder) { file_.write(pack_magic); }

void PackWriter::add(BlobKind kind, const Id& id, const std::function<void(FrameWriter&)>& write) {
  if (!numbers_.emplace(id, 0).second) return;
  OpenFrame& open = open_[number(kind)];
  write(open.frame);
  open.ids.push_back(id);
  if (open.frame.size() >= frame_size(kind)) close_frame(kind);
}

void PackWriter::add(BlobKind kind, const Id& id, std::string_view bytes) {
  add(kind, id, [&](FrameWriter& frame) {
    frame.begin_blob();
    frame.column(0).raw(bytes);
    frame.end_blob();
  });
}

void PackWriter::copy_frame(BlobKind kind, std::string_view stored, std::span<const Id> ids) {
  file_.write(stored);
  size_ += stored.size();
  frames_.push_back(
      {kind, 0, stored.size(), checksum(stored), blobs_, static_cast<std::uint32_t>(ids.size())});
  for (const Id& id : ids) numbers_[id] = blobs_++;
}

void PackWriter::close_frame(BlobKind kind) {
  OpenFrame& open = open_[number(kind)];
  if (open.ids.empty()) return;
  copy_frame(kind, open.frame.compress(), open.ids);
  open = {};
}

void PackWriter::index_commits(const Id& history, std::string_view keys) {
  for (ByteReader in(keys); !in.done();) commits_.push_back(in.word<std::uint32_t>());
  histories_.emplace_back(history, commits_.size());
}

void PackWriter::write_page(FrameWriter& page) {
  page.end_blob();
  copy_frame(BlobKind::index_page, page.compress(), {});
}

IndexPlace PackWriter::write_blob_index() {
  std::vector<std::pair<Id, std::uint32_t>> entries(numbers_.begin(), numbers_.end());
  std::ranges::sort(entries);
  const IndexPlace place{static_cast<std::uint32_t>(frames_.size()),
                         bits_to_count(entries.size() / blobs_in_page)};
  auto entry = entries.begin();
  for (std::uint32_t number = 0; number < place.pages(); ++number) {
    FrameWriter page;
    for (; entry != entries.end() && place.page_of(entry->first.leading()) == number; ++entry) {
      page.column(0).word(entry->first);
      page.column(1).number(entry->second);
    }
    write_page(page);
  }
  return place;
}

IndexPlace PackWriter::write_commit_index(std::uint32_t key_bits) {
  const IndexPlace place{static_cast<std::uint32_t>(frames_.size()),
                         bits_to_count(commits_.size() / commits_in_page)};
  // Keys are uniform, so dealing them into buckets by their top bits all but sorts them.
  const IndexPlace buckets{0, std::max(place.page_bits, std::min(key_bits - spare_key_bits, 18U))};
  std::vector<std::uint32_t> starts(buckets.pages() + 1);
  for (const std::uint32_t key : commits_) ++starts[buckets.page_of(key) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint64_t> entries(commits_.size());
  std::size_t commit = 0;
  for (const auto& [history, end] : histories_) {
    const std::uint32_t number = numbers_.at(history);
    for (; commit < end; ++commit) {
      entries[starts[buckets.page_of(commits_[commit])]++] = std::uint64_t{commits_[commit]} << 32 | number;
    }
  }
  for (std::uint32_t bucket = 0, begin = 0; bucket < buckets.pages(); begin = starts[bucket++]) {
    if (starts[bucket] - begin > 1) std::sort(entries.begin() + begin, entries.begin() + starts[bucket]);
  }

  auto entry = entries.begin();
  for (std::uint32_t number = 0; number < place.pages(); ++number) {
    FrameWriter page;
    ColumnWriter& steps = page.column(0);
    ColumnWriter& low = page.column(1);
    ColumnWriter& high = page.column(2);
    std::uint64_t last = std::uint64_t{number} << (key_bits - place.page_bits);
    for (; entry != entries.end() && place.page_of(static_cast<std::uint32_t>(*entry >> 32)) == number;
         ++entry) {
      const std::uint64_t key = *entry >> (64 - key_bits);
      steps.number(key - std::exchange(last, key));
      low.word(static_cast<std::uint8_t>(*entry));
      high.number(static_cast<std::uint32_t>(*entry) >> 8);
    }
    write_page(page);
  }
  return place;
}

Id PackWriter::finish() {
  for (std::size_t kind = 0; kind < blob_kinds; ++kind) close_frame(static_cast<BlobKind>(kind));
  const std::uint32_t key_bits = std::min(bits_to_count(commits_.size()) + spare_key_bits, 32U);
  const std::array indexes{write_blob_index(), write_commit_index(key_bits)};
  ByteWriter table;
  table.number(frames_.size());
  for (const FrameEntry& frame : frames_) {
    table.number(number(frame.kind));
    table.number(frame.size);
    table.word(frame.checksum);
    table.number(frame.blobs);
  }
  for (const IndexPlace& index : indexes) {
    table.number(index.first_frame);
    table.number(index.page_bits);
  }
  table.number(key_bits);
  const Id id = Id::of(table.bytes());
  table.word(std::uint64_t{table.size()});
  table.word(id.low);
  file_.write(table.bytes());
  return id;
}

}  // namespace irlog
