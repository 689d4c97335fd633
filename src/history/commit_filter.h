#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "history/scope.h"
#include "irlog/lineage.h"

namespace irlog {

/// Picks commits by their author, their pass, or the text that they add or remove.
class CommitFilter {
 public:
  /// An author is a rule, a rules file, a step or a pass. Within each list any one will do.
  CommitFilter(std::vector<std::string> authors, std::vector<std::string> passes, std::string text)
      : authors_(std::move(authors)), passes_(std::move(passes)), text_(std::move(text)) {}

  /// Drops the functions of units in which none of the authors did anything. Throws if one of
  /// them has the form of a rule and is none.
  void narrow(Target& target);

  /// Call before asking about a function's commits.
  void enter(const Function& function);

  /// The rules that were named one by one, in that function's rulebook.
  [[nodiscard]] const std::vector<RuleId>& named_rules() const { return rules_->named; }

  /// Each is true if its list is empty.
  [[nodiscard]] bool by_author(CommitIndex commit) const;
  [[nodiscard]] bool in_pass(std::string_view pass) const;
  /// Whether the entry changes how often the text occurs, as for `git log -S`.
  [[nodiscard]] bool changes_text(const LogEntry& entry) const;

  /// Throws, with the nearest names, if no function that was entered had one of the authors or passes.
  void require_known() const;

 private:
  struct Rules {
    std::vector<RuleId> named;
    Table<RuleId, bool> chosen;
  };

  const Rules& rules_of(const Rulebook& rulebook);

  std::vector<std::string> authors_;
  std::vector<std::string> passes_;
  std::string text_;
  std::map<const Rulebook*, Rules> by_rulebook_;
  const Function* function_ = nullptr;
  const Rules* rules_ = nullptr;
  std::set<std::string> rule_authors_;  // those of `authors_` that name rules
  std::set<std::string, std::less<>> known_passes_;
  std::set<std::string, std::less<>> known_steps_;
};

}  // namespace irlog
