#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/symbols.h"
#include "system/bytes.h"

namespace irlog {

/// What the blobs of a frame are. The numbers are part of the format.
enum class BlobKind : std::uint8_t { history, attachments, source, table, commit_keys, index_page };
inline constexpr std::size_t blob_kinds = 6;

/// One column of the frame being written. Its strings are numbered in the order of first use.
class ColumnWriter : public ByteWriter {
 public:
  void symbol(Symbol symbol) {
    if (irlog::number(symbol) >= codes_.size()) codes_.resize(source_->size());
    std::uint32_t& code = codes_[symbol];
    if (code == 0) return first_use(symbol);
    number(code);
  }

 private:
  friend class FrameWriter;

  void first_use(Symbol symbol);

  const Symbols* source_ = nullptr;
  Table<Symbol, std::uint32_t> codes_;  // of the source's symbols; 0 until looked up
  std::unique_ptr<Symbols> strings_;
  std::vector<std::uint32_t> ends_;     // for each blob, of its bytes
  std::vector<std::uint32_t> defined_;  // for each blob, how many strings there were at its end
};

/// Gathers blobs of one kind. Like columns of all its blobs lie together, where they compress best.
class FrameWriter {
 public:
  /// Begins a blob. Its symbols, if it has any, are from `symbols`.
  void begin_blob(std::shared_ptr<const Symbols> symbols = nullptr);
  /// The reference lasts as long as this frame.
  ColumnWriter& column(std::size_t index);
  void end_blob();

  /// Before compression.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::string compress() const;

 private:
  std::shared_ptr<const Symbols> symbols_;
  std::deque<ColumnWriter> columns_;
  std::uint32_t blobs_ = 0;
};

class ColumnReader : public ByteReader {
 public:
  ColumnReader() = default;
  ColumnReader(std::string_view bytes, const std::vector<Symbol>& strings, std::uint32_t defined)
      : ByteReader(bytes), strings_(&strings), defined_(defined) {}

  Symbol symbol() {
    const std::uint32_t code = number();
    return (*strings_)[checked(code == 0 ? ++defined_ : code - 1, strings_->size())];
  }

 private:
  const std::vector<Symbol>* strings_ = nullptr;
  std::uint32_t defined_ = 0;
};

/// A decompressed frame. Throws `Malformed` if the bytes are none.
class Frame {
 public:
  explicit Frame(std::string_view compressed);

  [[nodiscard]] std::uint32_t blobs() const { return blobs_; }
  [[nodiscard]] std::size_t columns() const { return columns_.size(); }
  [[nodiscard]] const std::shared_ptr<Symbols>& symbols() const { return symbols_; }
  /// A column that the frame does not have is empty, so later formats can add some.
  [[nodiscard]] ColumnReader column(std::uint32_t blob, std::size_t index) const;

 private:
  struct Column {
    std::string_view bytes;
    std::vector<Symbol> strings{Symbol::empty};
    std::vector<std::uint32_t> ends{0};
    std::vector<std::uint32_t> defined{0};
  };

  std::string raw_;
  std::uint32_t blobs_ = 0;
  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
  std::vector<Column> columns_;
};

struct Blob {
  std::shared_ptr<const Frame> frame;
  std::uint32_t slot = 0;

  [[nodiscard]] ColumnReader column(std::size_t index) const { return frame->column(slot, index); }
};

}  // namespace irlog
