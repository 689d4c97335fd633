#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/llvm/dump.h"
#include "compilers/llvm/dump_nodes.h"
#include "compilers/llvm/machine_nodes.h"
#include "irlog/snapshot.h"

namespace irlog::llvm {

/// One function after one pass.
struct FunctionState {
  enum class Kind : std::uint8_t {
    unchanged,
    unknown,  ///< there is such a function, but no dump has shown it
    ir,
    machine,
    globals,
    gone,
  };

  Kind kind = Kind::unchanged;
  std::string_view symbol;
  std::string_view text = {};
  std::string_view attributes = {};
  std::string note = {};  ///< for the commit, if this makes one
};

/// The histories of one module, made from the texts of its functions.
class DumpHistories {
 public:
  explicit DumpHistories(const std::string& module);

  /// A function that is new begins here. `metadata` is that of the dump which the texts are from.
  /// The changes are the pass's, unless there is an `author`.
  void add(std::string_view pass, const std::vector<FunctionState>& functions, std::string_view metadata = {},
           std::string_view author = {});

  /// Writes a unit of `result`, unless no function is wanted.
  void write(const DumpOptions& options, bool finished, Imported& result) &&;

 private:
  std::string module_;
  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
  SnapshotBuilder ir_{*symbols_};
  MachineBuilder machine_{*symbols_};
  SnapshotMatcher matcher_;
  std::vector<std::string> order_;  // the symbols, as they came
  bool allocated_ = false;
};

}  // namespace irlog::llvm
