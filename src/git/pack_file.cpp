// The formats are those of gitformat-pack(5): a pack of version 2, and an index of version 2.

#include "git/pack_file.h"

#define ZLIB_CONST
#include <fcntl.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace irlog::git {
namespace {

constexpr std::uint8_t offset_delta = 6;
/// Git's own default. Reading a version takes a step for each delta beneath it.
constexpr std::uint32_t deepest_delta = 50;
/// A delta's offsets have 32 bits, and zlib's sizes too.
constexpr std::size_t largest_object = std::size_t{1} << 31;
constexpr std::size_t buffer_size = std::size_t{1} << 20;

void append_big_endian(std::string& out, std::uint64_t number, int bytes) {
  while (bytes-- > 0) out += static_cast<char>(number >> (8 * bytes));
}

std::string pack_header(std::size_t objects) {
  std::string header = "PACK";
  append_big_endian(header, 2, 4);
  append_big_endian(header, objects, 4);
  return header;
}

ObjectId id_of(ObjectType type, std::string_view content) {
  if (content.size() >= largest_object) throw Error("a function's text is over the limit of 2 GB");
  static constexpr std::array<std::string_view, 4> names{"", "commit ", "tree ", "blob "};
  return ObjectId::of(
      {names.at(static_cast<std::size_t>(type)), std::to_string(content.size()) + '\0', content});
}

void write_copy(ByteWriter& delta, std::size_t from, std::size_t size) {
  const std::uint64_t fields = from | std::uint64_t{size} << 32;
  std::string bytes(1, '\x80');
  for (int i = 0; i < 7; ++i) {
    const auto byte = static_cast<char>(fields >> (8 * i));
    if (byte == 0) continue;
    bytes.front() |= static_cast<char>(1 << i);
    bytes += byte;
  }
  delta.raw(bytes);
}

void write_pieces(ByteWriter& delta, std::string_view content, std::span<const Piece> pieces) {
  for (const Piece& piece : pieces) {
    const std::size_t most = piece.from == Piece::fresh ? 0x7f : 0xffffff;
    for (std::size_t done = 0; done < piece.size; done += most) {
      const std::size_t size = std::min(most, piece.size - done);
      if (piece.from == Piece::fresh) {
        delta.text(content.substr(done, size));
      } else {
        write_copy(delta, piece.from + done, size);
      }
    }
    content.remove_prefix(piece.size);
  }
}

void append_base_distance(std::string& out, std::uint64_t distance) {
  std::string bytes(1, static_cast<char>(distance & 0x7f));
  while ((distance >>= 7) != 0) bytes += static_cast<char>(0x80 | --distance);
  out.append(bytes.rbegin(), bytes.rend());
}

}  // namespace

/// Keeps zlib's streams, since setting one up costs more than most objects do.
class PackFile::Deflater {
 public:
  Deflater() {
    if (deflateInit(&fast_, Z_BEST_SPEED) != Z_OK ||
        deflateInit2(&storing_, Z_NO_COMPRESSION, Z_DEFLATED, 9, 1, Z_DEFAULT_STRATEGY) != Z_OK) {
      throw Error("zlib cannot start");
    }
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() {
    deflateEnd(&fast_);
    deflateEnd(&storing_);
  }

  void append(std::string& out, std::string_view data) {
    z_stream& stream = data.size() < worth_compressing ? storing_ : fast_;
    deflateReset(&stream);
    const std::size_t start = out.size();
    out.resize(start + deflateBound(&stream, data.size()));
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = static_cast<uInt>(data.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data() + start);
    stream.avail_out = static_cast<uInt>(out.size() - start);
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END) throw Error("zlib cannot compress an object");
    out.resize(out.size() - stream.avail_out);
  }

 private:
  static constexpr std::size_t worth_compressing = 128;

  z_stream fast_{};
  z_stream storing_{};
};

PackFile::PackFile(fs::path folder)
    : folder_(std::move(folder)),
      scratch_(folder_),
      path_(scratch_.path() / "pack"),
      file_(path_, O_WRONLY | O_CREAT),
      deflater_(std::make_unique<Deflater>()),
      buffer_(pack_header(0)) {}

