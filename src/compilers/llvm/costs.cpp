#include "compilers/llvm/costs.h"

#include <algorithm>
#include <iterator>

#include "compilers/llvm/code_costs.h"
#include "compilers/llvm/remark_costs.h"

namespace irlog::llvm {
namespace {

class LlvmCosts final : public CostModel {
 public:
  [[nodiscard]] bool shows(const Unit& unit, CostKind kind) const override {
    return code_shows(unit, kind) || remarks_show(unit, kind);
  }

  [[nodiscard]] std::string advice(const Unit& unit, CostKind kind) const override {
    return code_advice(unit, kind) + remark_advice(unit, kind);
  }

  [[nodiscard]] std::vector<Cost> find(const Function& function, Fate fate) const override {
    std::vector<Cost> costs = code_costs(function, fate);
    std::ranges::move(remark_costs(function, fate), std::back_inserter(costs));
    return costs;
  }
};

}  // namespace

const CostModel& cost_model() {
  static const LlvmCosts instance;
  return instance;
}

}  // namespace irlog::llvm
