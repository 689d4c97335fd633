#include "store/run_copier.h"

#include <utility>

#include "store/attachments_codec.h"
#include "store/fsck.h"
#include "store/history_codec.h"

namespace irlog {
namespace {

/// Forges refuse files of 100 MB, and warn from 50.
constexpr std::uint64_t largest_pack = std::uint64_t{32} << 20;
/// From this size a remote's pack ends with its unit, so that a store can fetch one without the other.
constexpr std::uint64_t worth_a_pack = std::uint64_t{32} << 10;

void require(bool holds, const char* fault) {
  if (!holds) throw Error(fault);
}

}  // namespace

RunCopier::RunCopier(fs::path folder, Destination destination, PackWith pack_with)
    : folder_(std::move(folder)), destination_(destination), pack_with_(std::move(pack_with)) {}

bool RunCopier::lacks(const Id& blob) {
  if (open_ && open_->contains(blob)) return false;
  const auto copied = copied_.find(blob);
  const std::optional<Id> pack = copied != copied_.end() ? copied->second : pack_with_(blob);
  if (pack) used_.insert(*pack);
  return !pack;
}

PackWriter& RunCopier::writer() {
  if (!open_) open_.emplace(folder_);
  return *open_;
}

void RunCopier::close_pack() {
  if (!open_) return;
  const Id id = open_->finish();
  const fs::path path = folder_ / id.hex();
  open_->publish(path, false);
  open_.reset();
  packs_.push_back({id, path, Pack(path).ids()});
  for (const Id& blob : packs_.back().blobs) copied_.emplace(blob, id);
  used_.insert(id);
}

void RunCopier::close_pack_if_due() {
  if (open_ && destination_ == Destination::remote && open_->size() >= worth_a_pack) close_pack();
}

void RunCopier::copy_bytes(Run::State& from, BlobKind kind, const Id& id) {
  if (!lacks(id)) return;
  from.decode(id, [&](std::string_view bytes) {
    if (Id::of(bytes) != id) throw Malformed("object " + id.hex() + " does not hash to its id");
    writer().add(kind, id, bytes);
  });
}

void RunCopier::copy_function(const Run& run, const FunctionInfo& function, bool in_new_unit) {
  const bool new_history = lacks(function.head);
  const bool new_attachments = lacks(function.attachments);
  // A new unit could pair sound blobs that do not belong together.
  if (!new_history && !new_attachments && !(in_new_unit && destination_ == Destination::store)) return;
  const VerifiedFunction verified = verify(run, function);
  if (new_history) {
    writer().add(BlobKind::history, function.head,
                 [&](FrameWriter& frame) { write_history(verified.history, frame); });
    if (destination_ == Destination::store) writer().index_commits(function.head, commit_keys(verified.ids));
  }
  if (new_attachments) {
    writer().add(BlobKind::attachments, function.attachments,
                 [&](FrameWriter& frame) { write_attachments(verified.attachments, frame); });
  }
  if (open_ && open_->size() >= largest_pack) close_pack();
}

void RunCopier::copy_unit(const Run& run, Run::State& from, const Unit& unit, const Id& id) {
  copy_bytes(from, BlobKind::table, unit.rulebook);
  close_pack_if_due();
  const bool is_new = lacks(id);
  if (is_new) verify(run, unit);
  copy_bytes(from, BlobKind::table, id);
  for (const SourceFile& file : unit.files) {
    if (file.text != Id{}) copy_bytes(from, BlobKind::source, file.text);
  }
  for (const FunctionInfo& function : unit.functions) copy_function(run, function, is_new);
  close_pack_if_due();
}

Manifest RunCopier::copy(const Manifest& manifest, std::vector<fs::path> packs) {
  auto state = std::make_unique<Run::State>(manifest, std::move(packs));
  Run::State& from = *state;
  const Run run(std::move(state));
  copy_bytes(from, BlobKind::table, manifest.directory);
  copy_bytes(from, BlobKind::table, from.directory().names);
  const std::vector<const Unit*> units = run.units();
  NameIndex names;
  std::uint64_t functions = 0;
  for (std::uint32_t index = 0; index < units.size(); ++index) {
    copy_unit(run, from, *units[index], from.directory().units[index].unit);
    for (const std::uint32_t key : NameIndex::keys_of(*units[index])) names.add(key, index);
    functions += units[index]->functions.size();
  }
  require(Id::of(names.encode()) == from.directory().names, "its index of names is not that of its units");
  require(functions == manifest.info.functions, "its manifest miscounts its functions");
  close_pack();
  Manifest result = manifest;
  result.packs.assign(used_.begin(), used_.end());
  used_.clear();
  return result;
}

}  // namespace irlog
