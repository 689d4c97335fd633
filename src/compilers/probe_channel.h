#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "system/process.h"

namespace irlog {

/// How a probe's reports reach irlog: a named pipe in `$IRLOG_PROBE_FOLDER`, whose chunks begin with a
/// stream's number and a size, and each stream's unsent records in a file, if the probe keeps one.
/// They go by name because a user's wrapper, in between, need not pass descriptors on.
class ProbeChannel {
 public:
  using Receiver = std::function<void(std::uint32_t stream, std::string_view records)>;

  /// `folder` must be empty.
  explicit ProbeChannel(fs::path folder);

  /// Runs the compiler, gives `receive` all that it reports, and returns its exit status. If
  /// `receive` throws, the compiler still runs to its end, and `fault` says why.
  int run(Invocation compiler, const Receiver& receive);

  /// Whether the probe ran at all.
  [[nodiscard]] bool connected() const { return !received_.empty(); }
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  void deliver(std::uint32_t stream, std::string_view records, const Receiver& receive);
  void read_pipe(const Descriptor& pipe, const Receiver& receive);
  void read_slots(const Receiver& receive);

  fs::path folder_;
  std::vector<std::uint64_t> received_;  // bytes, by stream
  std::string fault_;
};

}  // namespace irlog
