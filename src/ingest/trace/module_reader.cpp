#include "ingest/trace/module_reader.h"

#include "ingest/trace/snapshot_reader.h"
#include "ingest/trace/table_reader.h"
#include "ingest/trace/tables.h"

namespace irlog::trace_format {

ModuleReader::ModuleReader(Unit unit, Line& line, RuleTable& rules, Imported& result, DialectOf dialect_of)
    : unit_(std::move(unit)),
      context_{line, rules},
      result_(result),
      dialect_(dialect_of(unit_.toolchain.compiler)) {}

const std::string& ModuleReader::function_name(const Field& event) {
  if (exact_) throw event.fault("expected a commit of " + exact_->key().name + ", or its attachments");
  if (const Field name = current_.empty() ? event.at("func") : event["func"]) {
    if (name.text().empty()) throw name.fault("a function's name cannot be empty");
    current_ = name.text();
  }
  return current_;
}

EditedFunction& ModuleReader::open_function(const Field& place, const std::string& name) {
  const auto found = edited_.find(name);
  if (found == edited_.end())
    throw place.fault("func '" + name + "' is not open",
                      "a function is open from its first commit to its 'end'");
  return found->second;
}

void ModuleReader::refuse_mixing(const Field& place, const std::string& name, bool snapshots) const {
  if (snapshots ? ordinals_.contains(name)
                : matcher_ && matcher_->function(context_.symbols->intern(name)).recorder != nullptr) {
    throw place.fault("func '" + name + "' has both commits and snapshots",
                      "a function takes one or the other");
  }
}

void ModuleReader::commit(const Field& event) {
  if (exact_) return exact_->commit(event);
  const std::string& name = function_name(event);
  auto function = edited_.find(name);
  if (function == edited_.end()) {
    refuse_mixing(event, name, false);
    std::set<std::uint32_t>& taken = ordinals_[name];
    const FunctionKey key{unit_.module, name, taken.empty() ? 0 : *taken.rbegin() + 1};
    taken.insert(key.ordinal);
    const auto find = [this](const Field& func) -> const EditedFunction& {
      return open_function(func, func.string());
    };
    function = edited_.try_emplace(name, context_, key, find).first;
  }
  function->second.commit(event);
}

void ModuleReader::pass(const Field& event) {
  const Symbol name = context_.symbol(event.at("pass"));
  EditedFunction& function = open_function(event, function_name(event));
  context_.line.refuse_unread_keys();
  function.begin_pass(name);
}

void ModuleReader::decision(const Field& event) {
  const std::string& name = function_name(event);
  Recorder* matched = matcher_ ? matcher_->function(context_.symbols->intern(name)).recorder : nullptr;
  Recorder& recorder = matched != nullptr ? *matched : open_function(event, name).recorder();
  Decision decision;
  const TableReader reader{event, *context_.symbols};
  decision_layout(reader, decision);
  SiteCache sites;
  decision.site = site_of(event["pos"], *context_.symbols, sites, recorder);
  if (event["committed"].flag()) decision.commit = recorder.history().head();
  context_.line.refuse_unread_keys();
  recorder.decision(decision);
}

void ModuleReader::end(const Field& event) {
  const std::string& name = function_name(event);
  EditedFunction& function = open_function(event, name);
  const bool finished = event["finished"].flag(true);
  context_.line.refuse_unread_keys();
  close_edited(function, finished);
  edited_.erase(name);
}

void ModuleReader::close_edited(EditedFunction& function, bool finished) {
  if (finished) std::ranges::move(function.dangling(), std::back_inserter(result_.warnings));
  keep(std::move(function).finish(), finished);
}

void ModuleReader::snapshot(const Field& event) {
  ModuleSnapshot snapshot =
      read_snapshot(context_, event, event["functions"] ? "" : function_name(event), !matcher_);
  for (const FunctionSnapshot& function : snapshot.functions) refuse_mixing(event, function.name, true);
  context_.line.refuse_unread_keys();
  if (!matcher_) matcher_.emplace(unit_.module, context_.symbols, dialect_);
  matcher_->add(std::move(snapshot));
}

void ModuleReader::history(const Field& event) {
  if (exact_) throw event.fault("expected the attachments of " + exact_->key().name + " first");
  const Field name = event.at("func");
  FunctionKey key{unit_.module, name.string(), event["ordinal"].count()};
  refuse_mixing(name, key.name, false);
  if (!ordinals_[key.name].insert(key.ordinal).second)
    throw name.fault("the module has a function of this name and ordinal already");
  exact_.emplace(context_, std::move(key), event);
}

void ModuleReader::attachments(const Field& event) {
  if (!exact_) throw event["event"].fault("attachments must follow a 'history' and its commits");
  const bool finished = event["finished"].flag(true);
  exact_->attach(event);
  close_exact(finished);
}

void ModuleReader::close_exact(bool finished) {
  std::optional<Recording> recording = std::move(*exact_).finish();
  exact_.reset();
  keep(std::move(recording), finished);
}

void ModuleReader::keep(std::optional<Recording> recording, bool finished) {
  if (!recording) return;
  if (context_.rules.listed()) return writer().add(*recording, finished);
  waiting_.emplace_back(std::move(*recording), finished);
}

UnitWriter& ModuleReader::writer() {
  if (!writer_)
    writer_.emplace(result_.folder, unit_.module, unit_.toolchain, context_.rules.rulebook(), dialect_);
  return *writer_;
}

void ModuleReader::finish(const std::map<std::string, std::optional<std::string>>& sources, bool whole) {
  if (exact_) {
    if (whole)
      result_.faults.emplace_back(context_.line.fault(exact_->key().name + " lacks its attachments").what());
    close_exact(false);
  }
  for (auto& [name, function] : edited_) close_edited(function, whole);
  if (matcher_) {
    if (unit_.sizes.empty()) unit_.sizes = matcher_->sizes();
    std::move(*matcher_).finish([&](Recording recording) { keep(std::move(recording), whole); });
  }
  // A run of nothing would only hide the one before it.
  if (!whole && !writer_ && waiting_.empty()) return;
  for (const auto& [recording, finished] : waiting_) writer().add(recording, finished);
  for (const auto& [name, text] : sources) writer().add_source(name, text);
  for (const Fact& fact : unit_.facts) writer().add_fact(fact);
  for (const RuleId rule : unit_.watched) {
    if (number(rule) < context_.rules.rulebook().rules().size()) writer().watch(rule);
  }
  writer().set_sizes(unit_.sizes);
  writer().finish(result_.next_unit());
}

}  // namespace irlog::trace_format
