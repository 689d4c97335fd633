#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "irlog/writers.h"
#include "model/secrets.h"
#include "store/attachments_codec.h"
#include "store/history_codec.h"
#include "store/layout.h"
#include "store/pack_writer.h"
#include "store/stock.h"
#include "store/unit_file.h"

namespace irlog {
namespace {

/// Bounds the memory that a pack's commit index takes while it is sorted: 12 bytes for each.
constexpr std::size_t commits_in_pack = 8'000'000;

std::string bytes_of(const Pack& pack, const Id& id) {
  const auto number = pack.find(id);
  if (!number) throw pack.damaged("it lacks object " + id.hex());
  const Blob blob = pack.blob(*number);
  ColumnReader in = blob.column(0);
  return std::string(in.raw(in.left()));
}

void copy_blob(BlobKind kind, const Blob& blob, FrameWriter& frame) {
  if (kind == BlobKind::history) return write_history(read_history(blob), frame);
  if (kind == BlobKind::attachments) return write_attachments(read_attachments(blob, {}), frame);
  ColumnReader in = blob.column(0);
  frame.begin_blob();
  frame.column(0).raw(in.raw(in.left()));
  frame.end_blob();
}

Id random_id() {
  std::random_device device;
  std::uniform_int_distribution<std::uint64_t> half;
  return {half(device), half(device)};
}

}  // namespace

struct RunWriter::State {
  explicit State(const Store& store)
      : store(store), lock(store.folder(), Lock::Mode::shared), stock(store.folder()) {}

  /// Whether the blob need not be written. If so, the run will name the pack that has it.
  bool stored(const Id& id) {
    if (pack && pack->contains(id)) return true;
    const std::optional<Id> old = stock.pack_with(id);
    if (old) used_packs.insert(*old);
    return old.has_value();
  }

  PackWriter& writer() {
    if (!pack) pack.emplace(packs_folder(store.folder()));
    return *pack;
  }

  Id add_table(std::string_view bytes) {
    const Id id = Id::of(bytes);
    if (!stored(id)) writer().add(BlobKind::table, id, bytes);
    return id;
  }

  void take_frame(const Pack& unit, std::size_t index, std::span<const Id> ids) {
    const FrameEntry& frame = unit.frames()[index];
    std::vector<std::uint32_t> missing;
    for (std::uint32_t slot = 0; slot < ids.size(); ++slot) {
      if (!stored(ids[slot])) missing.push_back(slot);
    }
    if (missing.size() == ids.size()) writer().copy_frame(frame.kind, unit.stored(index), ids);
    for (const std::uint32_t slot : missing) {
      writer().add(frame.kind, ids[slot],
                   [&](FrameWriter& out) { copy_blob(frame.kind, unit.blob(frame.first_blob + slot), out); });
      if (frame.kind == BlobKind::history)
        writer().index_commits(ids[slot], bytes_of(unit, commit_keys_id(ids[slot])));
    }
  }

  void close_pack() {
    if (!pack) return;
    const Id id = pack->finish();
    const fs::path path = pack_path(store.folder(), id);
    pack->publish(path, true);
    pack.reset();
    bytes_written += fs::file_size(path);
    used_packs.insert(id);
    stock.add(id);
  }

  struct AddedUnit {
    Toolchain toolchain;
    std::vector<std::uint32_t> name_keys;
  };

  Store store;
  Lock lock;
  Stock stock;
  std::set<Id> used_packs;
  std::optional<PackWriter> pack;
  std::map<std::pair<std::string, Id>, AddedUnit> units;
  std::uint64_t functions = 0;
  std::uint64_t commits = 0;
  std::uint64_t bytes_written = 0;
};

RunWriter::RunWriter(const Store& store) : state_(std::make_unique<State>(store)) {}

RunWriter::~RunWriter() = default;

void RunWriter::check_name(const std::optional<Store>& store, std::string_view name) {
  if (name.empty() || name.size() > longest_run_name ||
      std::ranges::any_of(name, [](unsigned char c) { return c == ':' || c < ' '; })) {
    throw Error("'" + std::string(name) + "' cannot name a run",
                "a name has 1 to 200 bytes, without ':' or control characters");
  }
  if (!store) return;
  const std::vector<std::string> names = store->run_names();
  if (std::ranges::find(names, name) != names.end()) {
    throw Error("the store has a run '" + std::string(name) + "' already", "choose another --name");
  }
}

void RunWriter::add(const fs::path& unit_file) {
  const Pack pack(unit_file);
  pack.reading([&] {
    const std::string table = bytes_of(pack, unit_root_id);
    const Unit unit = decode_unit(table);
    const auto [added, is_new] = state_->units.try_emplace({unit.module, Id::of(table)});
    if (!is_new) return;
    added->second.toolchain = unit.toolchain;
    added->second.name_keys = NameIndex::keys_of(unit);
    state_->functions += unit.functions.size();
    for (const FunctionInfo& function : unit.functions) state_->commits += function.commits;
    state_->add_table(table);
    const std::vector<Id> ids = pack.ids();
    for (std::size_t index = 0; index < pack.frames().size(); ++index) {
      const FrameEntry& frame = pack.frames()[index];
      const auto frame_ids = std::span(ids).subspan(frame.first_blob, frame.blobs);
      if (frame_ids.empty() || frame.kind == BlobKind::commit_keys || frame_ids.front() == unit_root_id)
        continue;
      state_->take_frame(pack, index, frame_ids);
    }
  });
  if (state_->pack && state_->pack->indexed_commits() >= commits_in_pack) state_->close_pack();
}

RunInfo RunWriter::finish(RunInfo info) {
  Directory directory;
  NameIndex names;
  // A unit names its dialect, which for a compiler with several is not the compiler's name.
  const std::string compiler = info.toolchain.compiler;
  const auto plainest = std::ranges::min_element(
      state_->units, {}, [](const auto& unit) { return unit.second.toolchain.compiler.size(); });
  if (plainest != state_->units.end()) info.toolchain = plainest->second.toolchain;
  if (!compiler.empty()) info.toolchain.compiler = compiler;
  for (const auto& [key, unit] : state_->units) {
    for (const std::uint32_t name : unit.name_keys)
      names.add(name, static_cast<std::uint32_t>(directory.units.size()));
    directory.units.push_back({key.first, key.second});
  }
  // A run may be pushed to where others read it.
  info.command = without_secrets(info.command);
  for (std::string& gap : info.gaps) gap = without_credentials(gap);
  info.functions = state_->functions;
  info.commits = state_->commits;
  directory.names = state_->add_table(names.encode());
  const Id directory_id = state_->add_table(encode(directory));
  state_->close_pack();

  // Only the choice of a name and a place in the order shuts out other writers.
  const fs::path& store = state_->store.folder();
  const Lock lock(runs_folder(store), Lock::Mode::exclusive);
  const std::vector<RunFile> runs = list_runs(store);
  const std::uint32_t sequence = runs.empty() ? 1 : runs.back().sequence + 1;
  for (std::uint32_t n = sequence; info.name.empty(); ++n) {
    const std::string name = "run-" + std::to_string(n);
    if (std::ranges::none_of(runs, [&](const RunFile& run) { return run.name == name; })) info.name = name;
  }
  check_name(state_->store, info.name);
  state_->bytes_written += write_manifest(
      store, sequence,
      {info, random_id(), directory_id, {state_->used_packs.begin(), state_->used_packs.end()}});
  return info;
}

std::uint64_t RunWriter::bytes_written() const { return state_->bytes_written; }

}  // namespace irlog
