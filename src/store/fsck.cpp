#include "store/fsck.h"

#include <algorithm>
#include <set>

#include "store/attachments_codec.h"
#include "store/layout.h"
#include "store/pack.h"

namespace irlog {
namespace {

void require(bool holds, const FunctionInfo& function, const char* fault) {
  if (!holds) throw Error(function.name + ": " + fault);
}

class Checker {
 public:
  explicit Checker(const Store& store) : store_(store) {}

  FsckReport run() {
    for (const Id& id : list_packs(store_.folder())) {
      ++report_.packs;
      guard({}, [&] { Pack(pack_path(store_.folder(), id)).verify(); });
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

  void check_run(const Run& run) {
    for (const Unit* unit : run.units()) {
      verify(run, *unit);
      for (const SourceFile& file : unit->files) std::ignore = run.source(*unit, file.name);
      for (const FunctionInfo& function : unit->functions) {
        std::ignore = verify(run, function);
        if (!replayed_.insert(function.head).second) continue;
        ++report_.histories;
        report_.commits += function.commits;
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

VerifiedFunction verify(const Run& run, const FunctionInfo& function) {
  VerifiedFunction read{run.history(function), run.attachments(function)};
  read.ids = commit_ids(read.history);
  require(attachments_id(read.attachments) == function.attachments, function,
          "its attachments do not hash to their id");
  require(read.ids.back().commit == function.head, function, "its commits do not hash to its head");
  require(read.history.key == function.key, function, "its history is another function's");
  require(read.history.values.size() == read.attachments.birthplaces.size(), function,
          "its attachments are another history's");
  for (const Attempt& attempt : read.attachments.attempts) {
    require(number(attempt.rule) < run.rulebook(*function.unit).rules().size(), function,
            "it has an attempt of a rule that its rulebook lacks");
  }
  return read;
}

void verify(const Run& run, const Unit& unit) {
  const std::size_t rules = run.rulebook(unit).rules().size();
  if (unit.firings.size() > rules ||
      std::ranges::any_of(unit.watched, [&](RuleId rule) { return number(rule) >= rules; })) {
    throw Error(unit.module + " speaks of a rule that its rulebook lacks");
  }
}

FsckReport fsck(const Store& store) { return Checker(store).run(); }

}  // namespace irlog
