#pragma once

// A function's IR: at one revision, with its authors, or between two.

#include <span>
#include <vector>

#include "irlog/blame.h"
#include "irlog/diff.h"
#include "render/output.h"

namespace irlog {

void print_tree(Output& out, const Function& function, CommitIndex commit);

/// `revision` is the one that was blamed.
void print_blame(Output& out, const Function& function, std::span<const Blame> lines, CommitIndex revision);

void print_diff(Output& out, const Snapshot& a, const Snapshot& b, std::span<const Difference> differences,
                bool word_diff);

/// One row for each function that differs, and a total.
class DiffStat {
 public:
  explicit DiffStat(Output& out) : out_(out) {}

  void add(const FunctionInfo& function, std::span<const Difference> differences);
  void print();

 private:
  struct Counts {
    std::string name;
    std::uint64_t added = 0;
    std::uint64_t removed = 0;
    std::uint64_t changed = 0;

    [[nodiscard]] std::uint64_t all() const { return added + removed + changed; }
  };

  Output& out_;
  std::vector<Counts> functions_;
};

}  // namespace irlog
