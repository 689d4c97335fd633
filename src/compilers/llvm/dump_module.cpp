#include "compilers/llvm/dump_module.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "compilers/llvm/dump_blocks.h"
#include "compilers/llvm/dump_loops.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

using Form = FunctionText::Form;
using Kind = FunctionState::Kind;
using When = Banner::Kind;

/// The pass, for changes that were made between the passes that have dumps.
constexpr std::string_view unknown_pass = "(not dumped)";
/// The author of all that a function has when a dump first shows it, after a pass that changed it.
constexpr std::string_view unknown_author = "(first dump)";
constexpr const char* seams_note = "the dump shows only the loop, so the blocks beside it may be out of date";

std::string_view without_header(std::string_view text) {
  if (text.starts_with("define ")) take_line(text);
  return text;
}

/// A diff has the old blocks in the order of the new ones.
std::uint64_t key_in_any_order(std::string_view lines) {
  std::uint64_t key = 0;
  while (!lines.empty()) key += key_without_numbers(take_line(lines), fleeting_numbers);
  return key;
}

}  // namespace

DumpedModule::Known& DumpedModule::known(const std::string& symbol) {
  const auto [entry, is_new] = functions_.try_emplace(symbol);
  if (is_new) entry->second = {.symbol = entry->first, .order = functions_.size()};
  return entry->second;
}

DumpedModule::Known* DumpedModule::living(std::string_view symbol) {
  const auto found = functions_.find(symbol);
  return found == functions_.end() || found->second.kind == Kind::gone ? nullptr : &found->second;
}

/// The functions that the pass ran on.
std::vector<DumpedModule::Known*> DumpedModule::subjects(const Section& section) {
  const Banner& banner = section.banner;
  std::vector<Known*> result;
  if (banner.unit == Banner::Unit::module || (banner.unit == Banner::Unit::unnamed && section.is_module)) {
    for (Known& function : std::views::values(functions_)) {
      if (function.kind != Kind::gone && function.kind != Kind::machine) result.push_back(&function);
    }
  } else if (banner.unit == Banner::Unit::cycle) {
    for (const std::string_view name : split(banner.function, ',')) result.push_back(living(trimmed(name)));
  } else if (!banner.function.empty()) {
    result.push_back(living(banner.function));
  } else if (banner.unit == Banner::Unit::unnamed && !section.functions.empty()) {
    for (const FunctionText& function : section.functions) result.push_back(living(function.symbol));
  } else {
    result.push_back(latest_);
  }
  std::erase_if(result,
                [](const Known* function) { return function == nullptr || function->kind == Kind::gone; });
  return result;
}

/// The diffs of a module have no names, but are in its order.
DumpedModule::Known* DumpedModule::owner_of_diff(const FunctionText& diff, const Known* previous) {
  const std::uint64_t key = key_in_any_order(diff.old_text);
  const auto rank = [&](const Known* function) {
    return std::pair(previous != nullptr && function->order <= previous->order, function->order);
  };
  Known* owner = nullptr;
  for (Known& function : std::views::values(functions_)) {
    if (function.kind != Kind::ir) continue;
    if (function.key == 0) function.key = key_in_any_order(without_header(function.text));
    if (function.key == key && (owner == nullptr || rank(&function) < rank(owner))) owner = &function;
  }
  return owner;
}

/// Older banners do not name the function of a loop. It is mostly that of the previous dump.
DumpedModule::Known* DumpedModule::owner_of_loop(const FunctionText& loop, std::string_view pass) {
  if (!loop.symbol.empty()) return &known(loop.symbol);
  const bool has_latest = latest_ != nullptr && latest_->kind == Kind::ir;
  if (has_latest && (!only_changes_ || names_every_pass_)) return latest_;
  const auto likeness = [&](const Known& function) {
    return splice_loop(function.text, loop.text, pass, true).value_or(Spliced{}).likeness;
  };
  Known* owner = has_latest ? latest_ : nullptr;
  double best = has_latest ? likeness(*owner) : 0;
  for (Known& function : std::views::values(functions_)) {
    if (best > 0.6) break;
    const double next = function.kind == Kind::ir ? likeness(function) : 0;
    if (next > best) owner = &function;
    best = std::max(best, next);
  }
  return best > 0 ? owner : &known("(unknown function)");
}

/// The pass that made what this dump is the first to show.
std::string DumpedModule::cause(const Known& function, const Banner& banner) const {
  if (banner.kind != When::before) return banner.pass;
  return !function.running.empty() ? function.running
         : !running_.empty()       ? running_
                                   : std::string(unknown_pass);
}

void DumpedModule::hold(Known& function, Held held) {
  // Each has a copy of the function, which may have hundreds of loops.
  constexpr std::size_t most_held = 32;
  if (holder_ != &function || (held.changed && held_.size() > most_held)) release();
  holder_ = &function;
  held_.push_back(std::move(held));
}

