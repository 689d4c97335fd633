#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/input.h"
#include "irlog/error.h"

namespace irlog::trace_format {

class Line;

/// An error that already names its file, line and key.
class Fault : public Error {
 public:
  using Error::Error;
};

/// One JSON value of a line, or the lack of one. Each accessor throws a `Fault` for another type.
class Field {
 public:
  enum class Type : std::uint8_t { absent, null, flag, integer, fraction, text, list, object };

  Field() = default;

  [[nodiscard]] Type type() const;
  /// Whether it is there, and not null.
  explicit operator bool() const { return type() > Type::null; }
  /// Whether it is there, if only as null.
  [[nodiscard]] bool given() const { return line_ != nullptr; }

  /// Absent if this object lacks the key, or is itself absent.
  [[nodiscard]] Field operator[](std::string_view key) const;
  /// Throws if this object lacks the key.
  [[nodiscard]] Field at(std::string_view key) const;
  /// Those of a list. None if it is absent.
  [[nodiscard]] std::vector<Field> items() const;

  /// A string, `{"hex": ...}`, or the digits of an integer. It lasts as long as the line.
  [[nodiscard]] std::string_view text(std::string_view absent = {}) const;
  [[nodiscard]] std::string string() const { return std::string(text()); }
  /// From 0 to `most`.
  [[nodiscard]] std::uint64_t wide(std::uint64_t most = INT64_MAX) const;
  [[nodiscard]] std::uint32_t count(std::uint32_t absent = 0) const {
    return *this ? static_cast<std::uint32_t>(wide(UINT32_MAX)) : absent;
  }
  /// A place in a list of this size.
  [[nodiscard]] std::uint32_t index(std::size_t size) const;
  [[nodiscard]] bool flag(bool absent = false) const;
  /// The place of its text among `words`.
  [[nodiscard]] std::uint32_t choice(std::span<const std::string_view> words) const;

  /// `FILE:LINE: KEY: CAUSE`. Requires `given`.
  [[nodiscard]] Fault fault(const std::string& cause, std::string hint = {}) const;

 private:
  friend class Line;

  Field(Line& line, std::uint32_t item) : line_(&line), item_(item) {}
  void require(Type type, std::string_view expected) const;

  Line* line_ = nullptr;
  std::uint32_t item_ = 0;
};

/// Parses one line after another, and notes which keys were asked for. It keeps simdjson, which is
/// slow to compile, in one file.
class Line {
 public:
  /// How deep lists and objects may nest.
  static constexpr std::size_t deepest = 200'000;

  Line();
  ~Line();

  /// `text` is the last line of `input`. Earlier fields are then no longer valid.
  Field parse(const Input& input, std::string_view text);
  /// Throws for a key that nothing has asked for, since a misspelt one must not pass for a default.
  void refuse_unread_keys();
  /// `FILE:LINE: CAUSE`
  [[nodiscard]] Fault fault(const std::string& cause, std::string hint = {}) const;

 private:
  friend class Field;
  struct Parser;

  struct Item {
    std::string_view key;
    std::string_view text;
    std::int64_t number = 0;
    std::uint32_t parent = 0;
    std::uint32_t first = 0;  ///< of its members, which are consecutive
    std::uint32_t size = 0;
    Field::Type type = Field::Type::null;
    bool unread = false;
  };

  void unfold(std::uint32_t item);
  void decode_hex(std::uint32_t item, std::string_view digits);
  [[nodiscard]] std::string path(std::uint32_t item) const;

  std::unique_ptr<Parser> parser_;
  const Input* input_ = nullptr;
  std::vector<Item> items_;
  std::vector<std::pair<std::uint32_t, std::string_view>> missed_;  // keys that an object lacked
  std::deque<std::string> texts_;
  std::size_t unread_ = 0;
};

/// Whether JSON can hold `text` as a string.
[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace irlog::trace_format
