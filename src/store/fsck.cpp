#include "store/fsck.h"

#include <algorithm>
#include <set>

#include "irlog/object_ids.h"
#include "store/attachments_codec.h"
#include "store/layout.h"
#include "store/pack.h"

namespace irlog {
namespace {

class Checker {
 public:
  explicit Checker(const Store& store) : store_(store) {}

  FsckReport run() {
    for (const Id& id : list_packs(store_.folder())) {
      ++report_.packs;
      guard({}, [&] { check_pack(Pack(pack_path(store_.folder(), id))); });
    }
    for (const std::string& name : store_.run_names()) {
      ++report_.runs;
      guard(name, [&] { check_run(store_.run(name)); });
    }
    return report_;
  }

 private:
  template <typename Check>
  void guard(const std::string& run, const Check& check) {
    try {
      check();
    } catch (const Error& error) {
      report_.faults.push_back({run, error.what()});
    }
  }

  static void check_pack(const Pack& pack) {
    for (std::size_t frame = 0; frame < pack.frames().size(); ++frame) std::ignore = pack.stored(frame);
  }

  static void require(bool holds, const FunctionInfo& function, const char* fault) {
    if (!holds) throw Error(function.name + ": " + fault);
  }

  void check_history(const Run& run, const FunctionInfo& function, const Attachments& attachments) {
    const History history = run.history(function);
    const std::vector<CommitIds> ids = commit_ids(history);
    require(ids.back().commit == function.head, function, "its commits do not hash to its head");
    require(history.key == function.key, function, "its history is another function's");
    require(history.values.size() == attachments.birthplaces.size(), function,
            "its attachments are another history's");
    if (!replayed_.insert(function.head).second) return;
    ++report_.histories;
    report_.commits += ids.size();
  }

  void check_run(const Run& run) {
    for (const Unit* unit : run.units()) {
      std::ignore = run.rulebook(*unit);
      for (const SourceFile& file : unit->files) std::ignore = run.source(*unit, file.name);
      for (const FunctionInfo& function : unit->functions) {
        const Attachments attachments = run.attachments(function);
        require(attachments_id(attachments) == function.attachments, function,
                "its attachments do not hash to their id");
        check_history(run, function, attachments);
      }
      // A search costs a page of each index, so one function stands for its unit.
      if (unit->functions.empty()) continue;
      const FunctionInfo& sample = unit->functions.front();
      const auto found = run.candidates({sample.head, sample.head});
      require(std::ranges::find(found, &sample) != found.end(), sample, "the indexes do not lead to it");
    }
  }

  const Store& store_;
  FsckReport report_;
  std::set<Id> replayed_;
};

}  // namespace

FsckReport fsck(const Store& store) { return Checker(store).run(); }

}  // namespace irlog
