#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>

#include "ingest/trace/event_writer.h"
#include "ingest/trace/rule_table.h"
#include "ingest/trace/tables.h"
#include "ingest/trace/trace.h"

namespace irlog::trace_format {
namespace {

/// Each value's name, with `#2` and so on where an earlier one had it.
Table<ValueId, std::string> unique_names(const History& history) {
  Table<ValueId, std::string> names;
  std::unordered_map<std::string, std::uint32_t> uses(history.values.size());
  for (const ValueId value : history.values.keys()) {
    const std::string plain = history.name(value);
    std::string name = plain;
    while (!uses.emplace(name, 1).second) name = plain + '#' + std::to_string(++uses[plain]);
    names.push_back(std::move(name));
  }
  return names;
}

class FunctionWriter {
 public:
  FunctionWriter(EventWriter& out, RuleTable& rules, const Run& run, const FunctionInfo& info)
      : out_(out),
        rules_(rules),
        info_(info),
        history_(run.history(info)),
        attachments_(run.attachments(info)) {}

  void write() {
    out_.names = unique_names(history_);
    out_.begin("history");
    out_.field("func", history_.key.name);
    if (history_.key.ordinal > 0) out_.count("ordinal", history_.key.ordinal);
    out_.list("values", history_.values.keys(), [&](ValueId value) { write_value(value); });
    out_.end();

    auto choice = attachments_.rule_choices.begin();
    for (CommitIndex commit = 0; commit <= history_.head(); ++commit) {
      const bool chosen = choice != attachments_.rule_choices.end() && choice->commit == commit;
      write_commit(commit, chosen ? (choice++)->twin : 0);
    }

    out_.begin("attachments");
    if (!info_.finished) out_.json.field("finished", false);
    out_.symbols = attachments_.symbols.get();
    attachments_layout(out_, attachments_, {});
    out_.end();
  }

 private:
  void write_value(ValueId id) {
    const Value& value = history_.values[id];
    const bool usual = split_name(out_.names[id]) == std::pair(history_.text(value.stem), value.suffix);
    if (usual && value.role == Role::value) return out_.bytes(out_.names[id]);
    out_.json.begin_object();
    out_.value("value", id);
    if (value.role != Role::value) out_.word("role", value.role);
    if (!usual) out_.field("stem", history_.text(value.stem));
    if (!usual && value.suffix != Value::no_suffix) out_.count("suffix", value.suffix);
    out_.json.end_object();
  }

  void write_author(const Commit& commit, std::uint32_t twin) {
    const AuthorKind kind = commit.author.kind;
    const std::string_view identity = history_.text(commit.author.identity);
    const RuleId rule = kind == AuthorKind::rule ? rules_.rulebook().find(identity, twin) : RuleId::none;
    if (rule != RuleId::none) {
      const std::string name = rules_.rulebook()[rule].name();
      return rules_.named(name) == rule ? out_.field("rule", name) : out_.count("rule", number(rule));
    }
    if (twin == 0 && kind == AuthorKind::step) return out_.field("step", identity);
    if (twin == 0 && commit.author == Author{AuthorKind::pass, commit.pass}) return;
    out_.json.key("author").begin_object();
    out_.word("kind", kind);
    out_.field("name", identity);
    if (twin > 0) out_.count("twin", twin);
    out_.json.end_object();
  }

  void write_commit(CommitIndex index, std::uint32_t twin) {
    const Commit& commit = history_.commits[index];
    out_.begin("commit");
    out_.field("pass", history_.text(commit.pass));
    write_author(commit, twin);
    if (commit.evidence != Evidence::recorded) out_.word("evidence", commit.evidence);
    out_.table("edits", history_.edits(index), [&](const Edit& edit) { write_edit(edit); });
    out_.end();
  }

  void write_edit(const Edit& edit) {
    out_.word("kind", edit.kind);
    out_.value("value", edit.value);
    if (edit.successor != ValueId::none) out_.value("successor", edit.successor);
    const ValueId old_block = std::exchange(blocks_[edit.value], edit.block);
    if (edit.kind == EditKind::remove) return;
    const Node before = edit.before == NodeIndex::none ? Node{} : history_.nodes[edit.before];
    for (const auto& [key, member] : field_keys) {
      const Symbol after = history_.nodes[edit.after].*member;
      if (after != before.*member) out_.field(key, history_.text(after));
    }
    if (!std::ranges::equal(history_.operands(edit.before), history_.operands(edit.after)))
      out_.list("args", history_.operands(edit.after),
                [&](ValueId operand) { out_.bytes(out_.names[operand]); });
    if (edit.block != old_block) write_value_or_null("block", edit.block);
    if (edit.follows != ValueId::none) write_value_or_null("follows", edit.follows);
  }

