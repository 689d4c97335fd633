#pragma once

#include "globals.h"
#include "remarks.h"
#include "sampler.h"
#include "scanner.h"

namespace irlog::probe {

/// What a pass is about to run on.
struct Subject {
  SmallVector<Function*, 2> functions;
  ArrayRef<BasicBlock*> loop;  ///< if it runs on only these blocks of its function
  bool whole_module = false;
};

/// Follows one module through its passes.
class Tracker final : Listener {
 public:
  Tracker(Stream& stream, Module& module, ArrayRef<std::string> watched)
      : stream_(stream), module_(module), watched_(watched), printer_(stream, module) {
    stream_.write(Tag::module, stream_.text(module.getSourceFileName()),
                  stream_.text(Globals::target(module)), stream_.text(allocations_.program().dlpi_name));
    Sampler::begin(stream_.samples(), allocations_.program());
    allocations_.begin(printer_.sample());
    globals_.find_types();
    globals_.scan();
    for (Function& function : module) follow(function);
    scan_touched();
  }

  /// `frame` is the address of the pass manager's frame. Without a subject, the pass only runs others.
  void enter(StringRef name, const Subject* subject, const void* frame) {
    stop_listening();
    Running pass{name, frame, {}, {}, subject != nullptr && subject->whole_module, subject != nullptr};
    SmallVector<Ref, 2> ids;
    if (subject != nullptr) {
      for (Function* function : subject->functions) {
        if (FunctionShadow* shadow = follow(*function))
          ids.push_back(pass.functions.emplace_back(shadow)->id);
      }
      pass.loop.assign(subject->loop.begin(), subject->loop.end());
    }
    scan_touched();
    stream_.write(Tag::enter, stream_.text(name), pass.whole_module, ids);
    running_.push_back(std::move(pass));
    start_listening();
  }

  /// `subject` is null if the pass did away with what it ran on.
  void leave(const Subject* subject, bool claims_no_change) {
    stop_listening();
    const Running& pass = running_.back();
    if (pass.whole_module) {
      look_at_module(claims_no_change);
    } else if (pass.works) {
      if (subject != nullptr) {
        for (Function* function : subject->functions) follow(*function);
      }
      // A pass's claim cannot be trusted, but looking at all of a function for each loop is quadratic.
      const auto unchanged = [&](const BasicBlock* block) { return scanner_.unchanged(*block); };
      const bool idle =
          claims_no_change && touched_.empty() && !pass.loop.empty() && all_of(pass.loop, unchanged);
      for (FunctionShadow* function : pass.functions) {
        if (!idle) touched_.insert(function);
      }
      if (globals_.grew()) globals_.scan();
    }
    scan_touched();
    stream_.write(Tag::leave);
    running_.pop_back();
    start_listening();
  }

 private:
  struct Running {
    StringRef name;
    const void* frame;
    SmallVector<FunctionShadow*, 2> functions;
    SmallVector<const BasicBlock*, 8> loop;
    bool whole_module;
    bool works;
  };

  void start_listening() {
    stream_.flush();
    if (running_.empty() || !running_.back().works) return;
    const Running& pass = running_.back();
    stacks_.set_limit(pass.frame);
    steps_.begin_pass();
    Sampler::begin_pass();
    allocations_.forget();
    allocations_.set_listening(true);
    tapped_ = !watched_.empty() || RemarkTap::always_heard(pass.name);
    if (tapped_)
      RemarkTap::install(module_.getContext(), pass.name, watched_,
                         [this](const auto& remark, bool watched) { hear(remark, watched); });
  }

  void stop_listening() {
    Sampler::end_pass();
    allocations_.set_listening(false);
    if (std::exchange(tapped_, false)) RemarkTap::remove(module_.getContext());
  }

  /// Null for a declaration.
  FunctionShadow* follow(Function& function) {
    if (const Shadow* header = shadows_.find(&function)) return header->function;
    if (function.empty()) return nullptr;
    // To change a function's type, LLVM moves its body into a new one.
    const Shadow* entry = shadows_.find(&function.front());
    FunctionShadow* shadow = entry == nullptr ? nullptr : entry->function;
    if (shadow != nullptr && shadow->header != nullptr && body_of(*shadow) == nullptr) {
      shadows_.bind(*shadow->header, &function);
      shadow->header->signature = 0;
    } else {
      shadow = &functions_.emplace_back();
      shadow->id = functions_.size();
      stream_.write(Tag::function, stream_.text(function.getName()));
      reporter_.step(*shadow, Cause::drift);
      shadow->header = &reporter_.declare(function, *shadow);
    }
    touched_.insert(shadow);
    return shadow;
  }

  static Function* body_of(const FunctionShadow& shadow) {
    auto* function = shadow.header == nullptr ? nullptr : cast_or_null<Function>(shadow.header->value());
    return function == nullptr || function->empty() || function->getParent() == nullptr ? nullptr : function;
  }

