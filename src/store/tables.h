#pragma once

// The blobs that describe a run. Each is a string of bytes whose id is its hash.

#include <string>
#include <string_view>
#include <vector>

#include "irlog/store.h"

namespace irlog {

/// A run's list of units, with an index of their functions' names.
struct Directory {
  struct Entry {
    std::string module;
    Id unit;
  };
  std::vector<Entry> units;  ///< sorted by module
  Id names;
};

/// From short hashes of names to the units that have them, by their place in the directory.
class NameIndex {
 public:
  /// A function's name, its `name_stem`, or a source file's base name.
  enum class Kind : std::uint8_t { function, stem, file };

  NameIndex() = default;
  explicit NameIndex(std::string_view bytes);

  [[nodiscard]] static std::vector<std::uint32_t> keys_of(const Unit& unit);
  void add(std::uint32_t key, std::uint32_t unit) { entries_.emplace_back(key, unit); }
  [[nodiscard]] std::string encode();

  /// In order. A few may not have the name after all.
  [[nodiscard]] std::vector<std::uint32_t> units_with(Kind kind, std::string_view text) const;

 private:
  std::vector<std::pair<std::uint32_t, std::uint32_t>> entries_;
};

/// The file that makes a run exist.
struct Manifest {
  RunInfo info;
  Id id;  ///< random, and the same in every store and remote that the run travels to
  Id directory;
  std::vector<Id> packs;  ///< all that hold one of its blobs
};

[[nodiscard]] std::string encode(const Unit& unit);
[[nodiscard]] std::string encode(const Rulebook& rulebook);
[[nodiscard]] std::string encode(const Directory& directory);
[[nodiscard]] std::string encode(const Manifest& manifest);

/// These throw `Malformed`. A unit's functions get neither their `name` nor their `unit`.
[[nodiscard]] Unit decode_unit(std::string_view bytes);
[[nodiscard]] Rulebook decode_rulebook(std::string_view bytes);
[[nodiscard]] Directory decode_directory(std::string_view bytes);
[[nodiscard]] Manifest decode_manifest(std::string_view bytes);

}  // namespace irlog
