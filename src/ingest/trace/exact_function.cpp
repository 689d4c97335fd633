#include "ingest/trace/exact_function.h"

#include <algorithm>

#include "ingest/trace/table_reader.h"
#include "ingest/trace/tables.h"

namespace irlog::trace_format {
namespace {

/// The store keeps these as differences, and queries search them.
void check_order(const Field& event, const Attachments& all, const History& history) {
  const auto require = [&](bool holds, std::string_view key, const char* cause) {
    if (!holds) throw event.at(key).fault(cause);
  };
  require(all.birthplaces.size() == history.values.size(), "birthplaces", "expected one for each value");
  require(
      std::ranges::is_sorted(all.relocations, {},
                             [](const Relocation& moved) { return std::pair(moved.value, moved.commit); }),
      "relocations", "they must be in the order of their values, then of their commits");
  require(!all.passes.empty() && all.passes.front().end > 0 &&
              all.passes.back().end == history.commits.size() &&
              std::ranges::is_sorted(all.passes, {}, &PassMark::end),
          "passes", "their ends must go up from the first commit to the number of commits");
  std::vector<CommitIndex> bounds{1};
  for (const Sweep& sweep : all.sweeps) {
    bounds.push_back(sweep.first);
    bounds.insert(bounds.end(), sweep.rounds.begin(), sweep.rounds.end());
    bounds.push_back(sweep.end);
  }
  require(std::ranges::is_sorted(bounds), "sweeps",
          "they and their rounds must follow the first commit in order");
  require(std::ranges::is_sorted(all.attempts, {}, &Attempt::commit), "attempts",
          "they must be in the order of their commits");
}

}  // namespace

ExactFunction::ExactFunction(Context& context, FunctionKey key, const Field& event)
    : context_(context), history_{std::move(key), context.symbols}, attachments_{context.symbols} {
  for (const Field& entry : event.at("values").items()) {
    const Field details = entry.type() == Field::Type::object ? entry : Field();
    const Field name = details ? details.at("value") : entry;
    auto [stem, suffix] = split_name(name.text());
    if (const Field given = details["stem"]) {
      stem = given.text();
      suffix = details["suffix"].count(Value::no_suffix);
    }
    const ValueId value =
        history_.values.add({context.symbols->intern(stem), suffix, read_word(details["role"], Role::value)});
    if (!values_.emplace(context.symbol(name), value).second) throw name.fault("the value is listed twice");
  }
  last_edited_.resize(history_.values.size(), no_commit);
  attachments_.birthplaces.resize(history_.values.size(), SiteId::none);
}

ValueId ExactFunction::find(const Field& name) const {
  if (const auto found = values_.find(context_.symbol(name)); found != values_.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(values_.size());
  for (const auto& entry : values_) known.emplace_back(history_.text(entry.first));
  throw no_such_value(name, history_.key.name, known);
}

NodeIndex ExactFunction::read_node(const Field& field, NodeIndex before) {
  Node node = before == NodeIndex::none ? Node{} : history_.nodes[before];
  read_fields(field, *context_.symbols, node);
  if (const Field args = field["args"]) {
    node.first_operand = static_cast<std::uint32_t>(history_.operand_pool.size());
    for (const Field& operand : args.items()) history_.operand_pool.push_back(find(operand));
    node.operand_count = static_cast<std::uint32_t>(history_.operand_pool.size()) - node.first_operand;
  } else if (before != NodeIndex::none && node.Fields::operator==(history_.nodes[before])) {
    return before;
  }
  return history_.nodes.add(node);
}

Edit ExactFunction::read_edit(const Field& field) {
  const Field name = field.at("value");
  Edit edit{.kind = read_word(field.at("kind"), EditKind{}), .value = find(name)};
  edit.before = tree_.node(edit.value);
  if (edit.kind != EditKind::add && edit.before == NodeIndex::none)
    throw no_such_value(name, history_.key.name, {});
  if (edit.kind == EditKind::add && edit.before != NodeIndex::none)
    throw name.fault("the value exists already");
  const auto commit = static_cast<CommitIndex>(history_.commits.size());
  if (std::exchange(last_edited_[edit.value], commit) == commit)
    throw name.fault("the commit edits this value twice");
  if (const Field successor = edit.kind == EditKind::replace ? field.at("successor") : field["successor"])
    edit.successor = find(successor);
  if (edit.kind == EditKind::remove) return edit;

  edit.after = read_node(field, edit.before);
  const Field block = field["block"];
  edit.block = block ? find(block) : block.given() ? ValueId::none : tree_.block(edit.value);
  if (const Field follows = field["follows"]; follows.given())
    edit.follows = follows ? find(follows) : ValueId::front;
  return edit;
}

void ExactFunction::commit(const Field& event) {
  std::vector<PassMark>& passes = attachments_.passes;
  const Symbol pass = context_.symbols->intern(
      event["pass"].text(passes.empty() ? "start" : history_.text(passes.back().name)));
  const Recorder::Step step = context_.rules.author(event, pass, *context_.symbols);
  Commit commit{step.author, pass, read_word(event["evidence"], Evidence::recorded),
                static_cast<std::uint32_t>(history_.edit_pool.size())};
  for (const Field& field : event["edits"].items()) {
    history_.edit_pool.push_back(read_edit(field));
    ++commit.edit_count;
    try {
      tree_.apply(history_.edit_pool.back());
    } catch (const Error& error) {
      throw field["follows"].fault(error.what());
    }
  }
  context_.line.refuse_unread_keys();
  history_.commits.push_back(commit);
  if (step.twin > 0) attachments_.rule_choices.push_back({history_.head(), step.twin});
  // These marks serve if the trace is cut off before the attachments.
  if (passes.empty() || passes.back().name != pass) passes.push_back({pass, 0});
  passes.back().end = history_.head() + 1;
}

void ExactFunction::attach(const Field& event) {
  Attachments all{.symbols = context_.symbols, .rule_choices = attachments_.rule_choices};
  TableReader reader{event, *context_.symbols, [this](const Field& name) { return find(name); }};
  attachments_layout(reader, all, {history_.commits.size(), context_.rules.rulebook().rules().size()});
  context_.line.refuse_unread_keys();
  check_order(event, all, history_);
  attachments_ = std::move(all);
}

std::optional<Recording> ExactFunction::finish() && {
  if (history_.commits.empty()) return std::nullopt;
  return Recording{std::move(history_), std::move(attachments_)};
}

}  // namespace irlog::trace_format
