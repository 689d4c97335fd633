#pragma once

#include <cstdint>
#include <vector>

namespace irlog::ghc {

/// What each key means at one place in a program: the innermost binding hides the others.
///
/// A hash table whose chains are newest first, so that leaving a scope only unlinks their heads.
template <typename Meaning>
class Scopes {
 public:
  void bind(std::uint64_t key, const Meaning& meaning) {
    if (entries_.size() >= heads_.size() / 2) grow();
    entries_.push_back({key, meaning, end});
    link(entries_.size() - 1);
  }

  /// Null if it is not bound. The pointer lasts until the next change.
  [[nodiscard]] const Meaning* find(std::uint64_t key) const {
    for (std::uint32_t at = heads_[slot(key)]; at != end; at = entries_[at].next) {
      if (entries_[at].key == key) return &entries_[at].meaning;
    }
    return nullptr;
  }

  /// Takes back the latest bindings.
  void unbind(std::size_t count) {
    for (; count > 0; --count) {
      heads_[slot(entries_.back().key)] = entries_.back().next;
      entries_.pop_back();
    }
  }

 private:
  static constexpr std::uint32_t end = UINT32_MAX;
  struct Entry {
    std::uint64_t key;
    Meaning meaning;
    std::uint32_t next;
  };

  [[nodiscard]] std::size_t slot(std::uint64_t key) const {
    return ((key ^ key >> 32) * 0x9e3779b97f4a7c15 >> 32) & (heads_.size() - 1);
  }
  void link(std::size_t at) {
    std::uint32_t& head = heads_[slot(entries_[at].key)];
    entries_[at].next = head;
    head = static_cast<std::uint32_t>(at);
  }
  void grow() {
    heads_.assign(heads_.size() * 4, end);
    for (std::size_t at = 0; at < entries_.size(); ++at) link(at);
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(64, end);
};

}  // namespace irlog::ghc
