#include "git/fetch.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "git/interruption.h"
#include "git/remote_layout.h"
#include "git/transport.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::git {
namespace {

class Fetcher {
 public:
  explicit Fetcher(const FetchOptions& options)
      : options_(options),
        transport_(options.remote, Address::Use::fetch),
        arrivals_(options.store, options.prefix.empty() ? transport_.address().prefix : options.prefix),
        there_(transport_.list(our_refs)) {}

  FetchResult run() {
    const std::vector<Manifest> runs = wanted_runs();
    receive_packs(runs);
    for (const Manifest& run : runs) admit(run);
    return {manifests.ids(there_).size(), arrivals_.publish()};
  }

 private:
  [[nodiscard]] Error damage(const std::string& what, const std::string& cause,
                             const std::string& ref) const {
    const std::string& remote = transport_.address().shown;
    return Error("nothing was fetched: " + what + " in " + remote + " is damaged: " + cause,
                 "'irlog fetch REMOTE RUN...' takes only some runs, and '" +
                     shell_command({"git", "push", remote, ':' + ref}) + "' deletes it from the remote");
  }

  /// Fetches these files of one kind, and gives each to `use`.
  template <typename Use>
  void receive(const Shelf& shelf, const std::vector<Id>& ids, const Use& use) {
    std::vector<std::string> refs(ids.size());
    std::ranges::transform(ids, refs.begin(), [&](const Id& id) { return shelf.ref(id); });
    transport_.fetch(refs);
    for (const Id& id : ids) {
      try {
        use(id, shelf.get(transport_.repository(), id, there_));
      } catch (const Error& error) {
        throw damage(shelf.ref(id), without_paths(error.what()), shelf.ref(id));
      }
    }
  }

  /// The files that hold what was received mean nothing to the user.
  [[nodiscard]] std::string without_paths(std::string text) const {
    const std::string folder = received_.path().string() + '/';
    const std::size_t at = text.find(folder);
    return at == std::string::npos ? text : text.replace(at, folder.size(), "pack ");
  }

  /// Oldest first.
  std::vector<Manifest> wanted_runs() {
    std::vector<Id> ids = manifests.ids(there_);
    const auto is_here = [&](const Id& id) { return arrivals_.has_run(id); };
    if (options_.runs.empty()) std::erase_if(ids, is_here);
    std::vector<Manifest> runs;
    receive(manifests, ids, [&](const Id& id, const std::string& bytes) {
      runs.push_back(decode_manifest(bytes));
      if (runs.back().id != id) throw Malformed("it is another run's");
    });
    if (!options_.runs.empty()) keep_named(runs);
    std::erase_if(runs, [&](const Manifest& run) { return is_here(run.id); });
    std::ranges::sort(runs, [](const Manifest& a, const Manifest& b) {
      return std::tie(a.info.time, a.info.name, a.id) < std::tie(b.info.time, b.info.name, b.id);
    });
    return runs;
  }

  void keep_named(std::vector<Manifest>& runs) const {
    std::set<std::string> names;
    for (const Manifest& run : runs) names.insert(run.info.name);
    for (const std::string& name : options_.runs) {
      if (names.contains(name)) continue;
      throw Error("no run '" + name + "' in " + transport_.address().shown,
                  did_you_mean(name, {names.begin(), names.end()}));
    }
    std::erase_if(runs,
                  [&](const Manifest& run) { return std::ranges::count(options_.runs, run.info.name) == 0; });
  }

  void receive_packs(const std::vector<Manifest>& runs) {
    std::set<Id> named;
    for (const Manifest& run : runs) {
      for (const Id& pack : run.packs) {
        if (!there_.contains(packs.ref(pack)) || !there_.contains(inventories.ref(pack)))
          throw damage("run " + run.info.name, "pack " + pack.hex() + " is missing", manifests.ref(run.id));
        named.insert(pack);
      }
    }
    std::vector<Id> needed;
    std::set<Id> coming;
    receive(inventories, {named.begin(), named.end()}, [&](const Id& pack, const std::string& bytes) {
      bool brings_something = false;
      for (const Id& blob : decode_inventory(bytes)) {
        if (!arrivals_.has_blob(blob) && coming.insert(blob).second) brings_something = true;
      }
      if (brings_something) needed.push_back(pack);
    });
    receive(packs, needed, [&](const Id& pack, const std::string& bytes) {
      write_file(path_of(pack), bytes);
      Pack(path_of(pack)).verify();
    });
  }

  [[nodiscard]] fs::path path_of(const Id& pack) const { return received_.path() / pack.hex(); }

  void admit(const Manifest& run) {
    std::vector<fs::path> files;
    // Machines that pushed at once may each have sent a blob, which then came in only one's pack.
    bool came_otherwise = false;
    for (const Id& pack : run.packs) {
      const bool came = fs::exists(path_of(pack));
      if (came) files.push_back(path_of(pack));
      came_otherwise = came_otherwise || !came;
    }
    if (came_otherwise) {
      for (const fs::directory_entry& entry : fs::directory_iterator(received_.path()))
        files.push_back(entry.path());
    }
    try {
      arrivals_.add(run, std::move(files));
    } catch (const Error& error) {
      throw damage("run " + run.info.name, without_paths(error.what()), manifests.ref(run.id));
    }
    stop_if_interrupted();
  }

  const FetchOptions& options_;
  Transport transport_;
  Arrivals arrivals_;
  Refs there_;
  ScratchFolder received_;
};

}  // namespace

FetchResult fetch(const FetchOptions& options) { return Fetcher(options).run(); }

}  // namespace irlog::git
