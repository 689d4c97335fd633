#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/function.h"

namespace irlog {

/// `[RUN:]BASE[^|~N]...`, where BASE is `start`, `HEAD`, `PASS`, `PASS#N` or a commit id's prefix.
struct Revision {
  std::string run;
  std::string base = "HEAD";
  std::uint32_t back = 0;

  [[nodiscard]] static Revision parse(std::string_view text);

  /// As it could be typed, without the run.
  [[nodiscard]] std::string text() const;

  /// The commit that this names in a function, if it has one. A pass wins over an id.
  [[nodiscard]] std::optional<CommitIndex> find(const Function& function) const;
};

/// One occurrence of a pass in a function.
struct PassInfo {
  std::string_view name;
  std::string revision;       ///< unique in the function
  CommitIndex commit = 0;     ///< the state after it
  std::uint32_t commits = 0;  ///< how many it made
};

/// In order, `start` first.
[[nodiscard]] std::vector<PassInfo> passes(const Attachments& attachments);

/// Whether two spellings name one pass or step: letter case is free, and `-` matches a space.
[[nodiscard]] bool same_name(std::string_view a, std::string_view b);

/// `NAME[@REV][:FUNC]`
struct ValueName {
  std::string name;
  std::optional<Revision> revision;
  std::string function;

  [[nodiscard]] static ValueName parse(std::string_view text);
};

/// The values that ever had this name, oldest first.
[[nodiscard]] std::vector<ValueId> values_named(const Function& function, std::string_view name);

/// `FILE:LINE`, `FILE:LINE:COL` or `FILE:FIRST,LAST`
struct SourceRange {
  std::string file;
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  std::uint32_t column = 0;  ///< 0 for any

  [[nodiscard]] static std::optional<SourceRange> parse(std::string_view text);
};

/// The values that were ever there, or in a call there that was inlined. `range.file` must be the
/// file's name in the store.
[[nodiscard]] std::vector<ValueId> values_at(const Function& function, const SourceRange& range);

}  // namespace irlog
