#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "irlog/snapshot.h"

namespace irlog::llvm {

/// The source positions in the metadata of one dump of a module.
class Locations {
 public:
  /// `metadata` is lines such as `!7 = !DILocation(...)`, and must outlive this.
  Locations(std::string_view metadata, Symbols& symbols) : metadata_(metadata), symbols_(symbols) {}

  [[nodiscard]] bool any() const;
  /// The sites that are asked for from now on go into another function's list.
  void begin_function() { places_.clear(); }
  /// The place in `sites` of the location with this number, which it adds if need be, or `nowhere`.
  std::uint32_t site(std::uint32_t location, std::vector<SnapshotSite>& sites);

 private:
  std::string_view node(std::uint32_t number);
  Scope scope(std::uint32_t number, bool inlined);

  std::string_view metadata_;
  Symbols& symbols_;
  std::unordered_map<std::uint32_t, std::string_view> nodes_;
  std::unordered_map<std::uint32_t, Scope> scopes_;
  std::unordered_map<std::uint32_t, std::uint32_t> places_;
};

}  // namespace irlog::llvm
