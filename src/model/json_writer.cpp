#include "model/json_writer.h"

#include <fmt/format.h>

#include <array>

#include "model/text.h"

namespace irlog {
namespace {

constexpr std::array<bool, 256> ordinary = [] {
  std::array<bool, 256> table{};
  for (std::size_t c = ' '; c <= '~'; ++c) table[c] = c != '"' && c != '\\' && c != '<';
  return table;
}();

}  // namespace

JsonWriter& JsonWriter::literal(std::string_view text) {
  if (after_item_) text_ += ',';
  text_ += text;
  after_item_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  literal({&bracket, 1});
  after_item_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  after_item_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  after_item_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (after_item_) text_ += ',';
  after_item_ = true;
  text_ += '"';
  std::size_t plain = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (ordinary[static_cast<unsigned char>(c)]) {
      ++at;
      continue;
    }
    const bool markup = c == '<' && at + 1 < text.size() && (text[at + 1] == '/' || text[at + 1] == '!');
    const std::size_t length = c == '"' || c == '\\' || markup ? 0 : printable_length(text.substr(at));
    if (length > 0) {
      at += length;
      continue;
    }
    text_.append(text.substr(plain, at - plain));
    auto code = static_cast<unsigned>(static_cast<unsigned char>(text[at++]));
    // U+0080 to U+009F are valid, but terminals act on them.
    if (code == 0xc2 && at < text.size() && (text[at] & 0xe0) == 0x80) {
      code = static_cast<unsigned char>(text[at++]);
    } else if (code >= 0x80) {
      code = 0xfffd;
    }
    text_ += c == '"' || c == '\\' ? std::string{'\\', c}
             : c == '\n'           ? "\\n"
             : c == '\t'           ? "\\t"
                                   : fmt::format("\\u{:04x}", code);
    plain = at;
  }
  text_.append(text.substr(plain)) += '"';
  return *this;
}

}  // namespace irlog
