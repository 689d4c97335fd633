// The pass plugin that irlog loads into clang and opt. It adds no pass and changes no IR.
//
// Its parts are headers because LLVM's own take most of the time to compile, and the user waits
// for that.

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Passes/PassBuilder.h>
#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include <array>
#include <cstdlib>

#include "tracker.h"

namespace irlog::probe {
namespace {

/// Null unless the pass runs on this kind of unit.
template <typename Unit>
Unit* unit_in(const Any& any) {
#if LLVM_VERSION_MAJOR >= 16
  const Unit* const* unit = any_cast<const Unit*>(&any);
  return unit == nullptr ? nullptr : const_cast<Unit*>(*unit);
#else
  return any_isa<const Unit*>(any) ? const_cast<Unit*>(any_cast<const Unit*>(any)) : nullptr;
#endif
}

Subject subject_of(const Any& unit) {
  Subject subject;
  if (auto* function = unit_in<Function>(unit)) {
    subject.functions.push_back(function);
  } else if (const auto* loop = unit_in<Loop>(unit)) {
    subject.functions.push_back(loop->getHeader()->getParent());
    subject.loop = loop->getBlocks();
  } else if (const auto* cycle = unit_in<LazyCallGraph::SCC>(unit)) {
    for (const LazyCallGraph::Node& node : *cycle) subject.functions.push_back(&node.getFunction());
  } else {
    subject.whole_module = unit_in<Module>(unit) != nullptr;
  }
  return subject;
}

/// Those that `-print-after-all` leaves out too: they only run other passes, or only read.
bool does_no_work(StringRef pass) {
  const StringRef name = pass.substr(0, pass.find('<'));
  return any_of(std::array{"PassManager", "PassAdaptor", "AnalysisManagerProxy", "DevirtSCCRepeatedPass",
                           "ModuleInlinerWrapperPass", "VerifierPass", "PrintModulePass"},
                [&](StringRef end) { return name.take_back(end.size()) == end; });
}

/// It is never destroyed, since LLVM tells it of deleted values until the process ends.
class Plugin {
 public:
  explicit Plugin(const char* folder) : stream_(folder) {
    const char* watched = std::getenv(remarks_variable);
    for (StringRef rest = watched == nullptr ? "" : watched; !rest.empty(); rest = rest.split(' ').second)
      watched_.push_back(pass_key(rest.split(' ').first));
  }

  void attach(PassInstrumentationCallbacks& callbacks) {
    if (!stream_.is_open()) return;
    callbacks.registerBeforeNonSkippedPassCallback([this](StringRef pass, const Any& unit) {
      if (tracker_ == nullptr) begin(unit);
      if (tracker_ == nullptr) return;
      const Subject subject = subject_of(unit);
      tracker_->enter(pass, does_no_work(pass) ? nullptr : &subject, __builtin_frame_address(0));
    });
    callbacks.registerAfterPassCallback(
        [this](StringRef /*pass*/, const Any& unit, const PreservedAnalyses& kept) {
          const Subject subject = subject_of(unit);
          if (tracker_ != nullptr) tracker_->leave(&subject, kept.areAllPreserved());
        });
    callbacks.registerAfterPassInvalidatedCallback(
        [this](StringRef /*pass*/, const PreservedAnalyses& /*kept*/) {
          if (tracker_ != nullptr) tracker_->leave(nullptr, false);
        });
  }

 private:
  void begin(const Any& unit) {
    if (auto* module = unit_in<Module>(unit)) tracker_ = new Tracker(stream_, *module, watched_);
  }

  Stream stream_;
  std::vector<std::string> watched_;
  Tracker* tracker_ = nullptr;
};

void register_with(PassBuilder& builder) {
  const char* folder = std::getenv(folder_variable);
  if (folder == nullptr || builder.getPassInstrumentationCallbacks() == nullptr) return;
  (new Plugin(folder))->attach(*builder.getPassInstrumentationCallbacks());
}

}  // namespace
}  // namespace irlog::probe

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "irlog", "1", irlog::probe::register_with};
}
