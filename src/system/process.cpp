#include "system/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "irlog/error.h"
#include "model/text.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX puts it in no header

namespace irlog {
namespace {

std::atomic<pid_t> signal_target = 0;
std::atomic<int> last_signal = 0;

void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  last_signal = signal;
  const pid_t target = signal_target;
  // What the terminal sends has reached a child in our own group already.
  if (target < 0 || (target > 0 && info->si_code == SI_USER)) ::kill(target, signal);
}

/// The arguments of `execve`, with the strings that they point to.
class Image {
 public:
  explicit Image(const Invocation& invocation) : words_(invocation.words) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
      const std::string_view text = *entry;
      if (!invocation.environment.contains(std::string(text.substr(0, text.find('='))))) {
        variables_.emplace_back(text);
      }
    }
    std::string path = environment("PATH");
    for (const auto& [name, value] : invocation.environment) {
      if (value) variables_.push_back(name + '=' + *value);
      if (name == "PATH") path = value.value_or("");
    }
    const auto found = find_program(words_.front(), path);
    if (!found) throw Error("cannot run " + words_.front() + ": no such program");
    program = *found;
    for (std::string& word : words_) argv.push_back(word.data());
    for (std::string& variable : variables_) envp.push_back(variable.data());
    argv.push_back(nullptr);
    envp.push_back(nullptr);
  }

  fs::path program;
  std::vector<char*> argv;
  std::vector<char*> envp;

 private:
  std::vector<std::string> words_;
  std::vector<std::string> variables_;
};

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::optional<fs::path> find_program(const std::string& name, std::string_view path) {
  if (contains(name, "/")) return fs::path(name);
  for (const std::string_view folder : split(path, ':')) {
    fs::path candidate = fs::path(folder.empty() ? "." : folder) / name;
    std::error_code ignored;
    if (::access(candidate.c_str(), X_OK) == 0 && fs::is_regular_file(candidate, ignored)) return candidate;
  }
  return std::nullopt;
}

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

void outlast_signals() {
  // A write past the limit on file size then fails like any other. Unlike SIG_IGN, children do not inherit
  // this.
  std::signal(SIGXFSZ, [](int /*signal*/) {});
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    // Under nohup, SIGHUP stays ignored for the whole build.
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action.sa_sigaction = pass_on;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    ::sigaction(signal, &action, nullptr);
  }
}

int caught_signal() { return last_signal; }

Child::Child(const Invocation& invocation, const Options& options) {
  const Image image(invocation);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (options.output >= 0) posix_spawn_file_actions_adddup2(&actions, options.output, STDOUT_FILENO);
  if (options.errors >= 0) posix_spawn_file_actions_adddup2(&actions, options.errors, STDERR_FILENO);
  if (!invocation.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options.own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawn(&pid_, image.program.c_str(), &actions, &attributes, image.argv.data(), image.envp.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) fail_with_errno("run", invocation.words.front());
  target_ = options.own_group ? -pid_ : pid_;
  signal_target = target_;
  if (last_signal != 0) send(last_signal);
}

std::optional<int> Child::reap(int flags) {
  int status = 0;
  pid_t ended = 0;
  do {
    ended = ::waitpid(pid_, &status, flags);
  } while (ended < 0 && errno == EINTR);
  if (ended < 0) fail_with_errno("wait for", "a child process");
  if (ended == 0) return std::nullopt;
  signal_target = 0;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int Child::wait() { return reap(0).value_or(1); }

std::optional<int> Child::wait_for(std::chrono::milliseconds limit) {
  sigset_t ended;
  sigset_t before;
  sigemptyset(&ended);
  sigaddset(&ended, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &ended, &before);
  std::optional<int> status = reap(WNOHANG);
  if (!status) {
    const timespec pause{limit.count() / 1000, limit.count() % 1000 * 1'000'000};
    ::sigtimedwait(&ended, nullptr, &pause);
    status = reap(WNOHANG);
  }
  ::sigprocmask(SIG_SETMASK, &before, nullptr);
  return status;
}

void Child::send(int signal) const { ::kill(target_, signal); }

Captured capture(const Invocation& invocation) {
  const ScratchFolder folder;
  const Descriptor output(folder.path() / "output", O_WRONLY | O_CREAT);
  const Descriptor errors(folder.path() / "errors", O_WRONLY | O_CREAT);
  const int status = Child(invocation, {.output = output.get(), .errors = errors.get()}).wait();
  return {status, read_file(folder.path() / "output"), read_file(folder.path() / "errors")};
}

void become(const Invocation& invocation) {
  const Image image(invocation);
  ::execve(image.program.c_str(), image.argv.data(), image.envp.data());
  fail_with_errno("run", invocation.words.front());
}

}  // namespace irlog
