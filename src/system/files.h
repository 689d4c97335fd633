#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace irlog {

namespace fs = std::filesystem;

/// Throws an error of the form `cannot ACTION PATH: CAUSE`, with the cause from `errno`.
[[noreturn]] void fail_with_errno(std::string_view action, const fs::path& path);

/// An open file, closed with this object and never inherited by a child process.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  /// Throws if the file cannot be opened.
  Descriptor(const fs::path& path, int flags);
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return fd_; }

  /// Up to `size` bytes; 0 at the end.
  std::size_t read(char* into, std::size_t size) const;
  [[nodiscard]] std::string read_all() const;
  /// `path` is for the error.
  void write(std::string_view bytes, const fs::path& path) const;

 private:
  int fd_ = -1;
};

[[nodiscard]] std::string read_file(const fs::path& path);
/// Nothing unless `path` is a regular file that can be read.
[[nodiscard]] std::optional<std::string> try_read_file(const fs::path& path);
void write_file(const fs::path& path, std::string_view bytes);

class MappedFile {
 public:
  explicit MappedFile(const fs::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }

 private:
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

/// A file that appears under its name whole or not at all.
class PendingFile {
 public:
  /// Begins a temporary file in `folder`, which is removed unless it is published.
  explicit PendingFile(const fs::path& folder);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void write(std::string_view bytes) { file_.write(bytes, path_); }
  /// Renames it. If `durable`, the file and its name outlast a loss of power.
  void publish(const fs::path& path, bool durable);

 private:
  fs::path path_;
  Descriptor file_;
};

/// A lock on a file or folder, held until this object or its process ends.
class Lock {
 public:
  enum class Mode : std::uint8_t { shared, exclusive };

  /// Waits for the lock.
  Lock(const fs::path& path, Mode mode);
  /// Nothing if another process holds a lock that is in the way.
  [[nodiscard]] static std::optional<Lock> attempt(const fs::path& path, Mode mode);

 private:
  explicit Lock(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

/// A new private folder, removed with all in it when this object ends.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace irlog
