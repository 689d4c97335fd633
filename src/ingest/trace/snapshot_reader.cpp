#include "ingest/trace/snapshot_reader.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

#include "ingest/trace/positions.h"
#include "ingest/trace/spelling.h"

namespace irlog::trace_format {
namespace {

/// `%5` or `5`: most compilers that print such names count again for each dump.
bool only_a_number(std::string_view name) {
  return name.find_first_not_of("%$#0123456789") == std::string_view::npos;
}

/// Puts one function's nodes, which may nest or name their blocks, into reading order.
class NodeReader {
 public:
  NodeReader(Context& context, const Field& lasting, std::size_t firings, FunctionSnapshot& function)
      : context_(context), lasting_(lasting), firings_(firings), function_(function) {}

  void read(const Field& nodes) {
    for (const Field& node : nodes.items()) entries_.push_back({node});
    const auto outermost = static_cast<std::uint32_t>(entries_.size());
    for (std::uint32_t entry = 0; entry < entries_.size(); ++entry) unfold(entry);
    std::vector<std::uint32_t> roots;
    for (std::uint32_t entry = 0; entry < outermost; ++entry) {
      const Field block = entries_[entry].field["block"];
      if (block) entries_[entry].holder = find(block);
      (block ? entries_[entries_[entry].holder].held : roots).push_back(entry);
    }
    for (const std::uint32_t entry : reading_order(roots)) append(entries_[entry]);
  }

 private:
  struct Entry {
    Field field;
    std::uint32_t holder = nowhere;
    bool operand = false;             ///< it is written in its holder's `args`
    std::uint32_t place = nowhere;    ///< in reading order
    std::vector<std::uint32_t> held;  ///< those in `args` first
  };

  void unfold(std::uint32_t entry) {
    const Field field = entries_[entry].field;
    if (const Field name = field["value"]; name && !named_.emplace(context_.symbol(name), entry).second) {
      throw name.fault("two nodes are called '" + name.string() + '\'',
                       "give each its own 'value', and the name that they share as 'label'");
    }
    const auto hold = [&](const Field& inner, bool operand) {
      entries_[entry].held.push_back(static_cast<std::uint32_t>(entries_.size()));
      entries_.push_back({inner, entry, operand});
    };
    for (const Field& operand : field["args"].items()) {
      if (operand.type() == Field::Type::object) hold(operand, true);
    }
    for (const Field& inner : field["nodes"].items()) hold(inner, false);
  }

  [[nodiscard]] std::uint32_t find(const Field& name) const {
    if (const auto found = named_.find(context_.symbol(name)); found != named_.end()) return found->second;
    std::vector<std::string> known;
    known.reserve(named_.size());
    for (const auto& entry : named_) known.emplace_back(context_.symbols->text(entry.first));
    throw no_such_value(name, function_.name, known);
  }

  std::vector<std::uint32_t> reading_order(std::vector<std::uint32_t> pending) {
    std::vector<std::uint32_t> order;
    std::ranges::reverse(pending);
    while (!pending.empty()) {
      Entry& entry = entries_[order.emplace_back(pending.back())];
      pending.pop_back();
      entry.place = static_cast<std::uint32_t>(order.size() - 1);
      pending.insert(pending.end(), entry.held.rbegin(), entry.held.rend());
    }
    const auto lost = std::ranges::find(entries_, nowhere, &Entry::place);
    if (lost != entries_.end()) throw lost->field["block"].fault("the blocks hold each other in a ring");
    return order;
  }

  void read_names(const Field& field, SnapshotNode& node) const {
    const std::string_view name = field["value"].text();
    Symbols& symbols = *context_.symbols;
    node.label = symbols.intern(field["label"].text(name));
    node.hint = lasting_.flag(!only_a_number(name)) ? symbols.intern(name) : Symbol::empty;
    node.head = field["head"] ? context_.symbol(field["head"]) : node.fields.op;
  }

  void read_references(const Field& field, const Fields& fields) {
    const Field refs = field["refs"];
    std::size_t holes = 0;
    for (const Symbol text : {fields.op, fields.type, fields.attributes})
      holes += std::ranges::count(context_.symbols->text(text), function_hole);
    if (refs.items().size() != holes)
      throw(refs ? refs : field).fault("expected one of 'refs' for each \\u001c in op, type and attrs");
    for (const Field& name : refs.items()) function_.references.push_back(context_.symbol(name));
  }

