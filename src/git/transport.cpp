#include "git/transport.h"

#include <chrono>
#include <thread>

#include "git/users_git.h"
#include "model/text.h"

namespace irlog::git {
namespace {

/// Keeps a command line far from any system's limit.
constexpr std::size_t refs_at_once = 1000;
constexpr int most_waits = 6;

/// Whether a push failed over a lock that another held. These words are the protocol's, and never translated.
bool lost_a_race(const Captured& answer) {
  return contains(answer.errors, "atomic transaction failed") ||
         contains(answer.errors, "failed to update ref") || contains(answer.errors, "cannot lock ref");
}

}  // namespace

Transport::Transport(const std::string& remote, Address::Use use)
    : repository_(folder_.path()), address_(Address::resolve(remote, use, folder_.path())) {
  // The user's hooks and upkeep are for their repositories, and what travels is compressed already.
  for (const auto& [key, value] : {std::pair{"core.hooksPath", "/dev/null"},
                                   {"gc.auto", "0"},
                                   {"maintenance.auto", "false"},
                                   {"fetch.unpackLimit", "1"},
                                   {"fetch.recurseSubmodules", "no"},
                                   {"fetch.writeCommitGraph", "false"},
                                   {"push.recurseSubmodules", "no"},
                                   {"pack.window", "0"}}) {
    repository_.configure(key, value);
  }
}

Captured Transport::git(std::vector<std::string> words) const {
  Invocation invocation = in_repository(folder_.path());
  invocation.words = std::move(words);
  invocation.folder = address_.folder;
  // Settings can hold secrets, so they go neither into a file nor onto a command line.
  std::uint32_t count = parse_count(environment("GIT_CONFIG_COUNT")).value_or(0);
  for (const auto& [key, value] : address_.settings) {
    invocation.environment["GIT_CONFIG_KEY_" + std::to_string(count)] = key;
    invocation.environment["GIT_CONFIG_VALUE_" + std::to_string(count++)] = value;
  }
  invocation.environment["GIT_CONFIG_COUNT"] = std::to_string(count);
  return run_git(std::move(invocation));
}

Refs Transport::list(const std::string& prefix) const {
  const Captured answer = git({"ls-remote", "--refs", Address::alias, prefix + '*'});
  if (answer.status != 0) throw Error("cannot reach " + address_.shown + ": " + complaint(answer));
  Refs refs;
  for (const std::string_view line : lines_of(answer.output)) {
    const std::vector<std::string_view> words = split(line, '\t');
    if (!words.back().starts_with(prefix)) continue;
    const auto id = ObjectId::parse(words.front());
    if (!id) throw Error(address_.shown + " does not name its objects by SHA-1, as irlog needs");
    refs.emplace(words.back(), *id);
  }
  return refs;
}

void Transport::fetch(const std::vector<std::string>& refs) const {
  for (std::size_t next = 0; next < refs.size();) {
    std::vector<std::string> words{"fetch", "--quiet", "--no-tags", Address::alias};
    for (; next < refs.size() && words.size() < refs_at_once; ++next)
      words.push_back('+' + refs[next] + ':' + refs[next]);
    const Captured answer = git(std::move(words));
    if (answer.status != 0) throw Error("cannot fetch from " + address_.shown + ": " + complaint(answer));
  }
}

Captured Transport::push(const Refs& refs, bool atomic) const {
  std::vector<std::string> words{"push", "--quiet", atomic ? "--atomic" : "--no-atomic", Address::alias};
  for (const auto& [name, id] : refs) words.push_back(id.hex() + ':' + name);
  return git(std::move(words));
}

bool Transport::push_until_made(Refs refs, bool atomic) const {
  for (int waits = 0; !refs.empty();) {
    const Captured answer = push(refs, atomic);
    if (answer.status == 0) break;
    if (atomic && contains(answer.errors, "--atomic")) return false;
    const Refs there = list("refs/");
    if (std::erase_if(refs, [&](const auto& ref) { return there.contains(ref.first); }) > 0) continue;
    if (!lost_a_race(answer) || waits == most_waits)
      throw Error(address_.shown + " refused the push: " + complaint(answer));
    std::this_thread::sleep_for(std::chrono::milliseconds(50 << waits++));
  }
  return true;
}

void Transport::create(Refs first, Refs last) const {
  const auto push_some = [&] {
    Refs some;
    while (!first.empty() && some.size() < refs_at_once) some.insert(first.extract(first.begin()));
    std::ignore = push_until_made(std::move(some), false);
  };
  while (first.size() > refs_at_once) push_some();
  Refs all = first;
  all.insert(last.begin(), last.end());
  if (push_until_made(std::move(all), true)) return;
  push_some();
  std::ignore = push_until_made(std::move(last), false);
}

}  // namespace irlog::git
