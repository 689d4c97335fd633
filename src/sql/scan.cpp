#include "sql/scan.h"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <thread>

namespace irlog::sql {
namespace {

/// Bounds a plain scan's memory, and how much a LIMIT reads in vain.
constexpr std::uint64_t commits_at_once = 100'000;

std::uint64_t mixed(std::uint64_t key, std::uint64_t more) {
  return (std::rotl(key, 23) ^ more) * 0x9e3779b97f4a7c15 + 1;
}

/// False if the unit has a rule of this name, which never fired in it.
bool may_have_commits_by(const Run& run, const Unit& unit, const std::string& author) {
  const Rulebook& rulebook = run.rulebook(unit);
  const RuleId rule = rulebook.named(author);
  // A rule with a label may share it with another, or with a pass.
  return rule == RuleId::none || !rulebook[rule].label.empty() ||
         (number(rule) < unit.firings.size() && unit.firings[rule] > 0);
}

}  // namespace

std::optional<std::string> Scan::wanted(const ScanRequest& request, std::string_view column) const {
  for (const Equality& equality : request.equalities) {
    if (columns_[equality.column].name == column) return equality.text;
  }
  return std::nullopt;
}

void Scan::choose_targets(const ScanRequest& request) {
  const auto run = wanted(request, "run");
  const auto function = wanted(request, "func");
  unread_.clear();
  for (const std::string& name : source_.runs) {
    if (run.value_or(name) != name) continue;
    Target& target = unread_.emplace_back(Target{&source_.scope.run(name)});
    if (function && !source_.scope.names_function()) {
      target.functions = target.run->named(*function);
      if (target.functions.empty())
        target.functions = target.run->named(function->substr(0, function->rfind('#')));
    } else if (table_.name != "runs") {
      target = source_.scope.target(name);
    }
    std::map<const Unit*, bool> possible;
    std::erase_if(target.functions, [&](const FunctionInfo* info) {
      if (function && info->name != *function) return true;
      if (author_.empty()) return false;
      if (!possible.contains(info->unit))
        possible[info->unit] = may_have_commits_by(*target.run, *info->unit, author_);
      return !possible[info->unit];
    });
  }
}

void Scan::read_functions(const Target& target) {
  const Wanted wanted{target.run->info().name, author_};
  // Each thread has a stretch of the functions, so sorting by its first restores their order.
  std::mutex turn;
  std::map<std::thread::id, std::size_t> own;
  std::map<std::size_t, std::size_t> by_first;
  source_.readers.each(target, [&](const Function& function, std::size_t place) {
    std::unique_lock lock(turn);
    const auto [entry, is_new] = own.try_emplace(std::this_thread::get_id(), rows_.size());
    if (is_new) by_first[place] = rows_.size();
    Rows& rows = is_new ? rows_.emplace_back(used_) : rows_[entry->second];
    lock.unlock();
    rows.begin(wanted.run, function.info().name);
    table_.of_function(function, wanted, rows);
  });
  for (const auto& [first, rows] : by_first) {
    for (std::uint32_t row = 0; row < rows_[rows].size(); ++row)
      places_.push_back({static_cast<std::uint32_t>(rows), row});
  }
}

void Scan::read(std::uint64_t most_commits) {
  rows_.clear();
  places_.clear();
  for (std::uint64_t commits = 0; !unread_.empty() && commits < most_commits;) {
    Target& next = unread_.front();
    if (table_.of_run != nullptr) {
      rows_.emplace_back(used_).begin(next.run->info().name, "");
      table_.of_run(source_.readers, next, rows_.back());
      for (std::uint32_t row = 0; row < rows_.back().size(); ++row)
        places_.push_back({static_cast<std::uint32_t>(rows_.size() - 1), row});
      unread_.pop_front();
      continue;
    }
    auto end = next.functions.begin();
    while (end != next.functions.end() && commits < most_commits) commits += (*end++)->commits;
    read_functions({next.run, {next.functions.begin(), end}});
    next.functions.erase(next.functions.begin(), end);
    if (next.functions.empty()) unread_.pop_front();
  }
}

void Scan::index(const std::vector<std::size_t>& columns) {
  read(UINT64_MAX);
  index_.emplace();
  for (const Place& place : places_) {
    const Rows& rows = rows_[place.rows];
    std::uint64_t key = 0;
    for (const std::size_t column : columns) {
      const Cell cell = rows.at(place.row, column);
      key = mixed(key, columns_[column].numeric || cell == null ? cell : rows.id(cell).low);
    }
    (*index_)[key].push_back(place);
  }
}

void Scan::start(const ScanRequest& request) {
  std::vector<std::size_t> columns;
  std::uint64_t key = 0;
  std::string subject =
      wanted(request, "run").value_or("") + '\0' + wanted(request, "func").value_or("") + '\0';
  for (const Equality& equality : request.equalities) {
    columns.push_back(equality.column);
    subject += static_cast<char>(equality.column);
    key = mixed(key, columns_[equality.column].numeric ? equality.number : Id::of(equality.text).low);
  }
  const bool again = subject_ == subject && used_ == request.used && request.grouped_by.empty();
  subject_ = std::move(subject);
  used_ = request.used;
  at_ = 0;
  if (!again || !index_) {
    index_.reset();
    author_ = again || table_.of_function == nullptr ? "" : wanted(request, "author").value_or("");
    choose_targets(request);
  }
  if (again) {
    static const std::vector<Place> none;
    if (!index_) index(columns);
    const auto found = index_->find(key);
    current_ = found == index_->end() ? &none : &found->second;
    return;
  }
  current_ = &places_;
  if (request.grouped_by.empty()) return refill();
  index(request.grouped_by);
  places_.clear();
  for (const auto& group : *index_) places_.insert(places_.end(), group.second.begin(), group.second.end());
  index_.reset();
}

void Scan::refill() {
  at_ = 0;
  do {
    read(commits_at_once);
  } while (places_.empty() && !unread_.empty());
}

void Scan::next() {
  if (++at_ == current_->size() && !unread_.empty()) refill();
}

}  // namespace irlog::sql
