#include "git/address.h"

#include <algorithm>
#include <array>

#include "git/users_git.h"
#include "irlog/error.h"
#include "model/secrets.h"
#include "model/text.h"

namespace irlog::git {
namespace {

/// Git itself is asked, since it alone knows every place and condition of its configuration.
Settings settings_seen_by(Invocation git) {
  git.words = {"config", "--list", "-z"};
  const Captured answer = run_git(std::move(git));
  if (answer.status != 0) throw Error("cannot read git's configuration: " + complaint(answer));
  Settings settings;
  for (const std::string_view entry : split(answer.output, '\0')) {
    const std::size_t end = entry.find('\n');
    settings.emplace_back(entry.substr(0, end),
                          end == std::string_view::npos ? "true" : entry.substr(end + 1));
  }
  return settings;
}

bool concerns_transport(const std::string& key) {
  static constexpr std::array starts{"url.",      "credential.",     "http.",        "ssh.",
                                     "protocol.", "core.sshcommand", "core.askpass", "core.gitproxy"};
  return std::ranges::any_of(starts, [&](const char* start) { return key.starts_with(start); });
}

std::string first_value(const Settings& settings, const std::string& key) {
  const auto found = std::ranges::find(settings, key, &Settings::value_type::first);
  return found == settings.end() ? "" : found->second;
}

/// As `git clone` would call its folder.
std::string last_word(std::string url) {
  std::error_code ignored;
  if (fs::exists(url, ignored)) url = fs::absolute(url).lexically_normal().string();
  for (const std::string_view ending : {"/", ".git", "/"}) {
    while (url.ends_with(ending)) url.resize(url.size() - ending.size());
  }
  std::string word = url.substr(url.find_last_of("/:") + 1);
  return word.empty() ? "remote" : word;
}

}  // namespace

Address Address::resolve(const std::string& typed, Use use, const fs::path& elsewhere) {
  Address address{.shown = without_credentials(typed)};
  const Settings here = settings_seen_by({});
  Settings shared = settings_seen_by(in_repository(elsewhere));
  for (const auto& setting : here) {
    if (const auto same = std::ranges::find(shared, setting); same != shared.end()) {
      shared.erase(same);
    } else if (concerns_transport(setting.first)) {
      address.settings.push_back(setting);
    }
  }

  const std::string theirs = "remote." + typed + '.';
  const std::string ours = std::string("remote.") + alias + '.';
  std::string url = first_value(here, theirs + "url");
  // What a push leaves out must be decided by the repository that it goes to.
  if (std::string other = first_value(here, theirs + "pushurl"); use == Use::push && !other.empty())
    url = std::move(other);
  address.settings.emplace_back(ours + "url", url.empty() ? typed : url);
  address.prefix = url.empty() ? last_word(address.shown) : typed;
  if (url.empty()) return address;

  for (const char* key : {"proxy", "proxyauthmethod", "uploadpack", "receivepack", "vcs"}) {
    if (std::string value = first_value(here, theirs + key); !value.empty())
      address.settings.emplace_back(ours + key, std::move(value));
  }
  address.folder = trimmed(run_git({{"rev-parse", "--show-cdup"}}).output);
  return address;
}

}  // namespace irlog::git
