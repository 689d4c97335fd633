#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "history_builder.h"
#include "irlog/snapshot.h"

namespace irlog {

/// Feeds the matcher snapshots that are written in a few lines, and reads the result from a store.
///
/// A function is `NAME = EXPRESSION`, and is `local` if its name has a `_`. An expression is an atom, or
/// `(HEAD ARGUMENT...)`; `(fn x_1 BODY)` binds `x_1`, whose label is `x`; `@NAME` refers to a function.
/// Or it is `NAME:` and then SSA, as in `f: b1; a = arg; c = add a a; ret c`, where no name is a hint.
class SnapshotText {
 public:
  struct Fired {
    std::string rule;
    std::string function;
    std::string takes;  ///< words
    std::string makes;
  };

  SnapshotText& pass(const std::string& name, const std::vector<std::string>& functions,
                     const std::vector<Fired>& firings = {});

  /// Ends the recording, if it has not ended.
  const Function& function(const std::string& name);
  [[nodiscard]] std::vector<std::string> names();

  /// `AUTHOR: TEXT` for each node at the head.
  [[nodiscard]] std::vector<std::string> blame(const std::string& name);
  /// `AUTHOR: KIND VALUE, ...` for each commit after the first.
  [[nodiscard]] std::vector<std::string> log(const std::string& name);

  std::shared_ptr<Symbols> symbols = std::make_shared<Symbols>();
  SnapshotMatcher matcher{"example", symbols, dialect_of("any")};

 private:
  const Run& run();

  TestStore store_;
  std::unique_ptr<Run> run_;
  std::map<std::string, Function> functions_;
};

}  // namespace irlog
