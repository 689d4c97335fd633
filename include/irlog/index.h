#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace irlog {

/// A string in a `Symbols` table.
enum class Symbol : std::uint32_t { empty = 0 };
/// A value of one history. `front` is no value: it is the place before the first in a block.
enum class ValueId : std::uint32_t { front = UINT32_MAX - 1, none = UINT32_MAX };
/// A node of one history.
enum class NodeIndex : std::uint32_t { none = UINT32_MAX };
/// A source position in one history's attachments.
enum class SiteId : std::uint32_t { none = UINT32_MAX };
/// A rule in one rulebook.
enum class RuleId : std::uint32_t { none = UINT32_MAX };

/// A commit's number in its history, from 0. Unlike the others it is counted with.
using CommitIndex = std::uint32_t;
inline constexpr CommitIndex no_commit = UINT32_MAX;

template <typename Key>
requires std::is_enum_v<Key>
[[nodiscard]] constexpr std::uint32_t number(Key key) { return static_cast<std::uint32_t>(key); }

/// A vector that only its own kind of key can index.
template <typename Key, typename T>
class Table : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::Base;

  typename Base::reference operator[](Key key) { return Base::operator[](number(key)); }
  typename Base::const_reference operator[](Key key) const { return Base::operator[](number(key)); }

  Key add(const T& item) {
    Base::push_back(item);
    return static_cast<Key>(Base::size() - 1);
  }

  /// Every key, in order.
  [[nodiscard]] auto keys() const { return Keys{static_cast<std::uint32_t>(Base::size())}; }

 private:
  struct Cursor {
    std::uint32_t at;
    Key operator*() const { return static_cast<Key>(at); }
    void operator++() { ++at; }
    bool operator==(const Cursor&) const = default;
  };
  struct Keys {
    std::uint32_t count;
    [[nodiscard]] Cursor begin() const { return {0}; }
    [[nodiscard]] Cursor end() const { return {count}; }
  };
};

}  // namespace irlog
