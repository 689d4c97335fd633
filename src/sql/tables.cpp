#include "sql/tables.h"

#include <array>
#include <map>
#include <mutex>

#include "irlog/blame.h"
#include "model/text.h"
#include "reports/costs.h"
#include "reports/inlining.h"
#include "reports/rule_counts.h"

namespace irlog::sql {
namespace {

std::uint64_t nodes_in(const Size& size) { return size.empty() ? 0 : size.front().second; }

/// Most commits share a few authors, whose names take a while to spell.
class AuthorNames {
 public:
  explicit AuthorNames(const Function& function) : function_(function) {}

  std::string_view operator()(CommitIndex commit) {
    const RuleId rule = function_.rule(commit);
    if (rule == RuleId::none)
      return function_.history().text(function_.history().commits[commit].author.identity);
    std::string& name = names_[rule];
    if (name.empty()) name = function_.rulebook()[rule].name();
    return name;
  }

 private:
  const Function& function_;
  std::map<RuleId, std::string> names_;
};

void runs(Readers& /*readers*/, const Target& target, Rows& rows) {
  const RunInfo& run = target.run->info();
  rows.add(run.name, run.toolchain.compiler, run.toolchain.version, run.toolchain.target, run.functions,
           run.commits, run.complete(), run.time, shell_command(run.command), run.source_commit,
           run.source_dirty);
}

void functions(Readers& /*readers*/, const Target& target, Rows& rows) {
  for (const FunctionInfo* info : target.functions) {
    rows.begin(target.run->info().name, info->name);
    rows.add(
        target.run->info().name, info->name, info->key.module, info->commits,
        [&] { return info->head.hex(); }, nodes_in(info->size), info->finished);
  }
}

void authors(Readers& readers, const Target& target, Rows& rows) {
  const std::string& run = target.run->info().name;
  std::mutex turn;
  std::map<std::pair<AuthorKind, std::string>, std::uint64_t> others;
  readers.each(target, [&](const Function& function, std::size_t) {
    const History& history = function.history();
    const std::scoped_lock lock(turn);
    for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
      const Author& author = history.commits[commit].author;
      if (function.rule(commit) == RuleId::none)
        ++others[{author.kind, std::string(history.text(author.identity))}];
    }
  });
  const bool whole = target.functions.size() == target.run->info().functions;
  for (const auto& [rule, fired] :
       whole ? count_firings(*target.run) : count_firings(*target.run, target.functions, dialect_of))
    rows.add(run, rule->name(), "rule", fired, rule->file, rule->first_line, rule->last_line, rule->text);
  const std::optional<int> none;
  for (const auto& [author, count] : others)
    rows.add(run, author.second, to_string(author.first), count, "", none, none, "");
}

void pass_rows(const Function& function, const Wanted& wanted, Rows& rows) {
  Tree tree(function.history());
  std::uint32_t place = 0;
  for (const PassInfo& pass : passes(function.attachments())) {
    rows.add(
        wanted.run, function.info().name, place++, pass.name, pass.revision, pass.commit,
        [&] { return function.id(pass.commit).hex(); }, pass.commits,
        [&] {
          tree.advance(pass.commit);
          return nodes_in(function.dialect().size(tree));
        });
  }
}

void commits(const Function& function, const Wanted& wanted, Rows& rows) {
  AuthorNames author(function);
  for (CommitIndex seq = 0; seq <= function.history().head(); ++seq) {
    if (!wanted.author.empty() && author(seq) != wanted.author) {
      rows.skip(1);
      continue;
    }
    const Commit& commit = function.history().commits[seq];
    rows.add(
        wanted.run, function.info().name, seq, [&] { return function.id(seq).hex(); },
        [&] { return seq == 0 ? "" : function.id(seq - 1).hex(); },
        [&] { return function.ids()[seq].tree.hex(); }, function.pass(seq), [&] { return author(seq); },
        to_string(commit.author.kind), to_string(commit.evidence), commit.edit_count);
  }
}

void edits(const Function& function, const Wanted& wanted, Rows& rows) {
  const History& history = function.history();
  AuthorNames author(function);
  for (CommitIndex seq = 0; seq <= history.head(); ++seq) {
    if (!wanted.author.empty() && author(seq) != wanted.author) {
      rows.skip(history.edits(seq).size());
      continue;
    }
    for (const Edit& edit : history.edits(seq)) {
      rows.add(
          wanted.run, function.info().name, seq, [&] { return function.id(seq).hex(); }, function.pass(seq),
          [&] { return author(seq); }, to_string(edit.kind), [&] { return history.name(edit.value); },
          [&] { return function.text(edit.value, edit.before); },
          [&] { return function.text(edit.value, edit.after); },
          [&] { return function.position(edit.value, seq).text(); });
    }
  }
}

void nodes(const Function& function, const Wanted& wanted, Rows& rows) {
  const History& history = function.history();
  AuthorNames author(function);
  for (const Blame& line : blame(function, history.head())) {
    const Node& node = history.nodes[line.node];
    rows.add(
        wanted.run, function.info().name, [&] { return history.name(line.value); },
        to_string(history.values[line.value].role), [&] { return Filler(history, line.node).fill(node.op); },
        [&] { return function.text(line.value, line.node); },
        [&] { return function.position(line.value, history.head()).text(); }, line.commit,
        [&] { return function.id(line.commit).hex(); }, function.pass(line.commit),
        [&] { return author(line.commit); }, [&] { return author(line.born); },
        to_string(history.commits[line.commit].evidence));
  }
}

template <Fate fate>
void costs(const Function& function, const Wanted& wanted, Rows& rows) {
  for (const ListedCost& cost : costs_of(function, {.fate = fate, .with_ids = false})) {
    rows.add(wanted.run, function.info().name, to_string(cost.kind),
             cost.stack.empty() ? "" : cost.stack.front().text(), cost.loop_depth, cost.what, cost.reason,
             cost.name, cost.commit == no_commit ? std::nullopt : std::optional(cost.commit), cost.pass,
             cost.author.name, to_string(cost.evidence));
  }
}

void decisions(const Function& function, const Wanted& wanted, Rows& rows) {
  const Attachments& texts = function.attachments();
  for (const InliningEntry& entry : inlining_tree(function)) {
    if (!entry.selected) continue;
    const Decision& call = *entry.decision;
    const std::vector<Position> stack = call_stack(function, call.site);
    rows.add(wanted.run, function.info().name, texts.text(call.callee),
             stack.empty() ? "" : stack.front().text(), call.round, entry.calls_above,
             to_string(call.outcome), texts.text(call.reason), texts.text(call.benefit),
             texts.text(call.threshold), call.abandoned);
  }
}

constexpr std::string_view cost_columns =
    "run func kind pos loop_depth# what reason value seq# pass author evidence";

}  // namespace

