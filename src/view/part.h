#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "irlog/dialect.h"
#include "irlog/index.h"
#include "model/json_writer.h"
#include "system/bytes.h"

namespace irlog::view {

/// Numbers, each stored as its distance from the one before. The page reads `none` as -1.
class Column {
 public:
  void add(std::uint32_t n) {
    bytes_.relative(n, last_);
    last_ = n;
  }
  template <typename Key>
  requires std::is_enum_v<Key>
  void add(Key key) { add(number(key)); }

  [[nodiscard]] std::string_view bytes() const { return bytes_.bytes(); }

 private:
  ByteWriter bytes_;
  std::uint32_t last_ = 0;
};

/// What the page loads at one time: a JSON object, and named columns for what is too long for JSON.
/// web/src/data/part.ts reads it.
class Part {
 public:
  Part() { json_.begin_object(); }

  /// Inside the object.
  [[nodiscard]] JsonWriter& json() { return json_; }
  /// The reference lasts as long as the part.
  [[nodiscard]] Column& column(const std::string& name) { return columns_[name]; }

  /// A tuple of references, for columns that are filled together.
  template <typename... Names>
  [[nodiscard]] auto columns(Names... names) {
    return std::tie(column(names)...);
  }

  /// The JSON, then each column's name and bytes, all with their lengths in front, as a zlib stream.
  [[nodiscard]] std::string finish();

 private:
  JsonWriter json_;
  std::map<std::string, Column> columns_;
};

/// As an object.
void write_counts(JsonWriter& json, const Size& counts);

}  // namespace irlog::view
