#include "view/printed_code.h"

#include <algorithm>
#include <iterator>

#include "irlog/revision.h"

namespace irlog::view {
namespace {

/// A second or two of printing.
constexpr std::uint64_t most_nodes_printed = 4'000'000;

using Lines = std::vector<PrintedLine>;

bool same(const PrintedLine& a, const PrintedLine& b) { return a.value == b.value && a.text == b.text; }

bool has_blocks(const History& history) {
  for (const ValueId value : history.values.keys()) {
    if (history.values[value].role == Role::block) return true;
  }
  return false;
}

std::vector<CommitIndex> commits_to_print(const Function& function) {
  const History& history = function.history();
  if (has_blocks(history)) return {};
  std::vector<CommitIndex> commits;
  std::uint64_t nodes = 0;
  for (Tree tree(history); commits.size() <= history.head() && nodes <= most_nodes_printed;) {
    tree.advance(commits.emplace_back(commits.size()));
    nodes += tree.count(Role::value);
  }
  if (commits.size() > history.head()) return commits;
  commits.clear();
  for (const PassInfo& pass : passes(function.attachments())) {
    if (commits.empty() || commits.back() != pass.commit) commits.push_back(pass.commit);
  }
  return commits;
}

}  // namespace

void write_printed_code(Part& part, const Function& function) {
  const auto [commits, heads, tails, ends, values] =
      part.columns("printCommit", "printHead", "printTail", "printEnd", "printValue");
  JsonWriter& json = part.json().key("printed").begin_array();
  Tree tree(function.history());
  Lines old;
  std::uint32_t count = 0;
  for (const CommitIndex commit : commits_to_print(function)) {
    tree.advance(commit);
    Lines now = function.dialect().print(tree);
    const auto [old_rest, rest] = std::ranges::mismatch(old, now, same);
    const auto tail = std::mismatch(old.rbegin(), std::reverse_iterator(old_rest), now.rbegin(),
                                    std::reverse_iterator(rest), same);
    for (auto line = rest; line != tail.second.base(); ++line, ++count) {
      json.value(line->text);
      values.add(line->value);
    }
    commits.add(commit);
    heads.add(rest - now.begin());
    tails.add(tail.second - now.rbegin());
    ends.add(count);
    old = std::move(now);
  }
  json.end_array();
}

}  // namespace irlog::view
