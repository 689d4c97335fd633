#include "git/source.h"

#include "git/libgit2.h"
#include "git/users_git.h"
#include "model/text.h"

namespace irlog::git {
namespace {

SourceState ask_libgit2() {
  start_libgit2();
  const auto repository =
      make(git_repository_free, git_repository_open_ext, nullptr, GIT_REPOSITORY_OPEN_FROM_ENV, nullptr);
  git_oid head{};
  check(git_reference_name_to_id(&head, repository.get(), "HEAD"));
  git_status_options tracked_only = GIT_STATUS_OPTIONS_INIT;
  const auto changes = make(git_status_list_free, git_status_list_new, repository.get(), &tracked_only);
  return {git_oid_tostr_s(&head), git_status_list_entrycount(changes.get()) > 0};
}

SourceState ask_git() {
  const Captured answer =
      run_git({{"--no-optional-locks", "status", "--porcelain=v2", "--branch", "--untracked-files=no"}});
  if (answer.status != 0) throw Error(complaint(answer));
  constexpr std::string_view label = "# branch.oid ";
  SourceState state;
  for (const std::string_view line : lines_of(answer.output)) {
    if (line.starts_with(label) && !line.ends_with("(initial)")) state.commit = line.substr(label.size());
    state.dirty = state.dirty || !line.starts_with('#');
  }
  return state.commit.empty() ? SourceState{} : state;
}

}  // namespace

SourceState read_source_state() {
  // libgit2 cannot read every repository that git writes. And as it runs no filters, such as that of
  // Git LFS, it can take a file for changed that is not.
  SourceState state;
  try {
    state = ask_libgit2();
    return state.dirty ? ask_git() : state;
  } catch (const Error&) {
    return state.commit.empty() ? ask_git() : state;
  }
}

}  // namespace irlog::git
