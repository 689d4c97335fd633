#include "compilers/go/events.h"

#include <algorithm>

#include "compilers/go/inlining.h"

namespace irlog::go {
namespace {

enum Record : std::uint8_t {
  string,
  function,
  pass,
  place,
  born,
  node,
  gone,
  order,
  by_pass,
  by_step,
  by_rule,
  sweep,
  round,
  settled,
  attempt,
  call,
  reason,
  done,
  record_kinds,
};

/// How many fields each kind has, before the list that `node` and `order` end with.
constexpr std::array<std::uint8_t, record_kinds> field_counts{0, 2, 1, 5, 1, 7, 1, 1, 1,
                                                              1, 1, 2, 0, 0, 7, 6, 4, 0};

}  // namespace

EventReader::EventReader(EventSink& sink)
    : sink_(sink),
      rule_steps_(sink.rulebook->rules().size()),
      stems_{sink.symbols->intern("v"), sink.symbols->intern("b"), sink.symbols->intern("i")},
      copy_(sink.symbols->intern("Copy")) {}

ValueId& EventReader::slot(std::uint32_t ref) {
  if (ref >= values_.size()) values_.resize(std::size_t{ref} + 64, ValueId::none);
  return values_[ref];
}

ValueId EventReader::value(ByteReader& in) {
  const ValueId value = holder(in);
  if (value == ValueId::none) ByteReader::fail("a value is used before it is born");
  return value;
}

ValueId EventReader::holder(ByteReader& in) { return slot(in.number()); }

SiteId EventReader::site(ByteReader& in) const { return static_cast<SiteId>(in.below(sites_ + 1) - 1); }

void EventReader::read_values(ByteReader& in) {
  operands_.clear();
  for (std::uint32_t count = in.number(); count > 0; --count) operands_.push_back(value(in));
}

void EventReader::read(std::string_view records) {
  for (ByteReader in(records); !in.done();) {
    const std::uint32_t kind = in.below(record_kinds);
    if (kind == string) {
      symbols_.push_back(sink_.symbols->intern(in.text()));
    } else if (kind == function) {
      begin_function(in);
    } else if (recorder_) {
      read_record(kind, in);
    } else {
      skip(kind, in);
    }
  }
}

void EventReader::skip(std::uint32_t kind, ByteReader& in) {
  for (int i = 0; i < field_counts[kind]; ++i) in.number();
  if (kind != node && kind != order) return;
  for (std::uint32_t count = in.number(); count > 0; --count) in.number();
}

void EventReader::begin_function(ByteReader& in) {
  end_function(false);
  FunctionKey key{sink_.module, std::string(sink_.symbols->text(symbol(in))), in.number()};
  if (!sink_.wanted(key.name)) return;
  recorder_.emplace(std::move(key), sink_.symbols);
  pass_ = sink_.symbols->intern("start");
  values_.clear();
  sites_ = 0;
}

void EventReader::end_function(bool finished) {
  if (recorder_ && !recorder_->history().commits.empty()) {
    Recording recording = std::move(*recorder_).finish();
    nest_decisions(recording.attachments);
    sink_.recorded(recording, finished);
  }
  recorder_.reset();
}

void EventReader::read_node(ByteReader& in) {
  const ValueId subject = value(in);
  const Fields fields{symbol(in), symbol(in), symbol(in), symbol(in)};
  const ValueId block = holder(in);
  recorder_->locate(subject, site(in));
  read_values(in);
  recorder_->set(subject, fields, operands_, block);
  // Go replaces a value by making it a copy, which copy elimination then looks through.
  if (fields.op == copy_ && operands_.size() == 1) recorder_->replace(subject, operands_.front());
}

void EventReader::read_call(ByteReader& in) {
  const SiteId place = site(in);
  const auto outcome = static_cast<Outcome>(in.below(number(Outcome::definition)));
  const Symbol callee = symbol(in);
  const Symbol words = symbol(in);
  const std::uint32_t cost = in.number();
  Decision decision = decision_of(outcome, callee, words, cost, in.number(), *sink_.symbols);
  decision.site = place;
  recorder_->decision(decision);
}

void EventReader::commit_rule(RuleId rule) {
  Recorder::Step& step = rule_steps_[rule];
  if (step.author.kind != AuthorKind::rule) {
    step.author = {AuthorKind::rule, sink_.symbols->intern((*sink_.rulebook)[rule].identity)};
    step.twin = sink_.rulebook->twin(rule);
  }
  recorder_->commit(step);
  fired_.push_back(rule);
}

void EventReader::end_round() {
  const std::size_t turn = recorder_->end_round().size();
  if (turn == 0) return;
  sink_.cycled(recorder_->history(), {fired_.end() - static_cast<std::ptrdiff_t>(turn), fired_.end()});
  end_function(false);
}

void EventReader::read_record(std::uint32_t kind, ByteReader& in) {
  Recorder& recorder = *recorder_;
  switch (kind) {
    case node:
      return read_node(in);
    case born: {
      const std::uint32_t ref = in.number();
      const std::uint32_t role = ByteReader::checked(ref & 3, stems_.size());
      slot(ref) = recorder.declare({stems_[role], ref >> 2, static_cast<Role>(role)});
      return;
    }
    case gone:
      return recorder.remove(value(in));
    case order: {
      const ValueId block = holder(in);
      read_values(in);
      return recorder.order(block, operands_);
    }
    case place: {
      const Scope scope{sink_.file_name(symbol(in)), symbol(in)};
      const std::uint32_t line = in.number();
      const std::uint32_t column = in.number();
      recorder.site(scope, line, column, site(in));
      ++sites_;
      return;
    }
    case pass:
      pass_ = symbol(in);
      return recorder.begin_pass(pass_);
    case by_pass:
      return recorder.commit({.author = {AuthorKind::pass, pass_}, .operands_stand_in = in.number() != 0});
    case by_step:
      return recorder.commit({.author = {AuthorKind::step, symbol(in)}});
    case by_rule:
      return commit_rule(static_cast<RuleId>(in.below(rule_steps_.size())));
    case sweep: {
      fired_.clear();
      const Symbol rule_set = symbol(in);
      return recorder.begin_sweep(rule_set, static_cast<Reach>(in.below(3)));
    }
    case round:
      return end_round();
    case settled:
      return recorder.end_sweep();
    case attempt:
      return recorder.attempt({no_commit, 0, value(in), static_cast<RuleId>(in.below(rule_steps_.size())),
                               in.number(), symbol(in), symbol(in), symbol(in), symbol(in)});
    case reason:
      return recorder.reason({symbol(in), symbol(in), site(in), holder(in)});
    case call:
      return read_call(in);
    default:
      return end_function(true);
  }
}

}  // namespace irlog::go
