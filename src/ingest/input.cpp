#include "ingest/input.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>

namespace irlog {
namespace {

constexpr std::size_t chunk = std::size_t{1} << 16;
constexpr std::string_view zstd_magic = "\x28\xb5\x2f\xfd";
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

}  // namespace

struct Input::Decompressor {
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::string packed;
  ZSTD_inBuffer in{};
  std::uint64_t passed = 0;
  bool within_frame = false;

  std::size_t read(const Input& input, ZSTD_outBuffer out) {
    while (true) {
      if (in.pos < in.size || within_frame) {
        const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(status) != 0) throw damaged(input, ZSTD_getErrorName(status));
        within_frame = status != 0;
        if (out.pos > 0) return out.pos;
        if (in.pos < in.size) continue;
      }
      passed += in.size;
      packed.resize(chunk);
      in = {packed.data(), input.file_.read(packed.data(), packed.size()), 0};
      if (in.size == 0 && within_frame) throw damaged(input, "the file ends within a frame");
      if (in.size == 0) return 0;
    }
  }

  [[nodiscard]] Error damaged(const Input& input, std::string_view cause) const {
    return Error(
        fmt::format("{}: byte {}: expected more zstd data: {}", input.name_, passed + in.pos, cause));
  }
};

Input::Input(const fs::path& path)
    : Input(path == "-" ? Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) : Descriptor(path, O_RDONLY),
            path == "-" ? "standard input" : path.string()) {}

Input::Input(Descriptor file, std::string name) : name_(std::move(name)), file_(std::move(file)) {
  if (peek(zstd_magic.size()) != zstd_magic) return;
  decompressor_ = std::make_unique<Decompressor>();
  decompressor_->packed = held();
  decompressor_->in = {decompressor_->packed.data(), decompressor_->packed.size(), 0};
  end_ = 0;
}

Input::Input(Input&& other) noexcept = default;
Input::~Input() = default;

bool Input::fill() {
  if (buffer_.size() - end_ < chunk) {
    if (held().size() > limit) throw error(fmt::format("what follows is longer than {} MB", limit >> 20));
    if (begin_ > 0) std::ranges::copy(held(), buffer_.begin());
    end_ -= std::exchange(begin_, 0);
    buffer_.resize(std::max(buffer_.size(), end_ + std::max(chunk, end_ / 2)));
  }
  char* const into = buffer_.data() + end_;
  const std::size_t room = buffer_.size() - end_;
  const std::size_t size =
      decompressor_ ? decompressor_->read(*this, {into, room, 0}) : file_.read(into, room);
  end_ += size;
  return size > 0;
}

std::string_view Input::peek(std::size_t size) {
  while (held().size() < size && fill()) {
  }
  return held().substr(0, size);
}

void Input::skip(std::size_t size) {
  size = peek(size).size();
  begin_ += size;
  offset_ += size;
}

std::optional<std::string_view> Input::line() {
  if (offset_ == 0 && peek(byte_order_mark.size()) == byte_order_mark) skip(byte_order_mark.size());
  std::size_t length = held().find('\n');
  while (length == std::string_view::npos) {
    const std::size_t searched = held().size();
    if (!fill()) break;
    length = held().find('\n', searched);
  }
  if (held().empty()) return std::nullopt;
  std::string_view text = held().substr(0, length);
  line_cut_ = length == std::string_view::npos;
  skip(text.size() + (line_cut_ ? 0 : 1));
  ++line_number_;
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

std::string_view Input::rest() {
  const std::string_view all = peek(SIZE_MAX);
  skip(all.size());
  return all;
}

Error Input::error(const std::string& cause, std::string hint) const {
  return Error(fmt::format("{}:{} (byte {}): {}", name_, line_number_, offset_, cause), std::move(hint));
}

}  // namespace irlog
