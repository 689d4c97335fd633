#pragma once

#include <fcntl.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

#include "records.h"

namespace irlog::probe {

using namespace ::llvm;

/// The number of a text, value or other thing that has a record.
using Ref = std::uint32_t;

/// A hash of words, which stands for them: two of 64 bits do not collide in one compile.
class Digest {
 public:
  void add(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
    state_ ^= state_ >> 29;
  }
  void add(const void* pointer) { add(reinterpret_cast<std::uintptr_t>(pointer)); }
  /// Never 0, nor a key that a `DenseMap` reserves.
  [[nodiscard]] std::uint64_t value() const { return (state_ >> 1) | 1; }

 private:
  std::uint64_t state_ = 1;
};

/// Writes records to a mapped file, so that they are there however the compiler ends.
class Stream {
 public:
  explicit Stream(const std::string& folder) : file_(::mkostemp((folder + "/XXXXXX").data(), O_CLOEXEC)) {
    if (grow(0)) first_head_ = head_;
  }

  [[nodiscard]] bool is_open() const { return head_ != nullptr; }
  /// They stay at this address.
  [[nodiscard]] Samples& samples() const { return first_head_->samples; }

  template <typename... Fields>
  void write(Tag tag, const Fields&... fields) {
    put(tag);
    (put(fields), ...);
  }

  Ref text(StringRef text) {
    if (text.empty()) return 0;
    const auto [entry, is_new] = texts_.try_emplace(text, texts_.size() + 1);
    if (is_new) {
      write(Tag::text, text.size());
      pending_.append(text.begin(), text.end());
    }
    return entry->second;
  }

  /// What was written so far makes sense by itself.
  void flush() {
    if (head_->error == 0 && grow(head_->size + pending_.size())) {
      std::memcpy(reinterpret_cast<char*>(head_ + 1) + head_->size, pending_.data(), pending_.size());
      __atomic_store_n(&head_->size, head_->size + pending_.size(), __ATOMIC_RELEASE);
    }
    pending_.clear();
  }

 private:
  template <typename Field>
  void put(const Field& field) {
    if constexpr (std::is_scalar_v<Field>) {
      auto rest = static_cast<std::uint64_t>(field);
      for (; rest >= 0x80; rest >>= 7) pending_.push_back(static_cast<char>(rest | 0x80));
      pending_.push_back(static_cast<char>(rest));
    } else {
      put(field.size());
      for (const Ref item : field) put(item);
    }
  }

  /// The space is taken before it is mapped, since a full disk would otherwise kill the compiler.
  bool grow(std::size_t records) {
    const std::size_t needed = sizeof(FileHead) + records;
    if (needed <= capacity_) return true;
    const std::size_t capacity = needed + needed / 2 + (1 << 16);
    const int error = ::posix_fallocate(file_, 0, static_cast<off_t>(capacity));
    void* mapped =
        error != 0 ? MAP_FAILED : ::mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_SHARED, file_, 0);
    if (mapped == MAP_FAILED) {
      if (head_ != nullptr) head_->error = error != 0 ? error : errno;
      return false;
    }
    if (head_ != first_head_) ::munmap(head_, capacity_);
    head_ = static_cast<FileHead*>(mapped);
    capacity_ = capacity;
    return true;
  }

  int file_;
  FileHead* first_head_ = nullptr;
  FileHead* head_ = nullptr;
  std::size_t capacity_ = 0;
  SmallVector<char, 0> pending_;
  StringMap<Ref> texts_;
};

}  // namespace irlog::probe