  void look_at_module(bool claims_no_change) {
    const std::size_t known = functions_.size();
    if (!claims_no_change) printer_.renumber_globals();
    for (Function& function : module_) {
      if (FunctionShadow* shadow = follow(function)) touched_.insert(shadow);
      if (!claims_no_change) scanner_.doubt_shapes(function);
    }
    if (functions_.size() != known) globals_.find_types();
    globals_.scan();
  }

  void scan_touched() {
    // The order in which LLVM came to them may depend on addresses.
    auto functions = touched_.takeVector();
    sort(functions, [](const FunctionShadow* a, const FunctionShadow* b) { return a->id < b->id; });
    for (FunctionShadow* function : functions) scanner_.scan(*function, body_of(*function));
  }

  /// Runs `report` unless no pass is at work, and keeps the plugin's own allocations from being noted.
  template <typename Report>
  void happened(const Shadow& shadow, const Report& report) {
    touched_.insert(shadow.function);
    if (!allocations_.set_listening(false)) return;
    report();
    stream_.flush();
    allocations_.set_listening(true);
  }

  void replacing(Shadow& shadow, Value& successor) override {
    happened(shadow, [&] {
      if (shadow.kind == Kind::result) steps_.replace(shadow, successor);
      if (shadow.kind == Kind::argument && isa<Argument>(successor) && shadows_.find(&successor) == nullptr)
        shadows_.bind(shadow, &successor);
      if (shadow.kind != Kind::header) return;
      for (const User* user : shadow.value()->users()) {
        if (const Shadow* known = shadows_.find(user)) touched_.insert(known->function);
      }
    });
  }

  /// What is deleted along with its block is part of a larger change.
  static bool stays(const Shadow& block) {
    const auto* value = cast_or_null<BasicBlock>(block.value());
    return value != nullptr && value->getParent() != nullptr && !value->empty() &&
           value->back().isTerminator();
  }

  void deleting(Shadow& shadow) override {
    happened(shadow, [&] {
      if (shadow.kind == Kind::effect && !shadow.terminates && stays(*shadow.block)) steps_.erase(shadow);
    });
    shadows_.bind(shadow, nullptr);
  }

  /// The one instruction that is where the remark is, or else its block.
  static const Value* subject_of(const DiagnosticInfoIROptimization& remark) {
    const auto* block = dyn_cast_or_null<BasicBlock>(remark.getCodeRegion());
    const DiagnosticLocation place = remark.getLocation();
    if (block == nullptr || !place.isValid()) return block;
    const Value* found = block;
    for (const Instruction& instruction : *block) {
      const DebugLoc& at = instruction.getDebugLoc();
      if (!at || at.getLine() != place.getLine() || at.getCol() != place.getColumn() || !is_node(instruction))
        continue;
      if (std::exchange(found, &instruction) != block) return block;
    }
    return found;
  }

  void hear(const DiagnosticInfoIROptimization& remark, bool watched) {
    const Shadow* header = shadows_.find(&remark.getFunction());
    if (header == nullptr) return;
    const Shadow* region = shadows_.find(subject_of(remark), *header->function);
    const DiagnosticLocation place = remark.getLocation();
    const Ref location = !place.isValid() ? 0
                                          : reporter_.location(place.getAbsolutePath(), "", place.getLine(),
                                                               place.getColumn(), 0);
    SmallVector<Ref, 16> arguments;
    for (const auto& argument : remark.getArgs()) {
      if (argument.Key != "String")
        arguments.append({stream_.text(argument.Key), stream_.text(argument.Val)});
    }
    const RemarkKind kind = remark.isPassed()   ? RemarkKind::passed
                            : remark.isMissed() ? RemarkKind::missed
                                                : RemarkKind::analysis;
    stream_.write(Tag::remark, kind, header->function->id, region == nullptr ? 0 : region->id, location,
                  watched, stream_.text(remark.getPassName()), stream_.text(remark.getRemarkName()),
                  stream_.text(remark.getMsg()), arguments);
  }

  Stream& stream_;
  Module& module_;
  ArrayRef<std::string> watched_;
  Shadows shadows_{*this};
  Printer printer_;
  Stacks stacks_{stream_};
  Allocations allocations_{stacks_, shadows_};
  Globals globals_{stream_, printer_, module_};
  Reporter reporter_{stream_, shadows_, printer_, allocations_};
  Steps steps_{stream_, shadows_, reporter_, stacks_, allocations_};
  Scanner scanner_{stream_, shadows_, reporter_, printer_, steps_};
  std::deque<FunctionShadow> functions_;
  SetVector<FunctionShadow*> touched_;
  std::vector<Running> running_;
  bool tapped_ = false;
};

}  // namespace irlog::probe
