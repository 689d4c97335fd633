#pragma once

#include <sys/time.h>
#include <unwind.h>

#include <csignal>

#include "programs.h"
#include "records.h"

namespace irlog::probe {

/// Takes stacks at intervals while one pass runs for long. Folds that undo each other in place make
/// and replace nothing, so nothing else would show them.
class Sampler {
 public:
  /// Only the frames in `program` are kept.
  static void begin(Samples& samples, const dl_phdr_info& program) {
    samples_ = &samples;
    program_ = program;
    struct sigaction action {};
    action.sa_handler = tick;
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGVTALRM, &action, nullptr);
    const itimerval interval{{0, 20'000}, {0, 20'000}};
    ::setitimer(ITIMER_VIRTUAL, &interval, nullptr);
  }

  static void begin_pass() {
    samples_->count = 0;
    ticks_ = 1;
  }
  static void end_pass() { ticks_ = 0; }

 private:
  static constexpr int patience = 15;

  static void tick(int /*signal*/) {
    if (ticks_ == 0) return;
    if (ticks_ < patience) {
      ticks_ = ticks_ + 1;
      return;
    }
    struct Walk {
      Samples::Stack stack;
      std::size_t depth;
    } walk{};
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* data) {
          Walk& walk = *static_cast<Walk*>(data);
          const Address address = _Unwind_GetIP(context);
          if (holds(program_, address)) walk.stack[walk.depth++] = address - program_.dlpi_addr;
          return walk.depth < walk.stack.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
        },
        &walk);
    samples_->latest[samples_->count++ % samples_->latest.size()] = walk.stack;
  }

  static inline Samples* samples_ = nullptr;
  static inline dl_phdr_info program_{};
  static inline volatile std::sig_atomic_t ticks_ = 0;
};

}  // namespace irlog::probe
