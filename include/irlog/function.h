#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/dialect.h"
#include "irlog/object_ids.h"
#include "irlog/store.h"

namespace irlog {

/// An author as people know it.
struct AuthorInfo {
  AuthorKind kind = AuthorKind::pass;
  std::string name;
  const Rule* rule = nullptr;

  bool operator==(const AuthorInfo&) const = default;
};

struct Position {
  std::string_view file;  ///< empty if the position is unknown
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string_view inlined_function;  ///< empty in the function's own code
  SiteId caller = SiteId::none;

  /// `main.go:7`, or nothing.
  [[nodiscard]] std::string text() const;
};

/// An edit, with the commit that made it.
struct Change {
  CommitIndex commit = no_commit;
  const Edit* edit = nullptr;
};

/// One function of a run, read whole. All queries begin here.
///
/// The run and the dialect must outlive it. It works things out lazily, so one thread only.
class Function {
 public:
  Function(const Run& run, const FunctionInfo& info, const Dialect& dialect);
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;

  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] const FunctionInfo& info() const { return info_; }
  [[nodiscard]] const Dialect& dialect() const { return dialect_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const Attachments& attachments() const { return attachments_; }
  [[nodiscard]] const Rulebook& rulebook() const { return run_.rulebook(*info_.unit); }

  [[nodiscard]] const std::vector<CommitIds>& ids() const;
  [[nodiscard]] const Id& id(CommitIndex commit) const { return ids()[commit].commit; }

  [[nodiscard]] std::string_view pass(CommitIndex commit) const {
    return history_.text(history_.commits[commit].pass);
  }
  /// `none` unless the author is a rule that the rulebook has.
  [[nodiscard]] RuleId rule(CommitIndex commit) const;
  [[nodiscard]] AuthorInfo author(CommitIndex commit) const;

  /// Empty for `NodeIndex::none`.
  [[nodiscard]] std::string text(ValueId value, NodeIndex node) const;

  /// Every edit of a value, oldest first.
  [[nodiscard]] std::span<const Change> changes(ValueId value) const;
  /// Those up to and including `commit`.
  [[nodiscard]] std::span<const Change> changes(ValueId value, CommitIndex commit) const;
  /// The value's node after `commit`, or `none`.
  [[nodiscard]] NodeIndex node(ValueId value, CommitIndex commit) const;

  /// An instruction with no site of its own is where the value is that it was emitted for.
  [[nodiscard]] Position position(ValueId value, CommitIndex commit) const;
  [[nodiscard]] Position position(SiteId site) const;
  /// The line's text without its indentation, or nothing.
  [[nodiscard]] std::string_view source_line(const Position& position) const;

 private:
  const Run& run_;
  const FunctionInfo& info_;
  const Dialect& dialect_;
  History history_;
  Attachments attachments_;
  mutable std::vector<CommitIds> ids_;
  mutable std::vector<Change> changes_;
  mutable std::vector<std::uint32_t> change_ends_;
  mutable Table<Symbol, RuleId> rules_;
};

}  // namespace irlog
