#pragma once

// What the reader and the writer of traces must spell alike.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "ingest/trace/line.h"
#include "irlog/attachments.h"

namespace irlog::trace_format {

inline constexpr std::uint32_t version = 1;

template <typename Enum, Enum last>
std::span<const std::string_view> words_up_to() {
  static const auto all = [] {
    std::array<std::string_view, number(last) + 1> words;
    for (std::size_t i = 0; i < words.size(); ++i) words.at(i) = to_string(static_cast<Enum>(i));
    return words;
  }();
  return all;
}

// The word for each value of the argument's type.
inline auto words(EditKind /*any*/) { return words_up_to<EditKind, EditKind::remove>(); }
inline auto words(AuthorKind /*any*/) { return words_up_to<AuthorKind, AuthorKind::pass>(); }
inline auto words(Evidence /*any*/) { return words_up_to<Evidence, Evidence::inferred>(); }
inline auto words(Role /*any*/) { return words_up_to<Role, Role::instruction>(); }
inline std::span<const std::string_view> words(Reach /*any*/) {
  static constexpr std::array<std::string_view, 3> all{"all", "used", "some"};
  return all;
}
inline std::span<const std::string_view> words(Outcome /*any*/) {
  static constexpr std::array<std::string_view, 5> all{"inlined", "specialised", "prevented", "unchanged",
                                                       "definition"};
  return all;
}

template <typename Enum>
[[nodiscard]] Enum read_word(const Field& field, Enum absent) {
  return field ? static_cast<Enum>(field.choice(words(absent))) : absent;
}

inline constexpr std::array<std::pair<std::string_view, Symbol Fields::*>, 4> field_keys{
    {{"op", &Fields::op},
     {"type", &Fields::type},
     {"attrs", &Fields::attributes},
     {"annotation", &Fields::annotation}}};

/// Changes those of `fields` that `node` has a key for.
void read_fields(const Field& node, Symbols& symbols, Fields& fields);

/// The stem and the suffix that a value of this name has, unless the trace says otherwise.
[[nodiscard]] std::pair<std::string_view, std::uint32_t> split_name(std::string_view name);

/// The error for a name that no value has. `known` are the names that some do.
[[nodiscard]] Fault no_such_value(const Field& name, std::string_view function,
                                  const std::vector<std::string>& known);

}  // namespace irlog::trace_format
