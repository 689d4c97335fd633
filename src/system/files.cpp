#include "system/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>

#include "irlog/error.h"

namespace irlog {
namespace {

int operation_of(Lock::Mode mode) { return mode == Lock::Mode::shared ? LOCK_SH : LOCK_EX; }

}  // namespace

void fail_with_errno(std::string_view action, const fs::path& path) {
  const std::string cause = std::generic_category().message(errno);
  throw Error("cannot " + std::string(action) + ' ' + path.string() + ": " + cause);
}

Descriptor::Descriptor(const fs::path& path, int flags) : fd_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (fd_ < 0) fail_with_errno((flags & O_CREAT) != 0 ? "write" : "open", path);
}

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

std::size_t Descriptor::read(char* into, std::size_t size) const {
  for (;;) {
    const ssize_t count = ::read(fd_, into, size);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) fail_with_errno("read", "a file");
  }
}

std::string Descriptor::read_all() const {
  std::string text;
  std::array<char, 1 << 16> block;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  while (const std::size_t count = read(block.data(), block.size())) text.append(block.data(), count);
  return text;
}

void Descriptor::write(std::string_view bytes, const fs::path& path) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(fd_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_with_errno("write", path);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::string read_file(const fs::path& path) { return Descriptor(path, O_RDONLY).read_all(); }

std::optional<std::string> try_read_file(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || ::access(path.c_str(), R_OK) != 0) return std::nullopt;
  return read_file(path);
}

void write_file(const fs::path& path, std::string_view bytes) {
  Descriptor(path, O_WRONLY | O_CREAT | O_TRUNC).write(bytes, path);
}

MappedFile::MappedFile(const fs::path& path) {
  const Descriptor file(path, O_RDONLY);
  struct stat status {};
  if (::fstat(file.get(), &status) != 0) fail_with_errno("read", path);
  size_ = static_cast<std::size_t>(status.st_size);
  if (size_ == 0) return;
  data_ = ::mmap(nullptr, size_, PROT_READ, MAP_SHARED, file.get(), 0);
  if (data_ == MAP_FAILED) fail_with_errno("read", path);
}

MappedFile::~MappedFile() {
  if (data_ != nullptr) ::munmap(data_, size_);
}

// Not mkstemp: its mode of 0600 would shut out the others who share a store.
PendingFile::PendingFile(const fs::path& folder)
    : path_(folder / ("tmp-" + std::to_string(::getpid()) + '-' + std::to_string(std::random_device{}()))),
      file_(path_, O_WRONLY | O_CREAT | O_EXCL) {}

PendingFile::~PendingFile() {
  if (!path_.empty()) ::unlink(path_.c_str());
}

void PendingFile::publish(const fs::path& path, bool durable) {
  if (durable && ::fsync(file_.get()) != 0) fail_with_errno("write", path);
  if (::rename(path_.c_str(), path.c_str()) != 0) fail_with_errno("write", path);
  path_.clear();
  if (durable && ::fsync(Descriptor(path.parent_path(), O_RDONLY).get()) != 0) fail_with_errno("write", path);
}

Lock::Lock(const fs::path& path, Mode mode) : file_(path, O_RDONLY) {
  while (::flock(file_.get(), operation_of(mode)) != 0) {
    if (errno != EINTR) fail_with_errno("lock", path);
  }
}

std::optional<Lock> Lock::attempt(const fs::path& path, Mode mode) {
  Descriptor file(path, O_RDONLY);
  if (::flock(file.get(), operation_of(mode) | LOCK_NB) != 0) return std::nullopt;
  return Lock(std::move(file));
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::string name = fs::absolute(parent / "irlog-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) fail_with_errno("make a folder in", parent);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace irlog
