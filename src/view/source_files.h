#pragma once

#include <map>
#include <string>
#include <vector>

#include "history/scope.h"
#include "reports/costs.h"

namespace irlog::view {

/// The file that a function is written in. Empty if the run does not have its text.
[[nodiscard]] std::string_view own_file(const FunctionInfo& info);

/// The first and last line that the viewer has for an extent, in a file of `count` lines. There are only a
/// few beyond those that have code, since the page may be sent to strangers.
[[nodiscard]] std::pair<std::uint32_t, std::uint32_t> shown_lines(const Extent& extent, std::size_t count);

/// The files that some functions are written in, with their costs, as parts. A function is read only when
/// a part needs it. `target` must outlive this.
class SourceFiles {
 public:
  SourceFiles(const Target& target, DialectOf dialect_of);

  /// Sorted. Parts number them so.
  [[nodiscard]] const std::vector<std::string_view>& names() const { return names_; }

  /// Saves reading the function at this place in the target again.
  void add(const Function& function, std::size_t place);

  [[nodiscard]] std::string source_part(std::size_t file);

  /// Names the file of the first function that has a cost, if any has.
  [[nodiscard]] std::string opening_part();

 private:
  /// A cost, with the value and the revision that the address of its history has.
  struct Linked {
    ListedCost cost;
    std::string value;
    std::string at;
  };

  [[nodiscard]] const std::vector<Linked>& costs(std::size_t place);

  const Target& target_;
  DialectOf dialect_of_;
  std::vector<std::string_view> names_;
  std::map<std::string_view, std::vector<std::size_t>> places_;
  std::map<std::size_t, std::vector<Linked>> costs_;
};

}  // namespace irlog::view
