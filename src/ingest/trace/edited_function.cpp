#include "ingest/trace/edited_function.h"

#include <algorithm>

#include "ingest/trace/spelling.h"

namespace irlog::trace_format {
namespace {

/// Runs what the recorder may refuse, and lays a refusal at `field`.
void at_field(const Field& field, const auto& work) {
  try {
    work();
  } catch (const Error& error) {
    throw field.fault(error.what(), error.hint());
  }
}

}  // namespace

SiteId site_of(const Field& pos, Symbols& symbols, SiteCache& sites, Recorder& recorder) {
  return sites.find(pos, symbols, [&](const Place& place, SiteId caller) {
    return recorder.site(place.scope, place.line, place.column, caller);
  });
}

EditedFunction::EditedFunction(Context& context, FunctionKey key, FindFunction find_function)
    : context_(context),
      find_function_(std::move(find_function)),
      recorder_(std::move(key), context.symbols),
      pass_(context.symbols->intern("start")) {}

void EditedFunction::begin_pass(Symbol name) {
  recorder_.begin_pass(name);
  pass_ = name;
}

ValueId EditedFunction::find(const Field& name) const {
  if (const auto found = live_.find(context_.symbol(name)); found != live_.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(live_.size());
  for (const auto& entry : live_) known.emplace_back(context_.symbols->text(entry.first));
  throw no_such_value(name, recorder_.history().key.name, known);
}

ValueId EditedFunction::find_operand(const Field& name) const {
  const auto leaving = leaving_.find(context_.symbol(name));
  return leaving != leaving_.end() && !live_.contains(leaving->first) ? leaving->second : find(name);
}

/// All of a commit's names are bound before any operand is read, so that a loop can refer ahead.
EditedFunction::Pending EditedFunction::bind(const Field& edit) {
  const EditKind kind = read_word(edit["kind"], begun() ? EditKind::rewrite : EditKind::add);
  const Field name = edit.at("value");
  const Symbol symbol = context_.symbol(name);
  if (kind != EditKind::add) {
    const ValueId value = find(name);
    if (kind == EditKind::remove) {
      live_.erase(symbol);
      leaving_[symbol] = value;
    }
    return {edit, kind, value};
  }
  if (symbol == Symbol::empty) throw name.fault("a value's name cannot be empty");
  if (live_.contains(symbol)) throw name.fault("the value '" + name.string() + "' exists already");
  const auto [stem, suffix] = split_name(name.text());
  const Role role = read_word(edit["role"], Role::value);
  if (role != Role::block) std::ignore = edit.at("op");
  const ValueId value = recorder_.declare({context_.symbols->intern(stem), suffix, role});
  states_.emplace_back();
  live_.emplace(symbol, value);
  return {edit, kind, value};
}

void EditedFunction::change(const Field& edit, ValueId value) {
  State& state = states_[value];
  state.alive = true;
  read_fields(edit, *context_.symbols, state.fields);
  if (const Field args = edit["args"]) {
    state.operands.clear();
    for (const Field& name : args.items()) {
      const ValueId operand = state.operands.emplace_back(find_operand(name));
      states_[operand].users.push_back(value);
    }
  }
  if (const Field block = edit["block"]; block.given())
    state.block = block ? find_operand(block) : ValueId::none;
  if (state.block != ValueId::none) states_[state.block].holds = true;
  if (const Field pos = edit["pos"])
    recorder_.locate(value, site_of(pos, *context_.symbols, sites_, recorder_));
  recorder_.set(value, state.fields, state.operands, state.block);
}

void EditedFunction::replace(const Field& edit, const Field& heir, ValueId value) {
  const ValueId successor = find_operand(heir);
  if (successor == value) throw heir.fault("a value cannot be its own successor");
  recorder_.replace(value, successor);
  if (edit["keep_uses"].flag()) return;
  std::vector<ValueId> users = std::exchange(states_[value].users, {});
  std::ranges::sort(users);
  users.erase(std::unique(users.begin(), users.end()), users.end());
  for (const ValueId user : users) {
    State& state = states_[user];
    if (!state.alive || std::ranges::count(state.operands, value) == 0) continue;
    states_[user == successor ? value : successor].users.push_back(user);
    if (user == successor) continue;
    std::ranges::replace(state.operands, value, successor);
    recorder_.set(user, state.fields, state.operands, state.block);
    recorder_.forward(user);
  }
}

void EditedFunction::apply(const Pending& edit) {
  const auto& [field, kind, value] = edit;
  if (kind != EditKind::remove) change(field, value);
  if (kind == EditKind::forward) recorder_.forward(value);
  if (kind == EditKind::replace) replace(field, field.at("successor"), value);
  if (kind != EditKind::remove) return;
  if (const Field heir = field["successor"]) replace(field, heir, value);
  recorder_.remove(value);
  states_[value].alive = false;
  states_[value].block = ValueId::none;
}

ValueId EditedFunction::user_of(ValueId value) const {
  for (const ValueId user : states_[value].users) {
    if (states_[user].alive && std::ranges::count(states_[user].operands, value) > 0) return user;
  }
  return ValueId::none;
}

std::vector<std::string> EditedFunction::dangling() const {
  const History& history = recorder_.history();
  std::vector<std::string> messages;
  for (const auto& [value, removal] : left_in_use_) {
    if (const ValueId user = user_of(value); user != ValueId::none) {
      messages.push_back(removal + ", but '" + history.name(user) + "' still uses it when " +
                         history.key.name + " ends; give a 'successor', or edit the user");
    }
  }
  return messages;
}

/// A value that holds itself, however indirectly, would be in no listing.
void EditedFunction::refuse_rings(std::span<const Pending> edits) {
  const std::uint64_t first = walks_ + 1;
  for (const Pending& edit : edits) {
    const ValueId block = states_[edit.value].block;
    if (!states_[edit.value].holds || block == recorder_.tree().block(edit.value)) continue;
    ++walks_;
    ValueId holder = edit.value;
    for (; holder != ValueId::none && states_[holder].walk < first; holder = states_[holder].block)
      states_[holder].walk = walks_;
    if (holder != ValueId::none && states_[holder].walk == walks_)
      throw edit.field.fault("'block' makes " + recorder_.history().name(holder) + " hold itself");
  }
}

void EditedFunction::arrange(const Field& event, std::span<const Pending> edits) {
  for (const Pending& edit : edits) {
    const Field follows = edit.kind == EditKind::remove ? Field() : edit.field["follows"];
    if (!follows.given() || !states_[edit.value].alive) continue;
    const ValueId previous = follows ? find(follows) : ValueId::front;
    if (follows && states_[previous].block != states_[edit.value].block)
      throw follows.fault("that value is in another block");
    at_field(follows, [&] { recorder_.place(edit.value, previous); });
  }
  for (const Field& order : event["order"].items()) {
    const ValueId block = order["block"] ? find(order["block"]) : ValueId::none;
    std::vector<ValueId> values;
    for (const Field& name : order.at("values").items()) {
      if (states_[values.emplace_back(find(name))].block != block)
        throw name.fault("that value is in another block");
    }
    recorder_.order(block, values);
  }
}

std::vector<Origin> EditedFunction::origins(std::span<const Pending> edits) const {
  std::vector<Origin> origins;
  for (const Pending& edit : edits) {
    const Field origin = edit.kind == EditKind::add ? edit.field["origin"] : Field();
    if (!origin) continue;
    const EditedFunction& source = find_function_(origin.at("func"));
    if (!source.begun()) throw origin.fault("that function has no commit yet");
    const History& history = source.recorder_.history();
    origins.push_back(
        {edit.value, history.key, source.find(origin.at("value")), history.head(), Evidence::recorded});
  }
  return origins;
}

void EditedFunction::commit(const Field& event) {
  const Field named = event["pass"];
  const Symbol pass = named && begun() ? context_.symbol(named) : pass_;
  const Field note = event["note"];
  const Symbol remark = context_.symbol(note);
  Recorder::Step step = context_.rules.author(event, pass, *context_.symbols);
  step.evidence = read_word(event["evidence"], Evidence::recorded);
  step.kept_if_empty = static_cast<bool>(note);

  leaving_.clear();
  const Field list = event.at("edits");
  std::vector<Pending> edits;
  for (const Field& edit : list.items()) edits.push_back(bind(edit));
  for (const Pending& edit : edits) apply(edit);
  refuse_rings(edits);
  arrange(event, edits);
  const std::vector<Origin> taken = origins(edits);
  context_.line.refuse_unread_keys();

  if (pass != pass_) begin_pass(pass);
  at_field(event["order"] ? event["order"] : list, [&] { recorder_.commit(step); });
  for (const Origin& origin : taken) recorder_.origin(origin);
  if (note) recorder_.note(remark);
  // A later commit may yet see to the users.
  for (const Pending& edit : edits) {
    if (edit.kind == EditKind::remove && user_of(edit.value) != ValueId::none)
      left_in_use_[edit.value] =
          edit.field.fault('\'' + recorder_.history().name(edit.value) + "' is removed").what();
  }
}

std::optional<Recording> EditedFunction::finish() && {
  if (!begun()) return std::nullopt;
  return std::move(recorder_).finish();
}

}  // namespace irlog::trace_format
