#include <algorithm>
#include <map>
#include <tuple>

#include "irlog/object_ids.h"
#include "irlog/writers.h"
#include "store/attachments_codec.h"
#include "store/history_codec.h"
#include "store/pack_writer.h"
#include "store/tables.h"
#include "store/unit_file.h"

namespace irlog {

struct UnitWriter::State {
  State(const fs::path& folder, const Rulebook& rulebook, const Dialect& dialect)
      : pack(folder), rulebook(rulebook), dialect(dialect) {}

  PackWriter pack;
  const Rulebook& rulebook;
  const Dialect& dialect;
  Unit unit;
  std::map<std::string, std::pair<std::uint32_t, Id>, std::less<>> files;
  std::shared_ptr<const Symbols> symbols;
  Table<Symbol, RuleId> rules;  // by identity in `symbols`, once looked up

  void count_firings(const Recording& recording) {
    const History& history = recording.history;
    if (symbols != history.symbols) rules.clear();
    symbols = history.symbols;
    rules.resize(symbols->size(), RuleId::none);
    auto choice = recording.attachments.rule_choices.begin();
    for (CommitIndex index = 0; index < history.commits.size(); ++index) {
      const Author& author = history.commits[index].author;
      if (author.kind != AuthorKind::rule) continue;
      RuleId& first = rules[author.identity];
      if (first == RuleId::none) first = rulebook.find(history.text(author.identity));
      RuleId rule = first;
      if (choice != recording.attachments.rule_choices.end() && choice->commit == index) {
        rule = rulebook.find(history.text(author.identity), (choice++)->twin);
      }
      if (rule != RuleId::none) ++unit.firings[rule];
    }
  }

  /// The file's entry. Until `sort`, files are numbered in the order in which they come.
  std::pair<std::uint32_t, Id>& file(std::string_view name) {
    auto entry = files.find(name);
    if (entry == files.end()) entry = files.emplace(name, std::pair(files.size(), Id{})).first;
    return entry->second;
  }

  /// Compilers finish functions in any order, and a unit's id must not depend on that.
  void sort() {
    std::vector<std::uint32_t> renumbered(files.size());
    for (const auto& [name, entry] : files) {
      renumbered[entry.first] = static_cast<std::uint32_t>(unit.files.size());
      unit.files.push_back({name, entry.second});
    }
    for (FunctionInfo& function : unit.functions) {
      for (Extent& extent : function.extents) extent.file = renumbered[extent.file];
    }
    const auto place = [&](const FunctionInfo& function) {
      const Extent start = function.extents.empty() ? Extent{} : function.extents.front();
      // What the compiler generated has no source text, and goes last.
      const bool generated = function.extents.empty() || unit.files[start.file].text == Id{};
      return std::tuple(generated, start.file, start.anchor, std::string_view(function.key.name),
                        function.key.ordinal);
    };
    std::ranges::sort(unit.functions, [&](const auto& a, const auto& b) { return place(a) < place(b); });
  }
};

UnitWriter::UnitWriter(const fs::path& folder, std::string module, Toolchain toolchain,
                       const Rulebook& rulebook, const Dialect& dialect)
    : state_(std::make_unique<State>(folder, rulebook, dialect)) {
  state_->unit.module = std::move(module);
  state_->unit.toolchain = std::move(toolchain);
  state_->unit.firings.resize(rulebook.rules().size());
}

UnitWriter::~UnitWriter() = default;

void UnitWriter::watch(RuleId rule) { state_->unit.watched.push_back(rule); }

void UnitWriter::add(const Recording& recording, bool finished) {
  const History& history = recording.history;
  const Attachments& attachments = recording.attachments;
  Tree tree(history);
  const std::vector<CommitIds> ids = commit_ids(tree);

  FunctionInfo& function = state_->unit.functions.emplace_back();
  function.key = history.key;
  function.head = ids.back().commit;
  function.attachments = attachments_id(attachments);
  function.commits = history.head() + 1;
  function.finished = finished;
  function.size = state_->dialect.size(tree);
  function.signature = state_->dialect.signature(tree);
  function.extents = extents_of(attachments);
  for (std::size_t scope = 0; scope < function.extents.size(); ++scope) {
    function.extents[scope].file = state_->file(attachments.text(attachments.scopes[scope].file)).first;
  }
  state_->count_firings(recording);

  PackWriter& pack = state_->pack;
  pack.add(BlobKind::history, function.head, [&](FrameWriter& frame) { write_history(history, frame); });
  pack.add(BlobKind::attachments, function.attachments,
           [&](FrameWriter& frame) { write_attachments(attachments, frame); });
  pack.add(BlobKind::commit_keys, commit_keys_id(function.head), commit_keys(ids));
}

void UnitWriter::add_fact(Fact fact) { state_->unit.facts.push_back(std::move(fact)); }

void UnitWriter::set_sizes(std::vector<PassSize> sizes) { state_->unit.sizes = std::move(sizes); }

void UnitWriter::add_source(const std::string& name, const std::optional<std::string>& text) {
  const Id id = text ? Id::of(*text) : Id{};
  state_->file(name).second = id;
  if (text) state_->pack.add(BlobKind::source, id, *text);
}

void UnitWriter::finish(const fs::path& path) {
  Unit& unit = state_->unit;
  state_->sort();
  const std::string rulebook = encode(state_->rulebook);
  unit.rulebook = Id::of(rulebook);
  state_->pack.add(BlobKind::table, unit.rulebook, rulebook);
  state_->pack.add(BlobKind::table, unit_root_id, encode(unit));
  state_->pack.finish();
  state_->pack.publish(path, false);
}

}  // namespace irlog
