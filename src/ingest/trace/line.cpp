#include "ingest/trace/line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "model/names.h"

namespace irlog::trace_format {
namespace {

/// Whether the two differ only in two letters or fewer, at one place.
bool is_slip(std::string_view typed, std::string_view key) {
  const std::size_t length = key.size();
  for (; !typed.empty() && !key.empty() && typed.front() == key.front(); key.remove_prefix(1))
    typed.remove_prefix(1);
  for (; !typed.empty() && !key.empty() && typed.back() == key.back(); key.remove_suffix(1))
    typed.remove_suffix(1);
  return typed.size() <= 2 && key.size() <= 2 && 2 * key.size() <= length;
}

}  // namespace

using Type = Field::Type;

struct Line::Parser {
  simdjson::dom::parser json;
  std::vector<simdjson::dom::element> elements;  // one for each item
};

Line::Line() : parser_(std::make_unique<Parser>()) {
  if (parser_->json.allocate(std::size_t{1} << 16, deepest) != simdjson::SUCCESS) throw std::bad_alloc();
}

Line::~Line() = default;

Field Line::parse(const Input& input, std::string_view text) {
  input_ = &input;
  items_.assign(1, {});
  missed_.clear();
  texts_.clear();
  unread_ = 0;
  parser_->elements.resize(1);
  switch (const auto error = parser_->json.parse(text.data(), text.size()).get(parser_->elements[0])) {
    case simdjson::SUCCESS:
      break;
    case simdjson::DEPTH_ERROR:
      throw fault(fmt::format("lists and objects nest more than {} deep", deepest));
    case simdjson::UTF8_ERROR:
      throw fault("the line is not UTF-8", R"(write other bytes as {"hex": "ff00"})");
    default:
      throw fault(input.line_cut() ? "the last line is cut off, or is not JSON" : "the line is not JSON",
                  fmt::format("each line is one JSON object. {}", simdjson::error_message(error)));
  }
  for (std::uint32_t item = 0; item < items_.size(); ++item) unfold(item);
  if (items_[0].type != Type::object) throw fault("the line is not a JSON object");
  return {*this, 0};
}

void Line::unfold(std::uint32_t item) {
  const simdjson::dom::element element = parser_->elements[item];
  const auto first = static_cast<std::uint32_t>(items_.size());
  Type type = Type::null;
  if (element.get(items_[item].text) == simdjson::SUCCESS) {
    type = Type::text;
  } else if (simdjson::dom::object object; element.get(object) == simdjson::SUCCESS) {
    if (std::string_view digits; object.size() == 1 && object["hex"].get(digits) == simdjson::SUCCESS)
      return decode_hex(item, digits);
    type = Type::object;
    for (const auto [key, member] : object) {
      items_.push_back({.key = key, .parent = item, .unread = true});
      parser_->elements.push_back(member);
      ++unread_;
    }
  } else if (simdjson::dom::array list; element.get(list) == simdjson::SUCCESS) {
    type = Type::list;
    for (const simdjson::dom::element member : list) {
      items_.push_back({.parent = item});
      parser_->elements.push_back(member);
    }
  } else if (element.get(items_[item].number) == simdjson::SUCCESS) {
    type = Type::integer;
  } else if (std::uint64_t large = 0; element.get(large) == simdjson::SUCCESS) {
    // Too large for any count, but an address or a hash can still be a name.
    type = Type::text;
    items_[item].text = texts_.emplace_back(std::to_string(large));
  } else if (bool flag = false; element.get(flag) == simdjson::SUCCESS) {
    type = Type::flag;
    items_[item].number = flag ? 1 : 0;
  } else if (!element.is_null()) {
    type = Type::fraction;
  }
  items_[item].type = type;
  items_[item].first = first;
  items_[item].size = static_cast<std::uint32_t>(items_.size()) - first;
}

void Line::decode_hex(std::uint32_t item, std::string_view digits) {
  std::string& bytes = texts_.emplace_back();
  for (; !digits.empty(); digits.remove_prefix(2)) {
    std::uint8_t byte = 0;
    if (digits.size() < 2 ||
        std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2)
      throw Field(*this, item).fault("expected two hexadecimal digits for each byte");
    bytes += static_cast<char>(byte);
  }
  items_[item].type = Type::text;
  items_[item].text = bytes;
}

std::string Line::path(std::uint32_t item) const {
  constexpr std::size_t longest = 200;
  std::string path;
  for (; item != 0 && path.size() < longest; item = items_[item].parent) {
    const Item& parent = items_[items_[item].parent];
    path.insert(0, parent.type == Type::list ? fmt::format("[{}]", item - parent.first)
                                             : fmt::format(".{}", items_[item].key.substr(0, longest)));
  }
  return (item == 0 ? "" : "...") + path.substr(path.starts_with('.') ? 1 : 0);
}

void Line::refuse_unread_keys() {
  if (unread_ == 0) return;
  const auto unread = std::ranges::find_if(items_, &Item::unread);
  const Field field(*this, static_cast<std::uint32_t>(unread - items_.begin()));
  if (std::any_of(items_.begin() + items_[unread->parent].first, unread,
                  [&](const Item& earlier) { return earlier.key == unread->key; })) {
    throw field.fault("the key is given twice");
  }
  std::vector<std::string> known;
  for (const auto& [object, key] : missed_) {
    if (object == unread->parent && std::ranges::count(known, key) == 0) known.emplace_back(key);
  }
  throw field.fault("the key has no meaning here", did_you_mean(unread->key.substr(0, 100), known));
}

Fault Line::fault(const std::string& cause, std::string hint) const {
  return Fault(fmt::format("{}:{}: {}", input_->name(), input_->line_number(), cause), std::move(hint));
}

Type Field::type() const { return given() ? line_->items_[item_].type : Type::absent; }

Fault Field::fault(const std::string& cause, std::string hint) const {
  return line_->fault(item_ == 0 ? cause : line_->path(item_) + ": " + cause, std::move(hint));
}

void Field::require(Type type, std::string_view expected) const {
  static constexpr std::array names{"nothing",    "null",     "true or false", "an integer",
                                    "a fraction", "a string", "a list",        "an object"};
  if (this->type() != type)
    throw fault(
        fmt::format("expected {}, not {}", expected, names.at(static_cast<std::size_t>(this->type()))));
}

Field Field::operator[](std::string_view key) const {
  if (!given()) return {};
  require(Type::object, "an object");
  const Line::Item& object = line_->items_[item_];
  for (std::uint32_t member = object.first; member < object.first + object.size; ++member) {
    if (line_->items_[member].key != key) continue;
    if (std::exchange(line_->items_[member].unread, false)) --line_->unread_;
    return {*line_, member};
  }
  line_->missed_.emplace_back(item_, key);
  return {};
}

Field Field::at(std::string_view key) const {
  const Field member = (*this)[key];
  if (!member.given()) {
    const Line::Item& object = line_->items_[item_];
    for (const Line::Item& other : std::span(line_->items_).subspan(object.first, object.size)) {
      if (other.unread && is_slip(other.key, key))
        throw fault(fmt::format("the key '{}' is missing: is '{}' a misspelling of it?", key, other.key));
    }
    throw fault(fmt::format("the key '{}' is missing", key));
  }
  if (!member) throw member.fault("it cannot be null");
  return member;
}

std::vector<Field> Field::items() const {
  std::vector<Field> items;
  if (!*this) return items;
  require(Type::list, "a list");
  const Line::Item& list = line_->items_[item_];
  items.reserve(list.size);
  for (std::uint32_t i = 0; i < list.size; ++i) items.push_back({*line_, list.first + i});
  return items;
}

std::string_view Field::text(std::string_view absent) const {
  if (!*this) return absent;
  const Line::Item& item = line_->items_[item_];
  if (item.type == Type::integer) return line_->texts_.emplace_back(std::to_string(item.number));
  require(Type::text, "a string");
  return item.text;
}

std::uint64_t Field::wide(std::uint64_t most) const {
  if (!given()) return 0;
  require(Type::integer, "an integer");
  const std::int64_t number = line_->items_[item_].number;
  if (number < 0 || static_cast<std::uint64_t>(number) > most)
    throw fault(fmt::format("{} is not from 0 to {}", number, most));
  return number;
}

std::uint32_t Field::index(std::size_t size) const {
  if (size == 0) throw fault("there is nothing for it to refer to");
  return static_cast<std::uint32_t>(wide(size - 1));
}

bool Field::flag(bool absent) const {
  if (!*this) return absent;
  require(Type::flag, "true or false");
  return line_->items_[item_].number != 0;
}

std::uint32_t Field::choice(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, text());
  if (found == words.end())
    throw fault(fmt::format("'{}' is not one of {}", text().substr(0, 100), fmt::join(words, ", ")));
  return static_cast<std::uint32_t>(found - words.begin());
}

bool is_utf8(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; }) ||
         simdjson::validate_utf8(text.data(), text.size());
}

}  // namespace irlog::trace_format
