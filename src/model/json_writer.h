#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace irlog {

/// Writes compact JSON. Bytes that are not UTF-8 become U+FFFD. `</`, `<!` and control characters
/// are escaped, so the text is safe on a terminal and inside an HTML `script` element.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(std::nullptr_t) { return literal("null"); }
  template <std::integral Number>
  JsonWriter& value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      return literal(number ? "true" : "false");
    } else {
      return literal(std::to_string(number));
    }
  }

  template <typename Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }
  /// Null if `text` is empty.
  JsonWriter& optional(std::string_view name, std::string_view text) {
    return text.empty() ? field(name, nullptr) : field(name, text);
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  void clear() {
    text_.clear();
    after_item_ = false;
  }

 private:
  JsonWriter& literal(std::string_view text);
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);

  std::string text_;
  bool after_item_ = false;
};

}  // namespace irlog
