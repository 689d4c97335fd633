#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "compilers/llvm/followed_function.h"
#include "compilers/llvm/nodes.h"

namespace irlog::llvm {

/// A line as the plugin reports it, and the attributes of the comment that may be in front of it.
[[nodiscard]] std::pair<std::string_view, std::string_view> line_and_attributes(std::string_view text);

/// The history of the lines of a module that lie outside its functions.
class FollowedGlobals {
 public:
  FollowedGlobals(const std::string& module, const std::shared_ptr<Symbols>& symbols);

  void enter(const PassRun& pass);
  /// These are all the lines now. A line that did not change is the same view as before.
  void update(std::span<const std::string_view> lines, const PassRun& pass);
  [[nodiscard]] Recording finish() && { return std::move(recorder_).finish(); }

 private:
  struct Line {
    Symbol name = Symbol::empty;
    Fields fields = {};
  };

  const Line& parsed(std::string_view text);

  Symbols& symbols_;
  StatementParser parser_;
  Recorder recorder_;
  std::unordered_map<const char*, Line> lines_;
  std::map<Symbol, ValueId> values_;
  std::uint32_t marked_ = UINT32_MAX;
};

}  // namespace irlog::llvm
