#include "compilers/llvm/events.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>

#include "compilers/llvm/demangle.h"
#include "compilers/llvm/followed_globals.h"
#include "compilers/llvm/remarks.h"
#include "compilers/llvm/stops.h"
#include "model/remark.h"

namespace irlog::llvm {
namespace {

using probe::Cause;
using probe::Kind;
using probe::Tag;

class Reader {
 public:
  Reader(std::string_view records, const Surroundings& surroundings, const std::vector<std::string>& watched)
      : in_(records), surroundings_(surroundings) {
    watch(vectoriser);
    for (const std::string& pass : watched) watch(pass);
  }

  FollowedModule read(const probe::Samples& samples) && {
    while (!in_.done()) {
      const auto tag = static_cast<Tag>(in_.number());
      if (!tables_.read(tag, in_) && !read_edit(tag)) read_event(tag);
    }
    commit();
    keep_decisions();
    if (running_.size() > 1) module_.stop = describe_stop(samples);
    for (std::optional<FollowedFunction>& function : functions_) {
      if (!function || function->history().commits.empty()) continue;
      module_.finished.push_back(module_.stop.empty() || !function->alive());
      module_.recordings.push_back(std::move(function->recorder()).finish());
    }
    if (globals_ && !module_.recordings.empty()) {
      module_.finished.push_back(module_.stop.empty());
      module_.recordings.push_back(std::move(*globals_).finish());
    }
    module_.files = tables_.files();
    return std::move(module_);
  }

 private:
  struct Running {
    PassRun pass;
    std::vector<std::uint32_t> functions;
  };

  /// Null for one that is not wanted.
  FollowedFunction* function(std::uint32_t number) {
    std::optional<FollowedFunction>& found = functions_[ByteReader::checked(number, functions_.size())];
    return found ? &*found : nullptr;
  }

  const std::vector<std::uint32_t>& list() {
    list_.resize(in_.count());
    for (std::uint32_t& item : list_) item = in_.number();
    return list_;
  }

  [[nodiscard]] const PassRun& pass() const { return running_.back().pass; }

  RuleId rule(std::string_view name, std::string_view set) {
    const auto [entry, is_new] = rules_.try_emplace(symbols_->intern(name));
    if (is_new)
      entry->second = module_.rules.add(
          {.identity = std::string(name), .set = std::string(set), .label = std::string(name)});
    return entry->second;
  }

  RuleId watch(std::string_view pass) {
    const RuleId id = rule(pass, remarks_set);
    if (std::ranges::count(module_.watched, id) == 0) module_.watched.push_back(id);
    return id;
  }

  void read_event(Tag tag) {
    if (tag == Tag::step) return begin_step();
    commit();
    if (tag != Tag::module && !globals_) ByteReader::fail("there is no module");
    switch (tag) {
      case Tag::module:
        module_.source = tables_.text(in_);
        module_.name = surroundings_.file_name(module_.source);
        module_.target = tables_.text(in_);
        program_ = tables_.text(in_);
        globals_.emplace(module_.name, symbols_);
        return;
      case Tag::globals: {
        std::vector<std::string_view> lines(in_.count());
        for (std::string_view& line : lines) line = tables_.text(in_);
        return globals_->update(lines, pass());
      }
      case Tag::function:
        return add_function(tables_.text(in_));
      case Tag::enter:
        return enter();
      case Tag::leave:
        if (running_.size() == 1) ByteReader::fail("no pass is running");
        keep_decisions();
        running_.pop_back();
        spinning_ = 0;
        firings_.clear();
        return;
      case Tag::spin:
        spinning_ = in_.below(functions_.size());
        return;
      case Tag::remark:
        return remark();
      default:
        ByteReader::fail("a record is of no known kind");
    }
  }

  void add_function(std::string_view symbol) {
    const std::string name = symbol.empty() ? "[unnamed]" : demangled(symbol);
    const std::uint32_t ordinal = namesakes_[name]++;
    names_.push_back(name);
    functions_.emplace_back();
    if (surroundings_.wants(name))
      functions_.back().emplace(FunctionKey{module_.name, name, ordinal}, symbols_);
  }