PackFile::~PackFile() = default;

ObjectId PackFile::add(ObjectType type, std::string_view content) {
  const ObjectId id = id_of(type, content);
  const auto [entry, is_new] = entries_.try_emplace(id, Entry{.size = content.size()});
  if (is_new) write(entry->second, static_cast<std::uint8_t>(type), content, nullptr);
  return id;
}

ObjectId PackFile::add_blob(std::string_view content, const ObjectId& base, std::span<const Piece> pieces) {
  const Entry& earlier = entries_.at(base);
  delta_.clear();
  delta_.number(earlier.size);
  delta_.number(content.size());
  write_pieces(delta_, content, pieces);
  if (earlier.depth == deepest_delta || delta_.size() >= content.size())
    return add(ObjectType::blob, content);
  const ObjectId id = id_of(ObjectType::blob, content);
  const auto [entry, is_new] =
      entries_.try_emplace(id, Entry{.size = content.size(), .depth = earlier.depth + 1});
  if (is_new) write(entry->second, offset_delta, delta_.bytes(), &earlier);
  return id;
}

void PackFile::write(Entry& entry, std::uint8_t type, std::string_view data, const Entry* base) {
  const std::size_t start = buffer_.size();
  entry.offset = flushed_ + start;
  buffer_ += static_cast<char>(type << 4 | (data.size() & 0xf));
  for (std::size_t rest = data.size() >> 4; rest != 0; rest >>= 7) {
    buffer_.back() |= '\x80';
    buffer_ += static_cast<char>(rest & 0x7f);
  }
  if (base != nullptr) append_base_distance(buffer_, entry.offset - base->offset);
  deflater_->append(buffer_, data);
  entry.crc = crc32_z(0, reinterpret_cast<const Bytef*>(buffer_.data() + start), buffer_.size() - start);
  if (buffer_.size() >= buffer_size) flush();
}

void PackFile::flush() {
  file_.write(buffer_, folder_);
  flushed_ += buffer_.size();
  buffer_.clear();
}

std::string PackFile::index(const ObjectId& checksum) const {
  std::vector<std::pair<ObjectId, Entry>> sorted(entries_.begin(), entries_.end());
  std::ranges::sort(sorted, [](const auto& a, const auto& b) { return a.first < b.first; });
  std::array<std::uint32_t, 256> up_to_first_byte{};
  for (const auto& [id, entry] : sorted) ++up_to_first_byte[id.digest.front()];
  std::partial_sum(up_to_first_byte.begin(), up_to_first_byte.end(), up_to_first_byte.begin());

  std::string out = "\xfftOc";
  append_big_endian(out, 2, 4);
  for (const std::uint32_t count : up_to_first_byte) append_big_endian(out, count, 4);
  for (const auto& [id, entry] : sorted) out += id.bytes();
  for (const auto& [id, entry] : sorted) append_big_endian(out, entry.crc, 4);
  constexpr std::uint64_t far = std::uint64_t{1} << 31;
  std::string far_offsets;
  for (const auto& [id, entry] : sorted) {
    append_big_endian(out, entry.offset < far ? entry.offset : far | far_offsets.size() / 8, 4);
    if (entry.offset >= far) append_big_endian(far_offsets, entry.offset, 8);
  }
  out.append(far_offsets).append(checksum.bytes());
  return out.append(ObjectId::of({out}).bytes());
}

ObjectId PackFile::finish() {
  flush();
  Descriptor(path_, O_WRONLY).write(pack_header(entries_.size()), folder_);
  const ObjectId checksum = ObjectId::of({MappedFile(path_).bytes()});
  file_.write(checksum.bytes(), folder_);
  const std::string name = "pack-" + checksum.hex();
  fs::rename(path_, folder_ / (name + ".pack"));
  // Git takes no notice of a pack until it has an index.
  PendingFile index_file(folder_);
  index_file.write(index(checksum));
  index_file.publish(folder_ / (name + ".idx"), false);
  return checksum;
}

}  // namespace irlog::git
