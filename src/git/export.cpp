#include "git/export.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "git/branch.h"
#include "git/export_folder.h"
#include "git/interruption.h"
#include "git/ref_names.h"

namespace irlog::git {
namespace {

/// Bounds the memory that a pack's index takes: about 120 bytes for each.
constexpr std::size_t objects_in_pack = 1'500'000;

/// Over the whole run, so that a branch's name does not depend on which functions are exported.
std::unordered_map<const FunctionInfo*, std::string> branch_names(const Run& run) {
  const std::vector<const FunctionInfo*> functions = run.functions();
  std::vector<std::string> names(functions.size());
  std::ranges::transform(functions, names.begin(), &FunctionInfo::name);
  names = ref_names(names);
  std::unordered_map<const FunctionInfo*, std::string> branches;
  for (std::size_t i = 0; i < functions.size(); ++i) branches[functions[i]] = std::move(names[i]);
  return branches;
}

}  // namespace

std::string export_repository(const Target& target, const fs::path& folder, DialectOf dialect_of) {
  if (target.functions.empty()) throw Error(target.run->info().name + " has no functions to export");
  const auto branches = branch_names(*target.run);
  ExportFolder destination(folder);
  Refs refs;
  std::optional<PackFile> pack;
  for (const FunctionInfo* info : target.functions) {
    if (!pack) pack.emplace(destination.packs());
    const Function function(*target.run, *info, dialect_of(info->unit->toolchain.compiler));
    write_branch(function, branches.at(info), *pack, refs);
    stop_if_interrupted();
    if (pack->objects() < objects_in_pack && info != target.functions.back()) continue;
    destination.add_pack(pack->finish());
    pack.reset();
  }
  const std::string& head = branches.at(target.functions.front());
  destination.publish(refs, head);
  return head;
}

}  // namespace irlog::git
