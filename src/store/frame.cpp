#include "store/frame.h"

#include <zstd.h>

#include <utility>

namespace irlog {
namespace {

constexpr int compression_level = 3;
/// Each zstd block has its own entropy table, which pays for itself from about this size.
constexpr std::size_t own_block_from = 512;
constexpr std::size_t largest_frame = std::size_t{1} << 30;

void check(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(result));
}

std::string compress_parts(const std::vector<std::string_view>& parts) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  std::size_t total = 0;
  for (const std::string_view part : parts) total += part.size();
  if (total > largest_frame) throw Error("one function's history is over the limit of 1 GB");
  check(ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only));
  check(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level));
  check(ZSTD_CCtx_setPledgedSrcSize(context.get(), total));
  std::string result(ZSTD_compressBound(total) + 16 * parts.size(), '\0');
  ZSTD_outBuffer out{result.data(), result.size(), 0};
  for (const std::string_view& part : parts) {
    ZSTD_inBuffer in{part.data(), part.size(), 0};
    const ZSTD_EndDirective mode = &part == &parts.back()          ? ZSTD_e_end
                                   : part.size() >= own_block_from ? ZSTD_e_flush
                                                                   : ZSTD_e_continue;
    do {
      check(ZSTD_compressStream2(context.get(), &out, &in, mode));
    } while (in.pos < in.size);
  }
  result.resize(out.pos);
  return result;
}

}  // namespace

void ColumnWriter::first_use(Symbol symbol) {
  if (!strings_) strings_ = std::make_unique<Symbols>();
  const std::size_t known = strings_->size();
  codes_[symbol] = irlog::number(strings_->intern(*source_, symbol)) + 1;
  number(strings_->size() > known ? 0 : codes_[symbol]);
}

void FrameWriter::begin_blob(std::shared_ptr<const Symbols> symbols) {
  if (symbols == symbols_) return;
  symbols_ = std::move(symbols);
  for (ColumnWriter& column : columns_) {
    column.source_ = symbols_.get();
    column.codes_.clear();
  }
}

ColumnWriter& FrameWriter::column(std::size_t index) {
  while (columns_.size() <= index) {
    ColumnWriter& column = columns_.emplace_back();
    column.source_ = symbols_.get();
    column.ends_.resize(blobs_);
    column.defined_.resize(blobs_);
  }
  return columns_[index];
}

void FrameWriter::end_blob() {
  ++blobs_;
  for (ColumnWriter& column : columns_) {
    column.ends_.push_back(static_cast<std::uint32_t>(column.size()));
    column.defined_.push_back(column.strings_ ? static_cast<std::uint32_t>(column.strings_->size() - 1) : 0);
  }
}

std::size_t FrameWriter::size() const {
  std::size_t total = 0;
  for (const ColumnWriter& column : columns_) total += column.size();
  return total;
}

std::string FrameWriter::compress() const {
  ByteWriter header;
  ByteWriter strings;
  header.number(blobs_);
  header.number(columns_.size());
  const auto write_steps = [&](const std::vector<std::uint32_t>& totals) {
    std::uint32_t previous = 0;
    for (const std::uint32_t total : totals) header.number(total - std::exchange(previous, total));
  };
  for (const ColumnWriter& column : columns_) {
    write_steps(column.ends_);
    write_steps(column.defined_);
    for (std::uint32_t i = 1; column.strings_ && i < column.strings_->size(); ++i) {
      strings.text(column.strings_->text(static_cast<Symbol>(i)));
    }
  }
  std::vector<std::string_view> parts{header.bytes(), strings.bytes()};
  for (const ColumnWriter& column : columns_) parts.push_back(column.bytes());
  return compress_parts(parts);
}

Frame::Frame(std::string_view compressed) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  const unsigned long long size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size > largest_frame) throw Malformed("a frame has no valid size");
  raw_.resize(size);
  if (ZSTD_decompressDCtx(context.get(), raw_.data(), size, compressed.data(), compressed.size()) != size) {
    throw Malformed("a frame does not decompress");
  }
  ByteReader in(raw_);
  blobs_ = in.count();
  columns_.resize(in.below(256));
  const auto read_steps = [&](std::vector<std::uint32_t>& totals) {
    for (std::uint32_t blob = 0; blob < blobs_; ++blob) {
      totals.push_back(ByteReader::checked(totals.back() + in.count(), size + 1));
    }
  };
  for (Column& column : columns_) {
    read_steps(column.ends);
    read_steps(column.defined);
  }
  for (Column& column : columns_) {
    while (column.strings.size() <= column.defined.back())
      column.strings.push_back(symbols_->intern(in.text()));
  }
  for (Column& column : columns_) column.bytes = in.raw(column.ends.back());
}

ColumnReader Frame::column(std::uint32_t blob, std::size_t index) const {
  ByteReader::checked(blob, blobs_);
  if (index >= columns_.size()) return {};
  const Column& column = columns_[index];
  return {column.bytes.substr(column.ends[blob], column.ends[blob + 1] - column.ends[blob]), column.strings,
          column.defined[blob]};
}

}  // namespace irlog
