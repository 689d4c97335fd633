#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/error.h"
#include "irlog/id.h"

namespace irlog {

/// Bytes that do not say what their format requires. Whoever knows the file adds its name.
class Malformed : public Error {
 public:
  using Error::Error;
};

[[nodiscard]] constexpr std::uint64_t zigzag(std::int64_t n) {
  return (static_cast<std::uint64_t>(n) << 1) ^ static_cast<std::uint64_t>(n >> 63);
}
[[nodiscard]] constexpr std::int64_t unzigzag(std::uint64_t n) {
  return static_cast<std::int64_t>(n >> 1) ^ -static_cast<std::int64_t>(n & 1);
}

/// Writes varints, strings with their length in front, and little-endian words.
class ByteWriter {
 public:
  void number(std::uint64_t n) {
    char* out = room(10);
    char* const start = out;
    for (; n >= 0x80; n >>= 7) *out++ = static_cast<char>(n | 0x80);
    *out++ = static_cast<char>(n);
    size_ += static_cast<std::size_t>(out - start);
  }
  /// `n` as its distance from `base`.
  void relative(std::uint32_t n, std::uint32_t base) { number(zigzag(static_cast<std::int32_t>(n - base))); }
  void raw(std::string_view bytes) {
    std::copy(bytes.begin(), bytes.end(), room(bytes.size()));
    size_ += bytes.size();
  }
  void text(std::string_view text) {
    number(text.size());
    raw(text);
  }
  void texts(const std::vector<std::string>& list) {
    number(list.size());
    for (const std::string& item : list) text(item);
  }
  template <typename Word>
  void word(const Word& word) {
    std::memcpy(room(sizeof word), &word, sizeof word);
    size_ += sizeof word;
  }

  [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  void clear() { size_ = 0; }

 private:
  char* room(std::size_t count) {
    if (buffer_.size() < size_ + count) buffer_.resize(std::max(size_ + count, 2 * buffer_.size()));
    return buffer_.data() + size_;
  }

  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

/// Reads what `ByteWriter` and the probes write. It throws `Malformed` rather than pass the end.
class ByteReader {
 public:
  ByteReader() = default;
  explicit ByteReader(std::string_view bytes) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  [[nodiscard]] bool done() const { return at_ == end_; }
  [[nodiscard]] std::size_t left() const { return static_cast<std::size_t>(end_ - at_); }

  std::uint64_t wide() {
    std::uint64_t n = 0;
    for (int shift = 0; shift < 64 && at_ != end_; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(*at_++);
      n |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
      if (byte < 0x80) return n;
    }
    fail("a number is cut off");
  }
  std::uint32_t number() {
    if (at_ != end_ && static_cast<std::uint8_t>(*at_) < 0x80) return static_cast<std::uint8_t>(*at_++);
    return static_cast<std::uint32_t>(wide());
  }
  /// A number that must be less than `limit`.
  std::uint32_t below(std::size_t limit) { return checked(number(), limit); }
  /// How many items follow, each of at least one byte.
  std::uint32_t count() { return below(left() + 1); }
  std::uint32_t relative(std::uint32_t base) { return base + static_cast<std::uint32_t>(unzigzag(number())); }
  std::string_view raw(std::size_t size) {
    if (size > left()) fail("the data ends early");
    at_ += size;
    return {at_ - size, size};
  }
  std::string_view text() { return raw(number()); }
  std::vector<std::string> texts() {
    std::vector<std::string> list(count());
    for (std::string& item : list) item = text();
    return list;
  }
  template <typename Word>
  Word word() {
    Word word;
    std::memcpy(&word, raw(sizeof word).data(), sizeof word);
    return word;
  }

  static std::uint32_t checked(std::uint32_t n, std::size_t limit) {
    if (n >= limit) fail("a number is out of range");
    return n;
  }
  [[noreturn, gnu::cold, gnu::noinline]] static void fail(const char* cause) { throw Malformed(cause); }

 private:
  const char* at_ = nullptr;
  const char* end_ = nullptr;
};

}  // namespace irlog
