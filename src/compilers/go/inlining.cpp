#include "compilers/go/inlining.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/text.h"

namespace irlog::go {
namespace {

constexpr std::size_t npos = std::string::npos;

/// The first `anchor` in the declaration that begins with `within` becomes `replacement`, on the same line.
struct Change {
  std::string_view within;
  std::string_view anchor;
  std::string_view replacement;
};

constexpr std::string_view has_body = "fn != nil && typecheck.HaveInlineBody(fn) {";
constexpr std::string_view considered =
    "fn != nil && irlogConsider(call, fn) && typecheck.HaveInlineBody(fn) {";

constexpr auto changes = std::to_array<Change>({
    {"func CanInline(", "var reason string", "var reason string; defer irlogJudged(fn, &reason)"},
    // Unless it is asked to explain, the compiler stops counting a function's cost at the budget.
    {"func (v *hairyVisitor) doNode(", "v.budget < 0 && base.Flag.LowerM < 2",
     "false && base.Flag.LowerM < 2"},
    {"func mkinlcall(", "inlIndex := base.Ctxt.InlTree.Add(",
     "irlogInlined(n); inlIndex := base.Ctxt.InlTree.Add("},
    // From Go 1.22.
    {"func TryInlineCall(", has_body, considered},
    {"func inlineCostOK(", "if metric <= maxCost {",
     "if irlogWeighed(n, metric, maxCost); metric <= maxCost {"},
    // Before that.
    {"func inlnode(", has_body, considered},
    {"func mkinlcall(", "if fn.Inl.Cost > maxCost {",
     "if irlogWeighed(n, fn.Inl.Cost, maxCost); fn.Inl.Cost > maxCost {"},
    {"func mkinlcall(", "if inlMap[fn] {", R"(if inlMap[fn] { irlogRefused(n, "repeated recursive cycle"))"},
});

using Place = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// The line and column of each call that leads to a site, then its own.
Place place_of(const Attachments& attachments, SiteId site) {
  Place place;
  for (; site != SiteId::none; site = attachments.sites[site].caller)
    place.emplace_back(attachments.sites[site].line, attachments.sites[site].column);
  std::ranges::reverse(place);
  return place;
}

}  // namespace

void instrument_inliner(std::string& text) {
  for (const Change& change : changes) {
    const std::size_t begin = text.find(fmt::format("\n{}", change.within));
    const std::size_t at = begin == npos ? npos : text.find(change.anchor, begin);
    if (at < text.find("\n}\n", begin) && at != npos)
      text.replace(at, change.anchor.size(), change.replacement);
  }
  // The compiler words each refusal for its -json log.
  constexpr std::string_view logged = "logopt.LogOpt(n.Pos()";
  constexpr std::string_view guard = "logopt.Enabled()";
  for (std::size_t at = 0; (at = text.find(fmt::format(R"({}, "cannotInlineCall")", logged))) != npos;) {
    text.replace(at, logged.size(), "irlogLogOpt(n");
    text.replace(text.rfind(guard, at), guard.size(), "true");
  }
}

Decision decision_of(Outcome outcome, Symbol callee, Symbol reason, std::uint32_t cost, std::uint32_t budget,
                     Symbols& symbols) {
  Decision decision{outcome, callee, reason};
  if (cost > 0) {
    decision.benefit = symbols.intern(fmt::format("cost {}", cost - 1));
    decision.threshold = symbols.intern(fmt::format("budget {}", budget));
  }
  const std::string_view words = symbols.text(reason);
  constexpr std::string_view too_complex = "function too complex: ";
  constexpr std::string_view exceeds = " exceeds ";
  if (const std::size_t middle = words.find(exceeds); words.starts_with(too_complex) && middle != npos) {
    decision.benefit = symbols.intern(words.substr(too_complex.size(), middle - too_complex.size()));
    decision.threshold = symbols.intern(words.substr(middle + exceeds.size()));
  } else if (outcome == Outcome::inlined) {
    // A profile raises the budget of a hot call.
    decision.reason = symbols.intern(cost > budget + 1 ? "the call is hot" : "its cost is within the budget");
  } else if (words.empty()) {
    decision.reason =
        symbols.intern(cost > 0 ? "the compiler gave no reason" : "its package did not find it inlinable");
  }
  return decision;
}

void nest_decisions(Attachments& attachments) {
  std::vector<std::pair<Place, Decision>> placed;
  placed.reserve(attachments.decisions.size());
  for (const Decision& decision : attachments.decisions)
    placed.emplace_back(place_of(attachments, decision.site), decision);
  std::ranges::stable_sort(placed, {}, &std::pair<Place, Decision>::first);
  std::vector<const Place*> path;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const Place& place = placed[i].first;
    const auto encloses = [&](const Place& call) {
      return call.size() < place.size() && std::ranges::equal(call, std::span(place).first(call.size()));
    };
    while (!path.empty() && !encloses(*path.back())) path.pop_back();
    attachments.decisions[i] = placed[i].second;
    attachments.decisions[i].depth = static_cast<std::uint32_t>(path.size());
    if (placed[i].second.outcome == Outcome::inlined) path.push_back(&place);
  }
}

}  // namespace irlog::go
