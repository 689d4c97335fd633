#include "git/repository.h"

#include <algorithm>

namespace irlog::git {
namespace {

ObjectId ours(const git_oid& oid) {
  ObjectId id;
  std::copy_n(oid.id, id.digest.size(), id.digest.begin());
  return id;
}

git_oid theirs(const ObjectId& id) {
  git_oid oid{};
  std::ranges::copy(id.digest, oid.id);
  return oid;
}

Owned<git_repository> open_bare(const fs::path& folder) {
  start_libgit2();
  git_repository_init_options options = GIT_REPOSITORY_INIT_OPTIONS_INIT;
  options.flags = GIT_REPOSITORY_INIT_BARE | GIT_REPOSITORY_INIT_MKPATH;
  return make(git_repository_free, git_repository_init_ext, folder.c_str(), &options);
}

}  // namespace

Repository::Repository(const fs::path& folder) : repository_(open_bare(folder)) {}

Refs Repository::refs() const {
  Refs refs;
  const auto each = make(git_reference_iterator_free, git_reference_iterator_new, repository_.get());
  for (git_reference* next = nullptr;;) {
    const int result = git_reference_next(&next, each.get());
    if (result == GIT_ITEROVER) return refs;
    check(result);
    const Owned<git_reference> ref(next, git_reference_free);
    if (const git_oid* target = git_reference_target(next)) refs[git_reference_name(next)] = ours(*target);
  }
}

void Repository::set_head(const std::string& ref) {
  std::ignore = make(git_reference_free, git_reference_symbolic_create, repository_.get(), "HEAD",
                     ref.c_str(), 1, nullptr);
}

void Repository::configure(const char* key, const char* value) {
  const auto all = make(git_config_free, git_repository_config, repository_.get());
  const auto local = make(git_config_free, git_config_open_level, all.get(), GIT_CONFIG_LEVEL_LOCAL);
  check(git_config_set_string(local.get(), key, value));
}

ObjectId Repository::commit_file(const std::string& name, std::string_view bytes,
                                 const std::string& message) {
  git_repository* repository = repository_.get();
  git_oid id{};
  check(git_blob_create_from_buffer(&id, repository, bytes.data(), bytes.size()));
  const auto builder = make(git_treebuilder_free, git_treebuilder_new, repository, nullptr);
  check(git_treebuilder_insert(nullptr, builder.get(), name.c_str(), &id, GIT_FILEMODE_BLOB));
  check(git_treebuilder_write(&id, builder.get()));
  const auto tree = make(git_tree_free, git_tree_lookup, repository, &id);
  const auto by =
      make(git_signature_free, git_signature_new, committer_name, committer_address, first_commit_time, 0);
  check(git_commit_create(&id, repository, nullptr, by.get(), by.get(), nullptr, message.c_str(), tree.get(),
                          0, nullptr));
  return ours(id);
}

std::string Repository::file_of(const ObjectId& commit, const std::string& name) const {
  const git_oid id = theirs(commit);
  const auto found = make(git_commit_free, git_commit_lookup, repository_.get(), &id);
  const auto tree = make(git_tree_free, git_commit_tree, found.get());
  const auto entry = make(git_tree_entry_free, git_tree_entry_bypath, tree.get(), name.c_str());
  const auto blob = make(git_blob_free, git_blob_lookup, repository_.get(), git_tree_entry_id(entry.get()));
  return {static_cast<const char*>(git_blob_rawcontent(blob.get())), git_blob_rawsize(blob.get())};
}

}  // namespace irlog::git