void DumpedModule::release() {
  for (const Held& held : std::exchange(held_, {})) {
    const Kind kind = held.text.empty() ? Kind::unchanged : Kind::ir;
    histories_.add(held.pass, {{kind, holder_->symbol, held.text, holder_->attributes,
                                held.has_seams ? seams_note : ""}});
  }
  holder_ = nullptr;
}

void DumpedModule::add_loop(const Banner& banner, FunctionText loop) {
  Known& function = *owner_of_loop(loop, banner.pass);
  if (function.kind == Kind::machine) return;
  latest_ = &function;
  if (function.kind == Kind::gone) {
    const std::string shown = std::move(loop.text);
    Section section{banner};
    section.banner.unit = Banner::Unit::function;
    section.banner.function = function.symbol;
    section.functions.push_back(
        {Form::whole, section.banner.function, {}, append_loop(bare_header(function.symbol), shown)});
    add_whole(section);
    function.whole = false;
    function.loop = shown;
    return;
  }
  const bool is_before = banner.kind == When::before;
  Held held{cause(function, banner), {}, false};
  if (function.loop != loop.text) {
    const bool trust_numbers = only_changes_ || function.unseen.empty();
    std::optional<Spliced> spliced = splice_loop(function.text, loop.text, held.pass, trust_numbers);
    if (!spliced && !function.whole) spliced = {append_loop(function.text, loop.text)};
    held.changed = spliced ? !spliced->text.empty() : only_changes_;
    if (spliced && held.changed) {
      function.text = held.text = std::move(spliced->text);
      function.seams += spliced->seams;
      held.has_seams = spliced->seams > 0;
      function.key = 0;
    }
    if (held.changed && (function.unseen.empty() || (spliced && spliced->seams > 0)))
      function.unseen = held.pass;
    function.loop = std::move(loop.text);
  }
  if (!is_before || held.changed || !function.running.empty()) hold(function, std::move(held));
  running_ = function.running = is_before ? banner.pass : "";
}

void DumpedModule::add_without_dump(const Section& section) {
  const Banner& banner = section.banner;
  const std::vector<Known*> functions = subjects(section);
  if (functions.size() == 1) latest_ = functions.front();
  for (Known* function : functions) function->running.clear();
  running_.clear();
  const bool lost_loop = banner.kind == When::invalidated && contains(banner.pass, "Loop") &&
                         !contains(banner.pass, "PassManager") && !functions.empty();
  if (banner.kind == When::invalidated && !lost_loop) return;
  if (lost_loop) latest_->unseen = banner.pass;
  if (functions.size() == 1 && banner.kind != When::deleted && (lost_loop || latest_ == holder_))
    return hold(*latest_, {banner.pass, {}, lost_loop});
  release();
  std::vector<FunctionState> states;
  for (Known* function : functions) {
    if (banner.kind == When::deleted) function->kind = Kind::gone;
    states.push_back({banner.kind == When::deleted ? Kind::gone : Kind::unchanged, function->symbol});
  }
  histories_.add(banner.pass, states);
}

/// Gives a loop pass the whole function, if this dump shows nothing but what that pass did.
void DumpedModule::complete_held(const Banner& banner, const FunctionText& shown) {
  const bool settles = banner.kind == When::before ? holder_->running.empty()
                                                   : !only_changes_ && holder_->seams > 0 &&
                                                         differs_only_at_seams(holder_->text, shown.text,
                                                                               holder_->loop, holder_->seams);
  if (!settles || !holder_->whole || shown.attributes != holder_->attributes) return;
  const auto last = std::find_if(held_.rbegin(), held_.rend(), [](const Held& held) { return held.changed; });
  Held& completed = last == held_.rend() ? held_.back() : *last;
  completed.text = holder_->text = shown.text;
  completed.has_seams = false;
  holder_->unseen.clear();
  holder_->key = 0;
}