  void enter() {
    const Symbol name = tables_.symbol(in_);
    const bool whole_module = in_.number() != 0;
    const std::vector<std::uint32_t>& subjects = list();
    running_.push_back({{name, ++serial_, whole_module || !subjects.empty()}, subjects});
    for (const std::string_view heard : {inliner_class, vectoriser_class}) {
      if (symbols_->text(name) == heard) module_.heard.insert(heard);
    }
    const auto mark = [&](FollowedFunction* followed) {
      if (followed != nullptr && followed->alive()) followed->enter(pass());
    };
    for (const std::uint32_t number : subjects) mark(function(number));
    if (!whole_module) return;
    globals_->enter(pass());
    for (std::uint32_t number = 1; number < functions_.size(); ++number) mark(function(number));
  }

  void begin_step() {
    FollowedFunction* next = function(in_.number());
    const auto cause = static_cast<Cause>(in_.number());
    const Folds& running = tables_.folds(in_);
    const Folds& makers = tables_.folds(in_);
    const Folds& folds = makers_are_responsible(running, makers) ? makers : running;
    // Small changes that have no author but the pass are one commit.
    const bool small = (cause_ == Cause::drift || cause_ == Cause::erasure) && folds_->empty();
    if (next != current_ || !small || !folds.empty() || cause == Cause::replacement) commit();
    current_ = next;
    cause_ = cause;
    folds_ = &folds;
    if (current_ != nullptr && cause == Cause::scan) current_->drop_constants();
  }

  void commit() {
    if (current_ == nullptr) return;
    Recorder::Step step{{AuthorKind::pass, pass().name}};
    if (!folds_->empty()) {
      // Another fold may have changed the same instruction since it was last seen.
      step = {{AuthorKind::rule, folds_->front()},
              cause_ == Cause::creation ? Evidence::inferred : Evidence::recorded};
    }
    if (!current_->commit(step, pass()) || folds_->empty()) return;
    rule(symbols_->text(folds_->front()), "folds");
    firings_.push_back(folds_);
    const std::string callers = describe_callers(*folds_, *symbols_);
    if (!callers.empty()) current_->recorder().note(symbols_->intern(callers));
  }

  /// False unless the record is part of a step.
  bool read_edit(Tag tag) {
    if (tag < Tag::declare || tag > Tag::remove) return false;
    if (tag == Tag::declare) return declare(), true;
    const std::uint32_t value = in_.number();
    if (tag == Tag::set) return set(value), true;
    const std::uint32_t other = tag == Tag::place || tag == Tag::replace ? in_.number() : 0;
    const Symbol constant = tag == Tag::fold ? tables_.symbol(in_) : Symbol::empty;
    if (tag == Tag::order || tag == Tag::replace) list();
    if (current_ == nullptr) return true;
    if (tag == Tag::place) current_->place(value, other);
    if (tag == Tag::order) current_->order(value, list_);
    if (tag == Tag::replace) current_->replace(value, other, list_);
    if (tag == Tag::fold) current_->fold(value, constant);
    if (tag == Tag::remove) current_->remove(value);
    return true;
  }

  void declare() {
    const auto kind = static_cast<Kind>(in_.number());
    const Symbol name = tables_.name(in_);
    const Symbol op = tables_.symbol(in_);
    const FollowedFunction* source = function(in_.number());
    const std::uint32_t original = in_.number();
    const Evidence evidence = in_.number() != 0 ? Evidence::inferred : Evidence::recorded;
    if (current_ == nullptr) return;
    const ValueId value = current_->declare(kind, name, op);
    if (source == nullptr || source->history().commits.empty()) return;
    current_->recorder().origin(
        {value, source->history().key, source->id(original), source->history().head(), evidence});
  }

  Fields header(std::string_view text) {
    const auto [line, attributes] = line_and_attributes(text);
    const Fields fields = parser_.header(line, attributes).fields;
    if (parser_.arguments().size() != list_.size()) ByteReader::fail("a header has other arguments");
    for (std::size_t i = 0; i < list_.size(); ++i)
      current_->describe_argument(list_[i], parser_.arguments()[i]);
    return fields;
  }

  void set(std::uint32_t value) {
    const std::uint32_t text = in_.number();
    const Symbol name = tables_.name(in_);
    const std::uint32_t block = in_.number();
    const std::uint32_t location = tables_.location(in_);
    operands_ = list();
    if (current_ == nullptr) return;
    const Kind kind = current_->kind(value);
    Fields fields;
    if (kind == Kind::header) {
      fields = header(tables_.text(text));
    } else if (kind == Kind::argument || kind == Kind::block) {
      fields = kind == Kind::block ? parser_.block({}) : current_->argument(value);
    } else {
      const ReportTables::Shape& shape = tables_.shape(text, kind == Kind::result);
      fields = shape.fields;
      operands_.clear();
      for (const std::uint32_t place : shape.places) operands_.push_back(list_.at(place));
    }
    fields.annotation = name;
    current_->recorder().locate(current_->id(value), tables_.site(location, *current_));
    current_->set(value, fields, operands_, block);
  }

