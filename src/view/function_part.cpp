#include <algorithm>
#include <map>

#include "compilers/backends.h"
#include "irlog/blame.h"
#include "irlog/revision.h"
#include "view/part.h"
#include "view/parts.h"
#include "view/printed_code.h"
#include "view/source_files.h"

namespace irlog::view {
namespace {

/// Numbers distinct strings in the order in which they come.
class Numbering {
 public:
  std::uint32_t of(std::string_view text) {
    const auto [entry, added] = numbers_.try_emplace(std::string(text), texts_.size());
    if (added) texts_.emplace_back(entry->first);
    return entry->second;
  }

  void write(JsonWriter& json) const {
    json.begin_array();
    for (const std::string_view text : texts_) json.value(text);
    json.end_array();
  }

 private:
  std::map<std::string, std::uint32_t> numbers_;
  std::vector<std::string_view> texts_;
};

void write_values(Part& part, const History& history) {
  Column& roles = part.column("role");
  part.json().key("names").begin_array();
  for (const ValueId value : history.values.keys()) {
    part.json().value(history.name(value));
    roles.add(history.values[value].role);
  }
  part.json().end_array();

  const auto [operands, ends] = part.columns("operand", "operandEnd");
  std::uint32_t count = 0;
  for (const NodeIndex node : history.nodes.keys()) {
    for (const ValueId operand : history.operands(node)) operands.add(operand);
    ends.add(count += history.nodes[node].operand_count);
  }
}

/// Each edit that gives a value another node adds a line of text. A block adds its header and exit too.
void write_edits(Part& part, const Function& function) {
  const History& history = function.history();
  const auto [kinds, values, nodes, blocks, follows, successors, lines, blamed] =
      part.columns("kind", "value", "node", "block", "follows", "successor", "line", "blamed");
  Table<ValueId, std::uint32_t> line_of(history.values.size());
  Table<ValueId, CommitIndex> blame_of(history.values.size());
  std::uint32_t count = 0;
  JsonWriter& json = part.json().key("lines").begin_array();
  for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
    for (const Edit& edit : history.edits(commit)) {
      if (edit.after != NodeIndex::none && edit.after != edit.before) {
        line_of[edit.value] = count++;
        json.value(function.text(edit.value, edit.after));
        if (history.values[edit.value].role == Role::block) {
          const auto [header, exit] = function.dialect().block_lines(history, edit.value, edit.after);
          json.value(header).value(exit);
          count += 2;
        }
      }
      if (blamable(history, edit)) blame_of[edit.value] = commit;
      kinds.add(edit.kind);
      values.add(edit.value);
      nodes.add(edit.after);
      blocks.add(edit.block);
      follows.add(edit.follows);
      successors.add(edit.successor);
      lines.add(line_of[edit.value]);
      blamed.add(blame_of[edit.value]);
    }
  }
  json.end_array();
}

void write_commits(Part& part, const Function& function, Numbering& words) {
  const History& history = function.history();
  const auto [ends, rules, authors, inferred] = part.columns("editEnd", "rule", "author", "inferred");
  std::string ids;
  for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
    const Commit& each = history.commits[commit];
    ids += function.id(commit).abbreviated();
    ends.add(each.first_edit + each.edit_count);
    rules.add(function.rule(commit));
    authors.add(words.of(function.author(commit).name));
    inferred.add(each.evidence);
  }
  part.json().field("ids", ids);
}

/// A rule that the dialect cannot read as a pattern is shown with nothing lit.
Question question_about(const Function& function, RuleId rule) {
  try {
    return rule == RuleId::none ? Question{}
                                : Question::about_rule(rule, function.rulebook(), function.dialect());
  } catch (const Error&) {
    return {};
  }
}

void write_matches(Part& part, const Function& function, Numbering& words) {
  const History& history = function.history();
  const auto [ends, values, variables, ops] =
      part.columns("matchEnd", "matchValue", "matchVariable", "matchOp");
  std::map<RuleId, Question> questions;
  std::uint32_t count = 0;
  for (CommitIndex commit = 0; commit <= history.head(); ++commit) {
    const auto [question, added] = questions.try_emplace(function.rule(commit));
    if (added) question->second = question_about(function, question->first);
    if (!question->second.patterns.empty()) {
      for (const auto& [value, variable] : matched_values(function, commit, question->second)) {
        const NodeIndex node = function.node(value, commit - 1);
        values.add(value);
        variables.add(words.of(variable));
        ops.add(words.of(node == NodeIndex::none ? "" : history.text(history.nodes[node].op)));
        ++count;
      }
    }
    ends.add(count);
  }
}

void write_passes(JsonWriter& json, const Function& function) {
  Tree tree(function.history());
  json.key("passes").begin_array();
  for (const PassInfo& pass : passes(function.attachments())) {
    tree.advance(pass.commit);
    json.begin_object().field("name", pass.name).field("rev", pass.revision).field("commit", pass.commit);
    write_counts(json.field("commits", pass.commits).key("counts"), function.dialect().size(tree));
    json.end_object();
  }
  json.end_array();
}

void write_positions(Part& part, const Attachments& attachments, Numbering& words) {
  for (const Site& site : attachments.sites) {
    part.column("siteFile").add(words.of(attachments.text(attachments.scopes[site.scope].file)));
    part.column("siteLine").add(site.line);
    part.column("siteCaller").add(site.caller);
  }
  Column& birthplaces = part.column("birthplace");
  for (const SiteId site : attachments.birthplaces) birthplaces.add(site);
  for (const Relocation& moved : attachments.relocations) {
    part.column("movedValue").add(moved.value);
    part.column("movedCommit").add(moved.commit);
    part.column("movedSite").add(moved.site);
  }
}

void write_sources(JsonWriter& json, const Function& function) {
  const Unit& unit = *function.info().unit;
  json.key("sources").begin_array();
  for (const Extent& extent : function.info().extents) {
    const std::string& file = unit.files.at(extent.file).name;
    const std::vector<std::string_view>& lines = function.run().source(unit, file);
    const auto [first, last] = shown_lines(extent, lines.size());
    json.begin_object().field("file", file).field("first", first).key("lines").begin_array();
    for (std::size_t line = first; line <= last; ++line) json.value(lines[line - 1]);
    json.end_array().end_object();
  }
  json.end_array();
}

void write_notes(JsonWriter& json, const Attachments& attachments) {
  json.key("notes").begin_array();
  for (const Note& note : attachments.notes) {
    json.begin_object().field("commit", note.commit).field("text", attachments.text(note.text)).end_object();
  }
  json.end_array();
}

/// Says which reports there are for the function.
void write_reports(JsonWriter& json, const Function& function) {
  const FunctionInfo* const info = &function.info();
  json.field("inlining", !function.attachments().decisions.empty());
  json.field("registers", allocator_of(info->unit->toolchain.compiler) != nullptr);
  write_counts(json.key("counters"), add_counters({&info, 1}));
}

}  // namespace

std::string function_part(const Function& function) {
  Part part;
  Numbering words;
  write_values(part, function.history());
  write_edits(part, function);
  write_commits(part, function, words);
  write_matches(part, function, words);
  write_passes(part.json(), function);
  write_positions(part, function.attachments(), words);
  write_sources(part.json(), function);
  write_notes(part.json(), function.attachments());
  write_reports(part.json(), function);
  write_printed_code(part, function);
  words.write(part.json().key("words"));
  return part.finish();
}

}  // namespace irlog::view
