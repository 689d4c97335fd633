#include "driver/record.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <map>
#include <set>
#include <thread>

#include "compilers/cache.h"
#include "compilers/compiler.h"
#include "compilers/preparation.h"
#include "compilers/product.h"
#include "compilers/trial.h"
#include "driver/source_state.h"
#include "irlog/error.h"
#include "irlog/writers.h"
#include "model/text.h"

namespace irlog {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr int timed_out_status = 124;
constexpr const char* inside_variable = "IRLOG_RECORDING";

/// Ctrl-C reaches the build only if it shares irlog's process group, and only there can it read the
/// terminal. Otherwise it gets its own, so that a signal for irlog reaches all that the build started.
bool in_the_foreground() {
  const Descriptor terminal(::open("/dev/tty", O_RDONLY | O_CLOEXEC));
  return terminal.get() >= 0 && ::tcgetpgrp(terminal.get()) == ::getpgrp();
}

/// What the hooks have reported.
struct Tally {
  std::map<std::string, bool> units;  // each file, and whether this build made it
  std::vector<std::string> working;
  std::set<std::string> unseen;
  std::vector<std::string> gaps;
  bool saw_compiler = false;
  bool built = false;

  void add(Report report, const RecordListener& listener) {
    saw_compiler = true;
    switch (report.kind) {
      case Report::Kind::began:
        working.push_back(std::move(report.text));
        return;
      case Report::Kind::ended:
        if (const auto at = std::ranges::find(working, report.text); at != working.end()) working.erase(at);
        return;
      case Report::Kind::recorded:
      case Report::Kind::reused:
        units[report.text] |= report.kind == Report::Kind::recorded;
        return;
      case Report::Kind::unseen:
        unseen.insert(std::move(report.text));
        return;
      case Report::Kind::refusal:
        listener.refusal(report.text);
        gaps.emplace_back(lines_of(report.text).front());
        return;
      case Report::Kind::gap:
        gaps.push_back(std::move(report.text));
        return;
      case Report::Kind::message:
        return listener.message(report.text);
      case Report::Kind::built:
        built = true;
        return;
    }
  }
};

class Driver {
 public:
  Driver(const RecordOptions& options, const RecordListener& listener)
      : options_(options), listener_(listener), session_(folder_.path(), options.selection) {}

  RecordResult run() {
    RecordResult result;
    result.status = run_build();
    for (Report& report :
         options_.trial.empty() ? recall_products(session_, options_.command) : std::vector<Report>())
      tally_.add(std::move(report), listener_);
    result.saw_compiler = tally_.saw_compiler;
    result.gaps = gaps(result.status);
    if (!tally_.units.empty()) store(result);
    return result;
  }

 private:
  void poll() {
    for (Report& report : session_.collect()) {
      tally_.add(std::move(report), listener_);
    }
    // The first is the build tool itself, which also runs the user's program.
    if (!storing_) latest_ = tally_.working.size() > 1 ? tally_.working.back() : "";
    listener_.progress({std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start_),
                        tally_.units.size(), latest_});
  }

  /// Asks the build to stop as Ctrl-C would, and then less and less politely.
  void press_to_stop(const Child& build) {
    if (!stopping_since_) {
      const Clock::time_point before = std::exchange(checked_at_, Clock::now());
      if (!is_preparing(session_)) building_ += checked_at_ - before;
      timed_out_ = caught_signal() == 0 && options_.timeout && building_ >= *options_.timeout;
      if (!timed_out_ && caught_signal() == 0) return;
      stopping_since_ = Clock::now();
      if (timed_out_) build.send(SIGINT);
    }
    const auto waited = Clock::now() - *stopping_since_;
    // After Ctrl-C, how long to take is the build's own affair.
    if (timed_out_ && waited > 2s) build.send(waited > 10s ? SIGKILL : SIGTERM);
  }

