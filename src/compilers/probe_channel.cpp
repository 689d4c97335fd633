#include "compilers/probe_channel.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <future>

#include "system/bytes.h"

namespace irlog {
namespace {

bool read_exactly(const Descriptor& pipe, char* into, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const std::size_t count = pipe.read(into + done, size - done);
    if (count == 0) return false;
    done += count;
  }
  return true;
}

}  // namespace

ProbeChannel::ProbeChannel(fs::path folder) : folder_(std::move(folder)) {
  if (::mkfifo((folder_ / "pipe").c_str(), 0600) != 0) fail_with_errno("make", folder_ / "pipe");
}

void ProbeChannel::deliver(std::uint32_t stream, std::string_view records, const Receiver& receive) {
  if (stream >= received_.size()) received_.resize(stream + 1);
  received_[stream] += records.size();
  if (!fault_.empty()) return;
  try {
    receive(stream, records);
  } catch (const std::exception& error) {
    fault_ = error.what();
  }
}

void ProbeChannel::read_pipe(const Descriptor& pipe, const Receiver& receive) {
  std::array<char, 8> head{};
  std::vector<char> chunk;
  while (read_exactly(pipe, head.data(), head.size())) {
    ByteReader in({head.data(), head.size()});
    const auto stream = in.word<std::uint32_t>();
    const auto size = in.word<std::uint32_t>();
    if (chunk.size() < size) chunk.resize(size);
    if (!read_exactly(pipe, chunk.data(), size)) return;
    deliver(stream, {chunk.data(), size}, receive);
  }
}

void ProbeChannel::read_slots(const Receiver& receive) {
  for (std::uint32_t stream = 0;; ++stream) {
    const auto slot = try_read_file(folder_ / ("slot-" + std::to_string(stream)));
    if (!slot || slot->size() < 16) return;
    ByteReader in(*slot);
    const auto sent = in.word<std::uint64_t>();
    const auto size = in.word<std::uint64_t>();
    // They differ if the compiler died just after it sent these very records.
    if (sent == (stream < received_.size() ? received_[stream] : 0)) deliver(stream, in.raw(size), receive);
  }
}

int ProbeChannel::run(Invocation compiler, const Receiver& receive) {
  const Descriptor pipe(folder_ / "pipe", O_RDONLY | O_NONBLOCK);
  // While this end is open too, reading waits for the probe instead of seeing the pipe's end.
  Descriptor held(folder_ / "pipe", O_WRONLY);
  ::fcntl(pipe.get(), F_SETFL, 0);
#ifdef F_SETPIPE_SZ
  ::fcntl(pipe.get(), F_SETPIPE_SZ, 1 << 20);
#endif
  compiler.environment["IRLOG_PROBE_FOLDER"] = folder_;
  Child child(compiler);
  std::future<int> status = std::async(std::launch::async, [&] {
    const Descriptor closed_at_exit = std::move(held);
    return child.wait();
  });
  read_pipe(pipe, receive);
  read_slots(receive);
  return status.get();
}

}  // namespace irlog
