#include "git/export_folder.h"

#include "model/text.h"

namespace irlog::git {
namespace {

constexpr const char* marker_file = "irlog-export";
constexpr std::string_view marker_title =
    "'irlog git export' wrote these, and replaces them when it runs again:\n";

bool is_branch_or_tag(const Refs::value_type& ref) {
  return ref.first.starts_with("refs/heads/") || ref.first.starts_with("refs/tags/");
}

std::string listed(const Refs& refs) {
  std::string text;
  for (const auto& [name, id] : refs) text.append(id.hex()).append(" ").append(name) += '\n';
  return text;
}

ObjectId hash_of_branches_and_tags(Refs refs) {
  std::erase_if(refs, [](const auto& ref) { return !is_branch_or_tag(ref); });
  return ObjectId::of({listed(refs)});
}

/// Whether it had to be made.
bool make_folder(const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw Error(folder.string() + " is not a folder", "name a new or empty one");
  return fs::create_directories(folder);
}

void empty_out(const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) fs::remove_all(entry.path());
}

}  // namespace

ExportFolder::ExportFolder(const fs::path& folder)
    : folder_(folder), made_(make_folder(folder)), lock_(folder, Lock::Mode::exclusive) {
  was_empty_ = fs::is_empty(folder_);
  try {
    open();
  } catch (...) {
    discard();
    throw;
  }
}

ExportFolder::~ExportFolder() {
  if (!published_) discard();
}

void ExportFolder::open() {
  if (was_empty_) write_marker({.refs = {hash_of_branches_and_tags({})}});
  const std::string marker = try_read_file(folder_ / marker_file).value_or("");
  if (!marker.starts_with(marker_title))
    throw Error(folder_.string() + " is neither empty nor an earlier export", "name a new or empty folder");
  for (const std::string_view line : lines_of(marker)) {
    const std::vector<std::string_view> words = split(line, ' ');
    if (const auto id = ObjectId::parse(words.back()))
      (words.front() == "pack" ? old_.packs : old_.refs).insert(*id);
  }
  repository_.emplace(folder_);
  if (!old_.refs.contains(hash_of_branches_and_tags(repository_->refs()))) {
    throw Error(
        folder_.string() + " is an export whose branches or tags were changed, and they would be lost",
        "name a new or empty folder");
  }
}

void ExportFolder::discard() noexcept {
  try {
    remove_packs(new_.packs, old_.packs);
    if (was_empty_) empty_out(folder_);
    if (was_empty_ && made_) fs::remove(folder_);
  } catch (const std::exception&) {
    return;  // the error that led here says more
  }
}

void ExportFolder::replace_file(const char* name, std::string_view text) const {
  PendingFile file(folder_);
  file.write(text);
  file.publish(folder_ / name, false);
}

void ExportFolder::write_marker(const Contents& contents) const {
  std::string text(marker_title);
  for (const ObjectId& pack : contents.packs) text += "pack " + pack.hex() + '\n';
  for (const ObjectId& refs : contents.refs) text += "refs " + refs.hex() + '\n';
  replace_file(marker_file, text);
}

void ExportFolder::remove_packs(const std::set<ObjectId>& packs, const std::set<ObjectId>& but) const {
  for (const ObjectId& pack : packs) {
    if (but.contains(pack)) continue;
    // Git's upkeep may have added files that speak of the pack.
    for (const char* cache : {"pack/multi-pack-index", "info/commit-graph", "info/commit-graphs"})
      fs::remove_all(folder_ / "objects" / cache);
    for (const char* ending : {".idx", ".pack", ".rev", ".bitmap"})
      fs::remove(this->packs() / ("pack-" + pack.hex() + ending));
  }
}

void ExportFolder::publish(const Refs& refs, const std::string& head) {
  new_.refs = {hash_of_branches_and_tags(refs)};
  Contents both = old_;
  both.packs.insert(new_.packs.begin(), new_.packs.end());
  both.refs.insert(new_.refs.begin(), new_.refs.end());
  write_marker(both);

  // Others, such as those of a forge that the export was pushed to, stay with what they point at.
  Refs all = repository_->refs();
  std::erase_if(all, is_branch_or_tag);
  const bool still_needed = !all.empty() || fs::exists(folder_ / "worktrees");
  all.insert(refs.begin(), refs.end());
  // libgit2 would make a file for each ref, and there is one for each function and pass.
  replace_file("packed-refs", "# pack-refs with: peeled sorted \n" + listed(all));
  published_ = true;
  for (const char* loose : {"refs/heads", "refs/tags"}) empty_out(folder_ / loose);
  repository_->set_head("refs/heads/" + head);

  if (!still_needed) remove_packs(old_.packs, new_.packs);
  write_marker({still_needed ? both.packs : new_.packs, new_.refs});
}

}  // namespace irlog::git
