#include "compilers/ghc/probe_reader.h"

#include <fmt/format.h>

#include <map>

#include "compilers/ghc/backend_log.h"
#include "compilers/ghc/core_names.h"
#include "compilers/ghc/costs.h"
#include "compilers/ghc/declared_rules.h"
#include "compilers/ghc/firings.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

std::string_view plain_name(std::string_view callee) {
  return has_unique(callee) ? without_unique(callee) : callee;
}

}  // namespace

ProbeReader::ProbeReader(std::string module, const fs::path& source, Toolchain toolchain,
                         const Selection& selection, Imported& result)
    : module_(std::move(module)),
      source_name_(source.filename()),
      source_(try_read_file(source).value_or("")),
      toolchain_(std::move(toolchain)),
      selection_(selection),
      result_(result),
      unit_(module_, symbols_),
      core_(*symbols_),
      backend_(backend_log_reader(result, &places_)) {
  unit_.add_fact({std::string(refusals_fact), "yes"});
  unit_.keep_only([&selection](std::string_view name) { return selection.wants_function(name); });
  for (const std::string& name : selection.watched) unit_.watch(unit_.rule(name));
}

bool ProbeReader::read(ByteReader& in) {
  while (!in.done()) read_record(in.word<char>(), in);
  return compiled_;
}

void ProbeReader::read_record(char tag, ByteReader& in) {
  switch (tag) {
    case 'N':
      return core_.add_name(read_string(in));
    case 'B':
      return read_binding(in);
    case 'P':
      return read_pass(read_string(in));
    case 'D':
      return read_rule(in);
    case 'F':
      return read_firing(in);
    case 'A':
      return read_check(in);
    case 'X':
      return read_warning(read_string(in));
    case 'S':
      return read_section(in);
    case 'C':
      return refuse(entered_, read_consideration(read_string(in), threshold_));
    case 'U': {
      const Symbol function = core_.identity(in).hint;
      const std::string name(symbols_->text(core_.identity(in).text));
      return refuse(function, without_unfolding(name, in.word<char>()));
    }
    case 'W': {
      const std::string_view trace = trimmed(read_string(in));
      const auto found = hints_.find(symbols_->intern(trace.substr(trace.find_last_of(" \n") + 1)));
      if (found != hints_.end()) entered_ = found->second;
      return;
    }
    case 'I':
      misses_.record(unit_.matcher(), *symbols_);
      phase_ = read_string(in);
      last_round_ = in.number() != 0;
      threshold_ = in.number();
      entered_ = Symbol::empty;
      return refusals_.clear();
    case 'E':
      compiled_ = true;
      return;
    default:
      ByteReader::fail("expected one of the plugin's records");
  }
}

void ProbeReader::read_binding(ByteReader& in) {
  // The checks that followed the last program are about that one.
  if (core_.program().bindings.empty() && pass_ == "Simplifier") misses_.record(unit_.matcher(), *symbols_);
  const Symbol name = core_.read_binding(in);
  const Core& program = core_.program();
  const Expr& binder = program[program.bindings.back().binder];
  next_hints_[name] = binder.hint;
  // GHC 8.10 traces a name without its module.
  if (qualifier(symbols_->text(name)) == module_) next_hints_[binder.text] = binder.hint;
  if (binder.span != 0) spans_[binder.hint] = program.spans[binder.span];
}

void ProbeReader::read_pass(std::string_view title) {
  pass_ = squeezed(title);
  unit_.add(pass_, core_.program());
  core_.begin_program();
  hints_ = std::exchange(next_hints_, {});
  // That frees its memory, while GHC is busy with the back end.
  if (pass_ == "Tidy Core") {
    for (const auto& [name, hint] : hints_) {
      const auto span = spans_.find(hint);
      if (span == spans_.end()) continue;
      const auto& [file, line, column] = span->second;
      places_[std::string(symbols_->text(name))] = {std::string(symbols_->text(file)), line, column};
    }
    write_core(true);
  }
  if (pass_ != "Simplifier") return;
  record_refusals();
  ++round_;
}

void ProbeReader::read_rule(ByteReader& in) {
  Rule rule{.label = std::string(symbols_->text(core_.name(in)))};
  rule.text = read_string(in);
  rule.set = read_string(in);
  if (!defined_.insert(rule.label).second) return;
  place_rule(rule, source_name_, source_);
  unit_.define(std::move(rule));
}

