#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "irlog/snapshot.h"

namespace irlog::llvm {

/// Makes snapshots, without their names and hints, of machine IR.
///
/// An instruction's attributes are its whole line, with a hole for each block. Registers keep their
/// numbers from pass to pass, so they stay in the text. Which of them are `killed` or `dead` is the
/// annotation. A `BUNDLE` holds its instructions. Slot indexes, the frame, the lists of successors and
/// live-ins, and debug instructions are left out.
class MachineBuilder {
 public:
  explicit MachineBuilder(Symbols& symbols) : symbols_(symbols) {}

  FunctionSnapshot function(std::string_view text, std::string_view symbol);

 private:
  /// Most lines come again unchanged in the next dump.
  struct Line {
    Fields fields;
    Symbol label = Symbol::empty;
    Symbol hint = Symbol::empty;
    std::vector<std::uint32_t> blocks = {};  // by number
    std::vector<SnapshotSite> sites = {};    // outermost first
    bool opens_bundle = false;
    std::uint64_t hash = 0;
    Line* follower = nullptr;  // the one that came next, last time
  };

  const Line& parsed(std::string_view line, bool is_block);
  Line instruction(std::string_view line);
  Line block(std::string_view line);
  std::vector<SnapshotSite> sites_in(std::string_view comment);

  Symbols& symbols_;
  std::string function_;
  std::unordered_map<std::uint64_t, Line> lines_;  // of `function_`, by hash
  Line* latest_ = nullptr;
};

}  // namespace irlog::llvm
