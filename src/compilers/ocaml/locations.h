#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "irlog/snapshot.h"

namespace irlog::ocaml {

/// Reads location stacks, such as `a.ml:3,14-38;a.ml:1,16-23`: a call, then a place in what it inlined.
class Locations {
 public:
  explicit Locations(Symbols& symbols) : symbols_(symbols) {}

  /// Says what the call at the end of a stack inlined. Other callees go by their module's name.
  void name_callee(std::string_view stack, std::string_view callee);
  /// The outermost first, and without their `caller`s.
  [[nodiscard]] std::vector<SnapshotSite> sites(std::string_view stack);
  [[nodiscard]] const std::set<std::string>& files() const { return files_; }

 private:
  Symbols& symbols_;
  std::unordered_map<Symbol, Symbol> callees_;
  std::set<std::string> files_;
};

}  // namespace irlog::ocaml
