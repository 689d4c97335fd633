#include "compilers/llvm/costs.h"

#include "compilers/llvm/code_costs.h"

namespace irlog::llvm {
namespace {

class LlvmCosts final : public CostModel {
 public:
  [[nodiscard]] bool shows(const Unit& unit, CostKind kind) const override { return code_shows(unit, kind); }

  [[nodiscard]] std::string advice(const Unit& unit, CostKind kind) const override {
    return code_advice(unit, kind);
  }

  [[nodiscard]] std::vector<Cost> find(const Function& function, Fate fate) const override {
    return code_costs(function, fate);
  }
};

}  // namespace

const CostModel& cost_model() {
  static const LlvmCosts instance;
  return instance;
}

}  // namespace irlog::llvm