  int run_build() {
    Invocation build{options_.command};
    if (!find_program(build.words.front(), environment("PATH")))
      throw Error("cannot run " + build.words.front() + ": no such program");
    if (!options_.trial.empty()) build.environment[Trial::variable] = options_.trial;
    for (const Compiler& compiler : compilers()) compiler.intercept(session_, build);
    build.environment["PATH"] = session_.hooks_folder().string() + ':' + environment("PATH");
    build.environment[inside_variable] = "1";
    outlast_signals();
    const bool own_group = options_.timeout || !in_the_foreground();
    Child child(build, {.output = options_.trial.empty() ? -1 : STDERR_FILENO, .own_group = own_group});
    std::optional<int> status;
    while (!(status = child.wait_for(100ms))) {
      poll();
      press_to_stop(child);
    }
    // A script can end before what it started does, and hooks outlast a signal to save their work.
    const auto deadline = Clock::now() + 10s;
    while (!Lock::attempt(session_.lock_file(), Lock::Mode::exclusive) &&
           (!stopping_since_ || Clock::now() < deadline)) {
      std::this_thread::sleep_for(20ms);
      poll();
      press_to_stop(child);
      if (own_group && stopping_since_) child.send(SIGTERM);
    }
    poll();
    return timed_out_ ? timed_out_status : *status;
  }

  [[nodiscard]] std::vector<std::string> gaps(int status) const {
    std::vector<std::string> gaps;
    if (timed_out_) {
      gaps.emplace_back("the build was stopped when its time ran out");
    } else if (caught_signal() != 0) {
      if (!tally_.built) gaps.emplace_back("the build was interrupted");
    } else if (status != 0 && !tally_.built) {
      gaps.push_back("the build failed with status " + std::to_string(status));
    }
    gaps.insert(gaps.end(), tally_.gaps.begin(), tally_.gaps.end());
    for (const std::string& work : tally_.working)
      gaps.push_back("the recording of " + work + " was cut off");
    if (!tally_.unseen.empty()) {
      const std::size_t others = tally_.unseen.size() - 1;
      gaps.push_back(*tally_.unseen.begin() +
                     (others == 0 ? " was" : " and " + counted(others, "other module") + " were") +
                     " not seen");
    }
    return gaps;
  }

  void store(RecordResult& result) {
    RunInfo info{.name = options_.name,
                 .time = std::time(nullptr),
                 .command = options_.command,
                 .source_commit = source_.commit,
                 .source_dirty = source_.dirty,
                 .units_unseen = tally_.unseen.size(),
                 .gaps = result.gaps};
    RunWriter writer(Store::create(options_.store));
    storing_ = true;
    latest_ = tally_.units.size() > 20 ? "the store" : "";
    for (const auto& [file, recorded] : tally_.units) {
      ++(recorded ? info.units_recorded : info.units_reused);
      try {
        writer.add(file);
      } catch (const Error&) {
        // The fault may be the cached file's, and the next recording should not meet it again.
        fs::remove(file);
        throw;
      }
      poll();
    }
    result.run = writer.finish(std::move(info));
    result.bytes = writer.bytes_written();
  }

  const RecordOptions& options_;
  const RecordListener& listener_;
  ScratchFolder folder_;
  Session session_;
  SourceState source_ = source_state();  // before the build can change any file
  Tally tally_;
  std::string latest_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point checked_at_ = start_;
  Clock::duration building_{};
  std::optional<Clock::time_point> stopping_since_;
  bool timed_out_ = false;
  bool storing_ = false;
};

}  // namespace

void check_destination(const RecordOptions& options) {
  if (!environment(inside_variable).empty()) {
    throw Error("this command is being recorded already, and one irlog record cannot run within another");
  }
  std::optional<Store> store;
  if (fs::exists(options.store)) store = Store::create(options.store);
  if (!options.name.empty()) RunWriter::check_name(store, options.name);
}

RecordResult record(const RecordOptions& options, const RecordListener& listener) {
  check_destination(options);
  RecordResult result;
  {
    const Lock in_use(cache_folder(), Lock::Mode::shared);
    result = Driver(options, listener).run();
  }
  trim_cache();
  return result;
}

}  // namespace irlog