  void append(const Entry& entry) {
    const Field& field = entry.field;
    SnapshotNode node{.role = read_word(field["role"], field["nodes"] ? Role::block : Role::value),
                      .nested = entry.operand && !field["value"],
                      .holder = entry.holder == nowhere ? nowhere : entries_[entry.holder].place,
                      .firing = field["by"] ? field["by"].index(firings_) : nowhere,
                      .first_operand = static_cast<std::uint32_t>(function_.operands.size()),
                      .first_reference = static_cast<std::uint32_t>(function_.references.size())};
    if (node.role != Role::block) std::ignore = field.at("op");
    read_fields(field, *context_.symbols, node.fields);
    read_names(field, node);
    read_references(field, node.fields);
    auto inner = entry.held.begin();
    for (const Field& operand : field["args"].items()) {
      function_.operands.push_back(
          entries_[operand.type() == Field::Type::object ? *inner++ : find(operand)].place);
      ++node.operand_count;
    }
    static_assert(number(SiteId::none) == nowhere);
    node.site = number(sites_.find(field["pos"], *context_.symbols, [&](const Place& place, SiteId caller) {
      function_.sites.push_back({place.scope, place.line, place.column, number(caller)});
      return static_cast<SiteId>(function_.sites.size() - 1);
    }));
    // The matcher takes a position that nodes share for one that they only lie within.
    if (node.site != nowhere) {
      function_.sites.push_back(SnapshotSite(function_.sites[node.site]));
      node.site = static_cast<std::uint32_t>(function_.sites.size() - 1);
    }
    function_.nodes.push_back(node);
  }

  Context& context_;
  Field lasting_;
  std::size_t firings_;
  FunctionSnapshot& function_;
  std::vector<Entry> entries_;
  std::unordered_map<Symbol, std::uint32_t> named_;
  SiteCache sites_;
};

Firing read_firing(Context& context, const Field& field, Symbol pass, Symbol function) {
  const Field named = function == Symbol::empty ? field.at("func") : field["func"];
  Firing firing{.author = context.rules.author(field, pass, *context.symbols).author,
                .function = named ? context.symbol(named) : function,
                .note = context.symbol(field["note"])};
  for (const Field& head : field.at("takes").items()) firing.takes.push_back(context.symbol(head));
  if (firing.takes.empty()) throw field["takes"].fault("expected at least the node that it replaced");
  for (const Field& head : field["makes"].items()) firing.makes.push_back(context.symbol(head));
  return firing;
}

}  // namespace

ModuleSnapshot read_snapshot(Context& context, const Field& event, std::string_view func, bool first) {
  Symbols& symbols = *context.symbols;
  const Field functions = event["functions"];
  const std::string_view pass = event["pass"].text("start");
  ModuleSnapshot snapshot{.pass = symbols.intern(first ? "start" : pass),
                          .whole = static_cast<bool>(functions)};
  snapshot.author = context.rules.author(event, snapshot.pass, symbols).author;
  for (const Field& firing : event["fired"].items())
    snapshot.firings.push_back(read_firing(context, firing, snapshot.pass, symbols.intern(func)));

  const Field lasting = event["lasting_names"];
  const auto add = [&](std::string_view name, const Field& nodes) {
    FunctionSnapshot& function = snapshot.functions.emplace_back();
    function.name = name;
    function.hint = symbols.intern(name);
    NodeReader(context, lasting, snapshot.firings.size(), function).read(nodes);
  };
  if (!functions) add(func, event.at("nodes"));
  std::set<Symbol> names;
  for (const Field& function : functions.items()) {
    const Field name = function.at("func");
    if (name.text().empty()) throw name.fault("a function's name cannot be empty");
    if (!names.insert(context.symbol(name)).second) throw name.fault("the function is given twice");
    add(name.text(), function.at("nodes"));
    snapshot.functions.back().local = function["local"].flag();
  }
  return snapshot;
}

}  // namespace irlog::trace_format
