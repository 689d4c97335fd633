#include "compilers/ghc/core_digests.h"

#include "ingest/snapshot/graph.h"

namespace irlog::ghc {
namespace {

using snapshot::mix;

constexpr std::uint64_t both(std::uint64_t high, std::uint64_t low) { return high << 32 | low; }

}  // namespace

CoreDigests::CoreDigests(const Core& core) {
  digests_.reserve(core.exprs.size());
  for (const ExprId id : core.exprs.keys()) {
    const Expr& expr = core[id];
    std::uint64_t digest = mix(mix(0, both(number(expr.text), number(expr.hint))), expr.key);
    digest = mix(digest, both(expr.size, number(expr.form) << 8 | number(expr.kind)));
    if (expr.span != 0) {
      const Span& span = core.spans[expr.span];
      digest = mix(mix(digest, number(span.file)), both(span.line, span.column));
    }
    for (const ExprId child : core.children(id)) digest = mix(mix(digest, 1), digests_[child]);
    digests_.push_back(digest);
  }
}

std::uint64_t CoreDigests::of(const Binding& binding) const {
  const std::uint64_t code = mix(mix(digests_[binding.binder], binding.local ? 1 : 2), digests_[binding.rhs]);
  return mix(code, both(binding.stated.types, binding.stated.coercions));
}

}  // namespace irlog::ghc