Decision ProbeReader::decision(const Consideration& call) const {
  return {.outcome = call.outcome,
          .callee = symbols_->intern(plain_name(call.callee)),
          .reason = symbols_->intern(
              fmt::format("{}{}in phase {}", call.reason, call.reason.empty() ? "" : ", ", phase_)),
          .benefit = symbols_->intern(call.size),
          .threshold = symbols_->intern(call.threshold),
          .detail = symbols_->intern(call.detail),
          .round = round_};
}

void ProbeReader::read_firing(ByteReader& in) {
  const std::string_view text = read_string(in);
  const std::string_view trace = read_string(in);
  const std::string_view first = text.substr(0, text.find('\n'));
  constexpr std::string_view inlining = "Inlining done: ";
  LogEntry entry{
      .kind = LogEntry::Kind::rule, .text = std::string(text.substr(first.size() + 1)), .module = module_};
  if (!first.starts_with(inlining)) return report_firing(unit_, entry, entered_, *symbols_);
  entry.kind = LogEntry::Kind::inlining;
  entry.title = trimmed(first.substr(inlining.size()));
  report_firing(unit_, entry, entered_, *symbols_,
                decision(trace.empty() ? Consideration{} : read_consideration(trace, threshold_)));
}

void ProbeReader::read_check(ByteReader& in) {
  const Symbol function = core_.identity(in).hint;
  const std::string_view callee = symbols_->text(core_.identity(in).text);
  const bool applied = in.number() > 0;
  const RuleId rule = unit_.rule(symbols_->text(core_.name(in)));
  const RuleCheck said{in.number() != 0, read_string(in), read_string(in), read_string(in), phase_};
  misses_.add(function, applied ? callee : "?", rule, read_rule_check(said));
}

/// `Could not specialise imported function `M.f'`, then more lines.
void ProbeReader::read_warning(std::string_view text) {
  const std::size_t start = text.find('`') + 1;
  const std::string_view quoted = text.substr(start, text.find_first_of(" \n", start) - start);
  unit_.add_fact({unspecialised_fact(quoted.substr(0, quoted.size() - 1)), std::string(trimmed(text))});
}

void ProbeReader::read_section(ByteReader& in) {
  const LogEntry entry{.title = std::string(read_string(in)),
                       .text = std::string(read_string(in)) + '\n',
                       .module = module_,
                       .version = toolchain_.version,
                       .file = "GHC's dump of " + module_};
  try {
    backend_->read(entry);
  } catch (const Error& error) {
    result_.faults.emplace_back(error.what());
  }
}

void ProbeReader::refuse(Symbol function, Consideration call) {
  if (call.outcome != Outcome::inlined && call.is_call) refusals_.push_back({function, std::move(call)});
}

/// Those of a run's last iteration, which are about the calls that it left.
void ProbeReader::record_refusals() {
  std::map<std::pair<Symbol, Symbol>, std::size_t> calls_left;
  for (const auto& [function, call] : std::exchange(refusals_, {})) {
    const Matched matched = unit_.matcher().function(function);
    Recorder* recorder = matched.recorder;
    if (recorder == nullptr) continue;
    Decision made = decision(call);
    const std::string_view callee = symbols_->text(made.callee);
    // GHC also considers the calls in the function's own unfolding.
    const auto [left, is_new] = calls_left.try_emplace({function, made.callee});
    if (is_new) left->second = calls_of(matched, unqualified(callee)).size();
    if (left->second == 0) continue;
    --left->second;
    for (const std::string& name : selection_.watched) {
      if (defined_.contains(name) || unqualified(name) != unqualified(callee)) continue;
      const std::string saw = std::string(symbols_->text(made.reason)) +
                              (call.size.empty() ? "" : fmt::format(": {}, {}", call.size, call.threshold));
      misses_.add(function, unqualified(callee), unit_.rule(name), FailedCheck{0, call.check, saw});
    }
    if (const auto span = spans_.find(function); span != spans_.end())
      made.site = recorder->site({span->second.file}, span->second.line, span->second.column, SiteId::none);
    if (last_round_) recorder->decision(made);
  }
}

void ProbeReader::write_core(bool finished) {
  if (std::exchange(written_, true) || unit_.empty()) return;
  misses_.record(unit_.matcher(), *symbols_);
  for (const std::string& file : unit_.files()) unit_.add_source(file, try_read_file(file));
  std::move(unit_).write(result_.folder, result_.next_unit(), toolchain_, finished);
}

void ProbeReader::finish() {
  write_core(compiled_);
  backend_->finish();
  if (!compiled_) result_.faults.push_back(fmt::format("{} stops after pass '{}'", module_, pass_));
}

}  // namespace irlog::ghc
