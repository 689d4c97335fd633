#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "irlog/error.h"
#include "system/files.h"

namespace irlog {

/// A file, or standard input, read once from its start. What zstd compressed is decompressed.
///
/// Each view that it returns lasts until the next call.
class Input {
 public:
  /// No line may be longer, and no `rest`.
  static constexpr std::size_t limit = std::size_t{256} << 20;

  /// `-` is standard input.
  explicit Input(const fs::path& path);
  /// A pipe, for instance. `name` is for errors.
  Input(Descriptor file, std::string name);
  Input(Input&& other) noexcept;
  ~Input();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// The next `size` bytes, or all that are left, without passing them.
  std::string_view peek(std::size_t size);
  void skip(std::size_t size);
  /// The next line without its LF or CRLF, and the first without a byte order mark.
  std::optional<std::string_view> line();
  /// All that is left.
  std::string_view rest();

  /// That of the last line, from 1.
  [[nodiscard]] std::uint64_t line_number() const { return line_number_; }
  /// How many bytes were passed, after decompression.
  [[nodiscard]] std::uint64_t offset() const { return offset_; }
  /// Whether the last line had no ending, as when a file is cut off.
  [[nodiscard]] bool line_cut() const { return line_cut_; }

  /// `NAME:LINE (byte OFFSET): CAUSE`, about the end of the last line.
  [[nodiscard]] Error error(const std::string& cause, std::string hint = {}) const;

 private:
  struct Decompressor;

  [[nodiscard]] std::string_view held() const { return {buffer_.data() + begin_, end_ - begin_}; }
  /// Reads more. False at the end.
  bool fill();

  std::string name_;
  Descriptor file_;
  std::unique_ptr<Decompressor> decompressor_;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::uint64_t line_number_ = 0;
  std::uint64_t offset_ = 0;
  bool line_cut_ = false;
};

}  // namespace irlog
