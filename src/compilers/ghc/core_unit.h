#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/ghc/core.h"
#include "compilers/ghc/core_source.h"
#include "irlog/snapshot.h"
#include "system/files.h"

namespace irlog::ghc {

/// Takes one module's Core after each pass, and the firings between, and writes its unit.
///
/// A `head` is the hint of a local or top-level binder of this module, and otherwise the name
/// without its module. A firing may use either spelling of a top-level binding, or a whole name.
class CoreUnit {
 public:
  /// Every `Symbol` must come from `symbols`.
  CoreUnit(std::string module, std::shared_ptr<Symbols> symbols);
  CoreUnit(CoreUnit&& other) noexcept;
  ~CoreUnit();

  /// Says more of a rule than its `label`, or adds one that may never fire. The identity is the label.
  void define(Rule rule);
  /// A RULE fired since the last program. This fills in the author.
  void fired(std::string_view rule, Firing firing);
  /// Likewise an inlining. This also fills in the decision's outcome, callee, commit and site.
  void inlined(std::string_view callee, Firing firing, Decision decision = {});
  /// The whole program after a pass. The first is called `start`, whatever `pass` is. If other passes
  /// ran unseen before it, `author` names them all.
  void add(std::string_view pass, const Core& program, std::string_view author = {});
  /// Before the first program: the module's source. A binding without a span is looked up there by name.
  void place_by_name(const SourceText& source);
  /// Writes only the functions whose names pass.
  void keep_only(std::function<bool(std::string_view function)> wanted);

  /// For attempts, and decisions other than `inlined`.
  [[nodiscard]] const SnapshotMatcher& matcher() const;
  /// The place in the unit's rulebook of the rule with this label, which is added if it is new.
  RuleId rule(std::string_view label);
  /// See `UnitWriter::watch`.
  void watch(RuleId rule);
  void add_fact(Fact fact);
  /// The files that spans have named so far.
  [[nodiscard]] std::vector<std::string> files() const;
  void add_source(const std::string& name, std::optional<std::string> text);

  /// Whether no program has been added. Such a unit cannot be written.
  [[nodiscard]] bool empty() const;
  /// See `UnitWriter`. The toolchain's compiler is `ghc`.
  void write(const fs::path& folder, const fs::path& path, const Toolchain& toolchain, bool finished) &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace irlog::ghc
