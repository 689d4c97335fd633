#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/trace/spelling.h"
#include "model/json_writer.h"

namespace irlog::trace_format {

/// Writes events, with text that need not be UTF-8. It also runs the layouts of tables.h to write.
class EventWriter {
 public:
  explicit EventWriter(const std::function<void(std::string_view)>& line) : line_(line) {}

  void begin(std::string_view event) { json.begin_object().field("event", event); }
  void end();

  /// After a key, or in a list.
  void bytes(std::string_view text);
  /// Even if it is empty.
  void field(std::string_view key, std::string_view text) {
    json.key(key);
    bytes(text);
  }
  void list(std::string_view key, const auto& items, const auto& write) {
    json.key(key).begin_array();
    for (const auto& item : items) write(item);
    json.end_array();
  }

  void text(std::string_view key, std::string_view text) {
    if (!text.empty()) field(key, text);
  }
  void text(std::string_view key, Symbol symbol) { text(key, symbols->text(symbol)); }
  void count(std::string_view key, std::uint64_t count) { json.field(key, count); }
  void flag(std::string_view key, bool flag) {
    if (flag) json.field(key, true);
  }
  void word(std::string_view key, auto word) { json.field(key, words(word)[number(word)]); }
  void value(std::string_view key, ValueId value) { field(key, names[value]); }
  void index(std::string_view key, auto index, std::size_t /*size*/) {
    count(key, static_cast<std::uint32_t>(index));
  }
  void link(std::string_view key, auto link, std::size_t size) {
    if (static_cast<std::uint32_t>(link) != UINT32_MAX) index(key, link, size);
  }
  void links(std::string_view key, const auto& links, std::size_t /*size*/) {
    list(key, links, [&](auto link) {
      const auto index = static_cast<std::uint32_t>(link);
      index == UINT32_MAX ? json.value(nullptr) : json.value(index);
    });
  }
  void table(std::string_view key, const auto& rows, const auto& layout) {
    if (rows.empty()) return;
    list(key, rows, [&](const auto& row) {
      json.begin_object();
      layout(row);
      json.end_object();
    });
  }

  JsonWriter json;
  const Symbols* symbols = nullptr;   ///< for `text`
  Table<ValueId, std::string> names;  ///< for `value`

 private:
  const std::function<void(std::string_view)>& line_;
};

}  // namespace irlog::trace_format