  void write_value_or_null(std::string_view key, ValueId value) {
    if (value < ValueId::front) return out_.value(key, value);
    out_.json.field(key, nullptr);
  }

  EventWriter& out_;
  RuleTable& rules_;
  const FunctionInfo& info_;
  const History history_;
  const Attachments attachments_;
  Table<ValueId, ValueId> blocks_ = Table<ValueId, ValueId>(history_.values.size(), ValueId::none);
};

void write_run(EventWriter& out, const RunInfo& run, bool whole) {
  out.json.begin_object().field("irlog", version).field("expect_done", true);
  out.end();
  out.begin("run");
  out.json.field("time", run.time);
  out.list("command", run.command, [&](const std::string& word) { out.bytes(word); });
  out.text("source_commit", run.source_commit);
  out.flag("source_dirty", run.source_dirty);
  out.json.key("units").begin_object();
  if (whole) out.json.field("recorded", run.units_recorded).field("reused", run.units_reused);
  out.json.field("unseen", run.units_unseen).end_object();
  out.end();
  for (const std::string& gap : run.gaps) {
    out.begin("gap");
    out.field("text", gap);
    out.end();
  }
}

void write_module(EventWriter& out, const Unit& unit) {
  out.begin("module");
  out.field("module", unit.module);
  out.field("compiler", unit.toolchain.compiler);
  out.text("version", unit.toolchain.version);
  out.text("target", unit.toolchain.target);
  if (!unit.watched.empty()) out.links("watched", unit.watched, 0);
  out.table("facts", unit.facts, [&](const Fact& fact) {
    out.field("topic", fact.topic);
    out.field("text", fact.text);
  });
  out.table("sizes", unit.sizes, [&](const PassSize& after) {
    out.field("pass", after.pass);
    out.list("size", after.size, [&](const auto& part) {
      out.json.begin_object();
      out.field("name", part.first);
      out.json.field("count", part.second).end_object();
    });
  });
  out.end();
}

void write_rules(EventWriter& out, const Rulebook& rulebook) {
  out.begin("rules");
  out.list("rules", rulebook.rules(), [&](const Rule& rule) {
    out.json.begin_object();
    if (!rule.label.empty() || rule.file.empty()) out.field("name", rule.label);
    out.text("file", rule.file);
    if (rule.first_line > 0) out.count("line", rule.first_line);
    if (rule.last_line != rule.first_line) out.count("last_line", rule.last_line);
    out.text("text", rule.text);
    if (rule.identity != RuleTable::usual_identity(rule)) out.field("identity", rule.identity);
    out.text("set", rule.set);
    out.json.end_object();
  });
  out.table("ops", rulebook.ops(), [&](const OpInfo& op) {
    out.field("name", op.name);
    out.text("traits", op.traits);
  });
  out.end();
}

void write_source(EventWriter& out, const Run& run, const Unit& unit, const SourceFile& file) {
  out.begin("source");
  out.field("file", file.name);
  if (file.text != Id{}) {
    std::string text;
    for (const std::string_view line : run.source(unit, file.name)) text.append(line) += '\n';
    out.field("text", text);
  }
  out.end();
}

}  // namespace

void write(const Run& run, std::span<const FunctionInfo* const> only,
           const std::function<void(std::string_view)>& line) {
  const std::set<const FunctionInfo*> wanted(only.begin(), only.end());
  const auto is_wanted = [&](const FunctionInfo& function) {
    return only.empty() || wanted.contains(&function);
  };
  EventWriter out(line);
  write_run(out, run.info(), only.empty());
  RuleTable rules;
  std::optional<Id> rulebook;
  for (const Unit* unit : run.units()) {
    if (!only.empty() && std::ranges::none_of(unit->functions, is_wanted)) continue;
    write_module(out, *unit);
    if (std::exchange(rulebook, unit->rulebook) != unit->rulebook) {
      rules = RuleTable(run.rulebook(*unit));
      write_rules(out, rules.rulebook());
    }
    for (const SourceFile& file : unit->files) write_source(out, run, *unit, file);
    for (const FunctionInfo& function : unit->functions) {
      if (is_wanted(function)) FunctionWriter(out, rules, run, function).write();
    }
  }
  out.begin("done");
  out.end();
}

}  // namespace irlog::trace_format
