#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace irlog::git {

/// A SHA-1, by which git names an object.
struct ObjectId {
  std::array<unsigned char, 20> digest{};

  /// The hash of the parts, one after another.
  [[nodiscard]] static ObjectId of(std::initializer_list<std::string_view> parts);
  /// Nothing unless `digits` are 40 hexadecimal digits in lower case.
  [[nodiscard]] static std::optional<ObjectId> parse(std::string_view digits);

  [[nodiscard]] std::string hex() const;
  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char*>(digest.data()), digest.size()};
  }

  auto operator<=>(const ObjectId&) const = default;

  struct Hash {
    std::size_t operator()(const ObjectId& id) const;
  };
};

/// By full name, such as `refs/heads/main`.
using Refs = std::map<std::string, ObjectId>;

}  // namespace irlog::git