void DumpedModule::update(Known& function, FunctionText shown, const Section& section, Changes& changes) {
  const Kind kind = function.symbol == globals_name ? Kind::globals
                    : shown.form == Form::machine   ? Kind::machine
                                                    : Kind::ir;
  // A module still has the IR of a function that is machine code by now.
  if (function.kind == Kind::machine && kind == Kind::ir) return;
  if (shown.form == Form::body) {
    shown.text.insert(0, function.text, 0, function.text.size() - without_header(function.text).size());
    shown.attributes = function.attributes;
  }
  const std::string unseen = std::exchange(function.unseen, {});
  function.loop.clear();
  function.seams = 0;
  if (function.kind == kind && function.text == shown.text && function.attributes == shown.attributes &&
      (function.located || !has_positions_)) {
    return;
  }
  function.text = std::move(shown.text);
  function.attributes = std::move(shown.attributes);
  function.key = 0;
  function.located = has_positions_;
  FunctionState state{kind, function.symbol, function.text, function.attributes};
  if (!unseen.empty()) state.note = "this may include changes by " + unseen + " that its dump does not show";
  const bool is_new = std::exchange(function.kind, kind) == Kind::gone;
  const bool changed_unseen =
      is_new && !seen_module_ && only_changes_ && kind != Kind::globals && section.banner.kind == When::after;
  if (!std::exchange(function.whole, true) || changed_unseen) {
    if (is_new) changes.born.push_back({Kind::unknown, function.symbol});
    changes.first_shown.push_back(std::move(state));
  } else if (is_new && !function.begun) {
    changes.born.push_back(std::move(state));
  } else {
    changes.by_pass[cause(function, section.banner)].push_back(std::move(state));
  }
  function.begun = true;
}

void DumpedModule::remove(Known& function, const Banner& banner, Changes& changes) {
  if (function.kind == Kind::gone || function.kind == Kind::machine) return;
  function.kind = Kind::gone;
  function.text = {};
  changes.by_pass[cause(function, banner)].push_back({Kind::gone, function.symbol});
}

/// Takes in each function that the section has, and removes those that a module lacks.
DumpedModule::Changes DumpedModule::changes_in(Section& section) {
  Changes changes;
  std::unordered_set<const Known*> shown;
  const Known* previous = nullptr;
  for (FunctionText& text : section.functions) {
    const bool nameless = text.symbol.empty() && text.form == Form::body;
    Known* function = !nameless ? &known(text.symbol)
                      : section.banner.unit == Banner::Unit::loop && latest_ != nullptr && names_every_pass_
                          ? latest_
                          : owner_of_diff(text, previous);
    if (function == nullptr || !shown.insert(function).second) continue;
    previous = function;
    if (section.functions.size() == 1) latest_ = function;
    if (text.text.empty()) {
      remove(*function, section.banner, changes);
    } else {
      update(*function, std::move(text), section, changes);
    }
  }
  if (!section.is_module) return changes;
  if (!section.globals.empty()) {
    Known& globals = known(std::string(globals_name));
    shown.insert(&globals);
    update(globals, {.text = std::move(section.globals)}, section, changes);
  }
  for (Known& function : std::views::values(functions_)) {
    if (!shown.contains(&function)) remove(function, section.banner, changes);
  }
  seen_module_ = true;
  return changes;
}

void DumpedModule::add_whole(Section& section) {
  const Banner& banner = section.banner;
  for (const FunctionText& text : section.functions) {
    if (holder_ != nullptr && text.symbol == holder_->symbol && text.form == Form::whole)
      complete_held(banner, text);
  }
  release();
  has_positions_ = contains(section.metadata, "!DILocation(");
  const std::string_view metadata = has_positions_ ? std::string_view(section.metadata) : "";
  Changes changes = changes_in(section);

  // Each function gets a mark for each pass that ran on it, whether that changed it or not.
  std::unordered_set<std::string_view> marked;
  for (const FunctionState& state : changes.first_shown) marked.insert(state.symbol);
  for (const auto& states : std::views::values(changes.by_pass)) {
    for (const FunctionState& state : states) marked.insert(state.symbol);
  }
  const bool is_before = banner.kind == When::before;
  for (Known* function : banner.kind == When::start ? std::vector<Known*>() : subjects(section)) {
    if (marked.insert(function->symbol).second && (!is_before || !function->running.empty()))
      changes.by_pass[cause(*function, banner)].push_back({Kind::unchanged, function->symbol});
    function->running = is_before ? banner.pass : "";
  }
  running_ = is_before ? banner.pass : "";

  histories_.add(banner.pass, changes.born, metadata);
  histories_.add(is_before ? unknown_pass : banner.pass, changes.first_shown, metadata, unknown_author);
  for (const auto& [pass, states] : changes.by_pass) histories_.add(pass, states, metadata);
}

void DumpedModule::add(Section section) {
  const When kind = section.banner.kind;
  names_every_pass_ = names_every_pass_ || kind == When::unchanged;
  if (kind == When::ignored || kind == When::next_diff) return;
  if (section.functions.size() == 1 && section.functions.front().form == Form::loop) {
    add_loop(section.banner, std::move(section.functions.front()));
  } else if (!section.functions.empty() || section.is_module) {
    add_whole(section);
  } else if (kind != When::before && kind != When::start) {
    add_without_dump(section);
  }
}

void DumpedModule::write(const DumpOptions& options, bool finished, Imported& result) && {
  release();
  functions_.clear();
  std::move(histories_).write(options, finished, result);
}

}  // namespace irlog::llvm
