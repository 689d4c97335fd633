#include "history_builder.h"

#include "compilers/go/rule_files.h"
#include "irlog/revision.h"
#include "irlog/writers.h"
#include "model/text.h"

namespace irlog {

std::vector<OpInfo> test_ops() {
  return {{"Add", "args=2, commutative"},
          {"Mul", "commutative"},
          {"Sub", ""},
          {"Neg", ""},
          {"Const", "auxInt64"},
          {"Shift", "auxInt64"},
          {"Phi", "variadic"},
          {"Load", "auxSymOff"},
          {"If", "block"},
          {"Less", ""}};
}

RunInfo TestStore::add_run(const std::vector<const Recording*>& recordings, const Rulebook& rulebook,
                           const std::string& name) {
  const ScratchFolder units(scratch.path());
  UnitWriter unit(units.path(), "example", {"go", "go1", "test"}, rulebook, dialect_of("go"));
  for (const Recording* recording : recordings) unit.add(*recording, true);
  unit.add_source("main.go", "one\r\ntwo\r\n\tthree\r\n");
  unit.finish(units.path() / "unit");
  RunWriter writer(store);
  writer.add(units.path() / "unit");
  RunInfo info = writer.finish({.name = name});
  last_growth = writer.bytes_written();
  return info;
}

ValueId Built::value(const std::string& name) const { return values_named(*loaded, name).back(); }

HistoryBuilder::HistoryBuilder(const Changes& start, const std::string& name)
    : recorder_({"example", name, 0}, symbols_) {
  commit(start, {{AuthorKind::pass, symbols_->intern("start")}});
}

HistoryBuilder& HistoryBuilder::rules(const std::string& text) {
  Table<RuleId, Rule> rules;
  for (const Rule& rule : go::read_rules(text, "t.rules", "t")) rules.add(rule);
  rulebook_ = Rulebook(std::move(rules), test_ops());
  return *this;
}

HistoryBuilder& HistoryBuilder::pass(const std::string& name, const Changes& changes,
                                     bool operands_stand_in) {
  recorder_.begin_pass(symbols_->intern(name));
  commit(changes,
         {.author = {AuthorKind::pass, symbols_->intern(name)}, .operands_stand_in = operands_stand_in});
  return *this;
}

HistoryBuilder& HistoryBuilder::step(const std::string& name, const Changes& changes) {
  commit(changes, {{AuthorKind::step, symbols_->intern(name)}});
  return *this;
}

HistoryBuilder& HistoryBuilder::rule(std::uint32_t line, const Changes& changes) {
  const RuleId rule = rulebook_.resolve("t.rules:" + std::to_string(line));
  commit(changes, {.author = {AuthorKind::rule, symbols_->intern(rulebook_[rule].identity)},
                   .twin = rulebook_.twin(rule)});
  return *this;
}

HistoryBuilder& HistoryBuilder::sweep() {
  recorder_.begin_sweep(symbols_->intern("t"), Reach::all);
  return *this;
}

HistoryBuilder& HistoryBuilder::round() {
  std::ignore = recorder_.end_round();
  return *this;
}

HistoryBuilder& HistoryBuilder::settle() {
  recorder_.end_sweep();
  return *this;
}

ValueId HistoryBuilder::value(const std::string& name) {
  const auto [entry, is_new] = values_.try_emplace(name);
  if (is_new) {
    const Role role = name[0] == 'b' ? Role::block : name[0] == 'i' ? Role::instruction : Role::value;
    entry->second =
        recorder_.declare({symbols_->intern(name.substr(0, 1)), parse_count(name.substr(1)).value(), role});
  }
  return entry->second;
}

void HistoryBuilder::set(const std::vector<std::string>& words) {
  const ValueId subject = value(words[0]);
  Fields fields{symbols_->intern(words.at(2))};
  std::vector<ValueId> operands;
  for (std::size_t i = 3; i < words.size(); ++i) {
    if (words[i] == ":") {
      fields.annotation = symbols_->intern(words.at(++i));
    } else if (words[i][0] == '[') {
      fields.attributes = symbols_->intern(words[i]);
    } else {
      operands.push_back(value(words[i]));
    }
  }
  const auto [holder, is_new] = blocks_.try_emplace(subject, ValueId::none);
  if (words[0][0] != 'b' && block_ != ValueId::none) holder->second = block_;
  if (site_ != SiteId::none) recorder_.locate(subject, site_);
  recorder_.set(subject, fields, operands, holder->second);
  if (words[2] == "Copy") recorder_.replace(subject, operands.at(0));
}

void HistoryBuilder::commit(const Changes& changes, const Recorder::Step& step) {
  std::vector<std::string> removed;
  for (const std::string& change : changes) {
    const std::vector<std::string_view> pieces = split(change, ' ');
    const std::vector<std::string> words(pieces.begin(), pieces.end());
    if (words[0] == "-") {
      recorder_.remove(value(words[1]));
      removed.push_back(words[1]);
    } else if (words[0] == "in") {
      block_ = value(words[1]);
    } else if (words[0] == "line") {
      site_ = recorder_.site({symbols_->intern("main.go")}, parse_count(words[1]).value(), 1, SiteId::none);
    } else if (words[0] == "order") {
      std::vector<ValueId> order;
      for (std::size_t i = 2; i < words.size(); ++i) order.push_back(value(words[i]));
      recorder_.order(value(words[1]), order);
    } else {
      set(words);
    }
  }
  recorder_.commit(step);
  for (const std::string& name : removed) values_.erase(name);
  block_ = ValueId::none;
  site_ = SiteId::none;
}

Built HistoryBuilder::build(std::vector<const Recording*> others) {
  const Recording recording = finish();
  others.push_back(&recording);
  Built built{std::make_unique<TestStore>()};
  built.store->add_run(others, rulebook_);
  built.run = std::make_unique<Run>(built.store->store.run());
  built.loaded =
      std::make_unique<Function>(*built.run, *built.run->find(recording.history.key), dialect_of("go"));
  return built;
}

}  // namespace irlog
