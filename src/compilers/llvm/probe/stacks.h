#pragma once

#include <llvm/ADT/DenseMap.h>
#include <unwind.h>

#include "programs.h"
#include "stream.h"

namespace irlog::probe {

/// Takes the call stack, from the caller out to the running pass. irlog puts names to it.
///
/// The system's unwinder would cost as much as the compile. So it is asked only about a return
/// address that is new, for the size of that frame, and from then on a walk is one addition a frame.
class Stacks {
 public:
  explicit Stacks(Stream& stream) : stream_(stream) {}

  /// Frames beyond this address are the pass manager's.
  void set_limit(const void* limit) { limit_ = reinterpret_cast<Address>(limit); }

  [[gnu::noinline]] void take() {
    const Frame caller{reinterpret_cast<Address>(__builtin_return_address(0)),
                       reinterpret_cast<Address>(__builtin_dwarf_cfa())};
    if (!walk(caller)) unwind(caller);
  }

  /// The return addresses of the stack last taken, innermost first.
  [[nodiscard]] ArrayRef<Address> latest() const { return latest_; }

  Ref report_latest() {
    Digest digest;
    for (const Address address : latest_) digest.add(address);
    Ref& stack = stacks_[digest.value()];
    if (stack != 0) return stack;
    SmallVector<Ref, 32> frames;
    for (const Address address : latest_) {
      if (const Ref frame = report_frame(address)) frames.push_back(frame);
    }
    stream_.write(Tag::stack, frames);
    return stack = stacks_.size();
  }

 private:
  struct Frame {
    Address address;
    Address bottom;  // the stack pointer there
  };

  static constexpr std::size_t deepest = 48;
  /// The size of a frame that only the unwinder can get past.
  static constexpr Address irregular = 0;

  static Address word_below(Address bottom) {
    return reinterpret_cast<const Address*>(bottom)[-1];  // NOLINT(performance-no-int-to-ptr)
  }

  bool walk(Frame frame) {
    latest_.clear();
    while (latest_.size() < deepest) {
      const Address size = sizes_.lookup(frame.address);
      if (size == irregular) return false;
      latest_.push_back(frame.address);
      frame.bottom += size;
      if (frame.bottom > limit_) break;
      frame.address = word_below(frame.bottom);
      // These two are the map's own.
      if (frame.address >= ~Address{1}) return false;
    }
    return true;
  }

  void unwind(Frame caller) {
    frames_.assign({caller});
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* data) {
          Stacks& self = *static_cast<Stacks*>(data);
          const Frame frame{_Unwind_GetIP(context), _Unwind_GetCFA(context)};
          if (frame.bottom > self.frames_.back().bottom) self.frames_.push_back(frame);
          return frame.bottom > self.limit_ || self.frames_.size() > deepest ? _URC_END_OF_STACK
                                                                             : _URC_NO_REASON;
        },
        this);
    latest_.clear();
    for (std::size_t i = 0; i + 1 < frames_.size(); ++i) {
      const Frame& outer = frames_[i + 1];
      const Address size =
          word_below(outer.bottom) == outer.address ? outer.bottom - frames_[i].bottom : irregular;
      Address& known = sizes_.try_emplace(frames_[i].address, size).first->second;
      if (known != size) known = irregular;
      latest_.push_back(frames_[i].address);
    }
  }

  /// The plugin's own frames have none.
  Ref report_frame(Address address) {
    const auto [entry, is_new] = reported_.try_emplace(address, 0);
    if (!is_new) return entry->second;
    const dl_phdr_info program = program_at(address);
    if (program.dlpi_name == nullptr || program.dlpi_phdr == own_.dlpi_phdr) return 0;
    stream_.write(Tag::frame, stream_.text(program.dlpi_name), address - program.dlpi_addr);
    return entry->second = ++frame_count_;
  }

  Stream& stream_;
  const dl_phdr_info own_ = program_at(reinterpret_cast<Address>(&word_below));
  Address limit_ = 0;
  SmallVector<Address, deepest> latest_;
  SmallVector<Frame, deepest + 1> frames_;
  DenseMap<Address, Address> sizes_;
  DenseMap<Address, Ref> reported_;
  DenseMap<std::uint64_t, Ref> stacks_;
  Ref frame_count_ = 0;
};

}  // namespace irlog::probe
