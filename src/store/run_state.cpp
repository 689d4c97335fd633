#include "store/run_state.h"

#include <exception>
#include <unordered_map>
#include <utility>

namespace irlog {
namespace {

void spell(FunctionInfo& function, std::size_t occurrence) {
  function.name = function.key.name;
  if (occurrence > 1) function.name += '#' + std::to_string(occurrence);
}

}  // namespace

Run::State::State(Manifest manifest, std::vector<fs::path> packs)
    : manifest(std::move(manifest)), pack_paths_(std::move(packs)), packs_(pack_paths_.size()) {}

const Pack& Run::State::pack(std::size_t index) {
  if (!packs_[index]) packs_[index] = std::make_unique<Pack>(pack_paths_[index]);
  return *packs_[index];
}

std::pair<const Pack*, Blob> Run::State::locate(const Id& id) {
  // A damaged pack matters only if no sound one has the blob.
  std::exception_ptr damage;
  for (std::size_t index = 0; index < packs_.size(); ++index) {
    try {
      if (const auto number = pack(index).find(id)) return {&pack(index), pack(index).blob(*number)};
    } catch (const Error&) {
      damage = std::current_exception();
    }
  }
  if (damage) std::rethrow_exception(damage);
  throw Error("no pack of run " + manifest.info.name + " has object " + id.hex(),
              "'irlog fsck' checks the whole store");
}

void Run::State::turn_to(const Unit* unit) {
  if (std::exchange(current_unit_, unit) == unit) return;
  for (const std::unique_ptr<Pack>& pack : packs_) {
    if (pack) pack->forget_frames();
  }
}

const Directory& Run::State::directory() {
  if (!directory_) {
    directory_ = decode(manifest.directory, decode_directory);
    units_.resize(directory_->units.size());
  }
  return *directory_;
}

const NameIndex& Run::State::names() {
  if (!names_) names_ = decode(directory().names, [](std::string_view bytes) { return NameIndex(bytes); });
  return *names_;
}

Unit& Run::State::unit(std::size_t index) {
  const Id id = directory().units.at(index).unit;
  if (!units_[index]) {
    units_[index] = std::make_unique<Unit>(decode(id, decode_unit));
    for (FunctionInfo& function : units_[index]->functions) function.unit = units_[index].get();
  }
  return *units_[index];
}

std::vector<const FunctionInfo*> Run::State::spelled(const std::string& name) {
  std::vector<const FunctionInfo*> found;
  for (const std::uint32_t index : names().units_with(NameIndex::Kind::function, name)) {
    for (FunctionInfo& function : unit(index).functions) {
      if (function.key.name != name) continue;
      found.push_back(&function);
      if (function.name.empty()) spell(function, found.size());
    }
  }
  return found;
}

void Run::State::spell_all() {
  if (all_spelled_) return;
  std::unordered_map<std::string_view, std::size_t> occurrences;
  for (std::size_t index = 0; index < directory().units.size(); ++index) {
    for (FunctionInfo& function : unit(index).functions) {
      const std::size_t occurrence = ++occurrences[function.key.name];
      if (function.name.empty()) spell(function, occurrence);
    }
  }
  all_spelled_ = true;
}

}  // namespace irlog
