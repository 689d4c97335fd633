#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>

#include <functional>

#include "stream.h"

namespace irlog::probe {

/// The same for a pass's class and its option: `LoopVectorizePass` and `loop-vectorize`.
inline std::string pass_key(StringRef name) {
  std::string key;
  for (const char c : name) {
    if (isAlnum(c)) key += toLower(c);
  }
  StringRef stem = key;
  stem.consume_back("pass");
  return stem.str();
}

/// Stands in front of the compiler's handler of diagnostics while one pass runs, to hear its remarks.
/// The user gets those that the compiler's own handler asks for, and no others.
class RemarkTap final : public DiagnosticHandler {
 public:
  using Hear = std::function<void(const DiagnosticInfoIROptimization&, bool watched)>;

  /// Those whose remarks every recording has.
  static bool always_heard(StringRef pass) { return pass.contains("Inliner") || pass == "LoopVectorizePass"; }

  /// `watched` has the `pass_key` of each pass that the user asked for.
  static void install(LLVMContext& context, StringRef pass, ArrayRef<std::string> watched, Hear hear) {
    auto tap = std::make_unique<RemarkTap>();
    tap->inner_ = context.getDiagnosticHandler();
    tap->watched_ = watched;
    tap->pass_is_watched_ = tap->watches(pass);
    tap->always_heard_ = always_heard(pass);
    tap->hear_ = std::move(hear);
    context.setDiagnosticHandler(std::move(tap));
  }

  static void remove(LLVMContext& context) {
    const std::unique_ptr<DiagnosticHandler> tap = context.getDiagnosticHandler();
    context.setDiagnosticHandler(std::move(static_cast<RemarkTap&>(*tap).inner_));
  }

  bool handleDiagnostics(const DiagnosticInfo& diagnostic) override {
    const int kind = diagnostic.getKind();
    if (kind >= DK_OptimizationRemark && kind <= DK_OptimizationRemarkAnalysisAliasing) {
      const auto& remark = static_cast<const DiagnosticInfoIROptimization&>(diagnostic);
      const bool watched = watches(remark.getPassName());
      if (!remark.isVerbose() && (watched || always_heard_)) hear_(remark, watched);
      // The remark asks the context's handler whether it is wanted.
      asking_for_user_ = true;
      const bool wanted = remark.isEnabled();
      asking_for_user_ = false;
      if (!wanted) return true;
    }
#if LLVM_VERSION_MAJOR >= 18
    if (diagnostic.getSeverity() == DS_Error) inner_->HasErrors = true;
#endif
    return inner_->handleDiagnostics(diagnostic);
  }

  // A pass reports once any remark is enabled. If its own are, it also analyses more than it needs to.
  // The inliner then weighs a callee past the threshold, and could come to another decision.
  [[nodiscard]] bool isAnyRemarkEnabled() const override { return true; }
  [[nodiscard]] bool isAnalysisRemarkEnabled(StringRef pass) const override {
    return enables(pass) || inner_->isAnalysisRemarkEnabled(pass);
  }
  [[nodiscard]] bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return enables(pass) || inner_->isMissedOptRemarkEnabled(pass);
  }
  [[nodiscard]] bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return enables(pass) || inner_->isPassedOptRemarkEnabled(pass);
  }

 private:
  [[nodiscard]] bool watches(StringRef pass) const {
    return pass_is_watched_ || (!watched_.empty() && is_contained(watched_, pass_key(pass)));
  }
  [[nodiscard]] bool enables(StringRef pass) const {
    return !asking_for_user_ && pass != "inline" && watches(pass);
  }

  std::unique_ptr<DiagnosticHandler> inner_;
  ArrayRef<std::string> watched_;
  Hear hear_;
  bool always_heard_ = false;
  bool pass_is_watched_ = false;
  bool asking_for_user_ = false;
};

}  // namespace irlog::probe