  void remark() {
    static constexpr std::array kinds{"passed", "missed", "analysis"};
    ReportedRemark remark{static_cast<probe::RemarkKind>(in_.below(kinds.size()))};
    FollowedFunction* about = function(in_.number());
    const std::uint32_t value = in_.number();
    const std::uint32_t location = tables_.location(in_);
    const bool watched = in_.number() != 0;
    for (std::string_view* text : {&remark.pass, &remark.name, &remark.message}) *text = tables_.text(in_);
    remark.arguments.resize(in_.count() / 2);
    for (auto& argument : remark.arguments) argument = {tables_.text(in_), tables_.text(in_)};
    if (about == nullptr || !about->alive()) return;
    if (auto decision = decision_in(remark, *symbols_)) {
      decision->site = tables_.site(location, *about);
      decisions_.emplace_back(about, *decision);
    }
    // A remark that is always printed has no pass.
    const bool vectorises = symbols_->text(pass().name) == vectoriser_class;
    if (!watched && !vectorises) return;
    about->enter(pass());
    // No instruction need be where a loop begins, and a cost is found by its site.
    tables_.site(location, *about);
    about->recorder().attempt(attempt_of({.pass = watch(vectorises            ? vectoriser
                                                        : remark.pass.empty() ? symbols_->text(pass().name)
                                                                              : remark.pass),
                                          .value = about->id(std::max(value, 1U)),
                                          .kind = kinds.at(number(remark.kind)),
                                          .name = remark.name,
                                          .message = remark.message,
                                          .position = tables_.position(location)},
                                         *symbols_));
  }

  /// Only the pass's last commit is sure to have all that it inlined.
  void keep_decisions() {
    for (auto& [about, decision] : std::exchange(decisions_, {})) {
      if (decision.outcome == Outcome::inlined) decision.commit = about->history().head();
      about->recorder().decision(decision);
    }
  }

  std::string describe_stop(const probe::Samples& samples) {
    const std::vector<std::uint32_t>& subjects = running_.back().functions;
    const std::uint32_t subject = spinning_ != 0 ? spinning_ : subjects.empty() ? 0 : subjects.front();
    return (subject == 0 ? module_.name : names_.at(subject)) + " stops in pass '" +
           std::string(symbols_->text(pass().name)) + "'" +
           (spinning_ != 0 ? describe_spin(firings_, *symbols_)
                           : describe_samples(samples, program_, tables_, *symbols_));
  }

  ByteReader in_;
  const Surroundings& surroundings_;
  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
  ReportTables tables_{*symbols_, surroundings_};
  StatementParser parser_{*symbols_};
  FollowedModule module_;
  std::string_view program_;
  std::optional<FollowedGlobals> globals_;
  std::deque<std::optional<FollowedFunction>> functions_{1};
  std::vector<std::string> names_{1};
  std::map<std::string, std::uint32_t> namesakes_;
  std::map<Symbol, RuleId> rules_;
  std::vector<Running> running_{{{symbols_->intern("PassManager")}, {}}};
  std::uint32_t serial_ = 0;
  std::uint32_t spinning_ = 0;
  std::vector<const Folds*> firings_;  // of the running pass
  std::vector<std::pair<FollowedFunction*, Decision>> decisions_;
  // The step that is being read.
  FollowedFunction* current_ = nullptr;
  Cause cause_ = Cause::scan;
  const Folds* folds_ = nullptr;
  std::vector<std::uint32_t> list_;
  std::vector<std::uint32_t> operands_;
};

}  // namespace

FollowedModule read_reports(std::string_view file, const Surroundings& surroundings,
                            const std::vector<std::string>& watched) {
  ByteReader in(file);
  const auto head = in.word<probe::FileHead>();
  if (head.error != 0)
    throw Error(std::string("its reports could not be written: ") +
                std::strerror(static_cast<int>(head.error)));
  return Reader(in.raw(head.size), surroundings, watched).read(head.samples);
}

}  // namespace irlog::llvm