std::span<const TableInfo> tables() {
  static constexpr auto all = std::to_array<TableInfo>({
      {"runs", "each run",
       "run compiler version target functions# commits# complete# time# command source_commit source_dirty#",
       runs, nullptr},
      {"functions", "each function of each run", "run func module commits# head nodes# finished#", functions,
       nullptr},
      {"passes", "each occurrence of a pass in a function; seq is its last commit's",
       "run func position# pass rev seq# commit_id commits# nodes#", nullptr, pass_rows},
      {"authors", "each rule, fired or not, and each step and pass that made a commit",
       "run author kind commits# file first_line# last_line# text", authors, nullptr},
      {"commits", "each commit of each run; seq counts a function's from 0",
       "run func seq# id parent tree pass author author_kind evidence edits#", nullptr, commits},
      {"edits", "each edit of each commit", "run func seq# commit_id pass author kind value before after pos",
       nullptr, edits},
      {"nodes", "each node of the final code, with its blame",
       "run func value role op text pos seq# commit_id pass author born evidence", nullptr, nodes},
      {"costs", "each cost that remains", cost_columns, nullptr, costs<Fate::remaining>},
      {"removed_costs", "each cost that went, with who decided", cost_columns, nullptr, costs<Fate::removed>},
      {"decisions", "each call that the inliner looked at",
       "run func callee pos round# depth# decision reason benefit threshold abandoned#", nullptr, decisions},
  });
  return all;
}

std::vector<ColumnInfo> columns_of(const TableInfo& table) {
  std::vector<ColumnInfo> columns;
  for (const std::string_view word : split(table.columns, ' '))
    columns.push_back({word.substr(0, word.find('#')), word.ends_with('#')});
  return columns;
}

std::string declaration(const TableInfo& table) {
  std::string text = "CREATE TABLE " + std::string(table.name) + '(';
  for (const auto& [name, numeric] : columns_of(table))
    text.append(text.ends_with('(') ? "" : ", ").append(name).append(numeric ? " INTEGER" : " TEXT");
  return text + ')';
}

}  // namespace irlog::sql
