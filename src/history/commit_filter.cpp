#include "history/commit_filter.h"

#include <algorithm>

#include "history/pass_name.h"
#include "irlog/error.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog {
namespace {

template <typename Words>
bool has_name(const Words& typed, std::string_view name) {
  return std::ranges::any_of(typed, [&](const std::string& word) { return names_pass(word, name); });
}

bool is_among(const std::vector<std::string>& names, std::string_view typed) {
  return std::ranges::any_of(names, [&](const std::string& name) { return names_pass(typed, name); });
}

void remember(std::set<std::string, std::less<>>& names, std::string_view name) {
  if (!names.contains(name)) names.emplace(name);
}

std::int64_t occurrences(std::string_view text, std::string_view part) {
  std::int64_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + part.size()))
    ++count;
  return count;
}

}  // namespace

const CommitFilter::Rules& CommitFilter::rules_of(const Rulebook& rulebook) {
  const auto [entry, is_new] = by_rulebook_.try_emplace(&rulebook);
  Rules& rules = entry->second;
  if (!is_new) return rules;
  rules.chosen.resize(rulebook.rules().size());
  for (const std::string& author : authors_) {
    const RuleId named = rulebook.named(author);
    if (named != RuleId::none && !rules.chosen[named]) rules.named.push_back(named);
    for (const RuleId rule : rulebook.rules().keys()) {
      if (rule != named && rulebook[rule].file != author) continue;
      rules.chosen[rule] = true;
      rule_authors_.insert(author);
    }
  }
  return rules;
}

void CommitFilter::narrow(Target& target) {
  if (authors_.empty() || target.functions.empty()) return;
  std::map<const Unit*, bool> fired;
  for (const FunctionInfo* info : target.functions) {
    const auto [entry, is_new] = fired.try_emplace(info->unit);
    if (!is_new) continue;
    const Rules& rules = rules_of(target.run->rulebook(*info->unit));
    for (const RuleId rule : info->unit->firings.keys()) {
      entry->second = entry->second || (info->unit->firings[rule] > 0 && rules.chosen.at(number(rule)));
    }
  }
  bool only_rules = true;
  for (const std::string& author : authors_) {
    if (rule_authors_.contains(author)) continue;
    if (contains(author, ":"))
      std::ignore = target.run->rulebook(*target.functions.front()->unit).resolve(author);
    only_rules = false;
  }
  if (only_rules)
    std::erase_if(target.functions, [&](const FunctionInfo* info) { return !fired[info->unit]; });
}

void CommitFilter::enter(const Function& function) {
  static const Rules none;
  function_ = &function;
  rules_ = authors_.empty() ? &none : &rules_of(function.rulebook());
  if (passes_.empty() && rule_authors_.size() == authors_.size()) return;
  for (const PassMark& pass : function.attachments().passes)
    remember(known_passes_, function.attachments().text(pass.name));
  for (const Commit& commit : function.history().commits) {
    if (commit.author.kind == AuthorKind::step)
      remember(known_steps_, function.history().text(commit.author.identity));
  }
}

bool CommitFilter::by_author(CommitIndex commit) const {
  if (authors_.empty()) return true;
  if (const RuleId rule = function_->rule(commit); rule != RuleId::none) return rules_->chosen[rule];
  return has_name(authors_, function_->history().text(function_->history().commits[commit].author.identity));
}

bool CommitFilter::in_pass(std::string_view pass) const { return passes_.empty() || has_name(passes_, pass); }

bool CommitFilter::changes_text(const LogEntry& entry) const {
  if (text_.empty()) return true;
  std::int64_t change = 0;
  for (const Edit* edit : entry.edits) {
    if (edit->before == edit->after) continue;
    change += occurrences(function_->text(edit->value, edit->after), text_) -
              occurrences(function_->text(edit->value, edit->before), text_);
  }
  return change != 0;
}

void CommitFilter::require_known() const {
  if (known_passes_.empty()) return;
  std::vector<std::string> names(known_passes_.begin(), known_passes_.end());
  for (const std::string& pass : passes_) {
    if (!is_among(names, pass))
      throw Error("no pass '" + pass + '\'', did_you_mean(pass, names, "'irlog passes --all' lists them"));
  }
  names.insert(names.end(), known_steps_.begin(), known_steps_.end());
  for (const auto& [rulebook, rules] : by_rulebook_) {
    for (const Rule& rule : rulebook->rules()) {
      if (names.back() != rule.file) names.push_back(rule.file);
    }
  }
  for (const std::string& author : authors_) {
    if (rule_authors_.contains(author) || is_among(names, author)) continue;
    throw Error(
        "no author '" + author + "' here",
        did_you_mean(author, names, "an author is a rule (FILE:LINE), a rules file, a step or a pass"));
  }
}

}  // namespace irlog
