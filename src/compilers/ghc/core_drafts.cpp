#include "compilers/ghc/core_drafts.h"

#include <algorithm>

namespace irlog::ghc {
namespace {

/// Nearly every node has fewer terms and types than this, and no coercion.
constexpr std::uint64_t small = 32;

}  // namespace

Drafts::Drafts(Symbols& symbols) : symbols_(symbols), small_annotations_(small * small) {
  std::ranges::transform(construct_ops, ops_.begin(),
                         [&](std::string_view op) { return symbols.intern(op); });
}

DraftId Drafts::make(Construct construct) {
  if (places_.size() == drafts_.size()) drafts_.push_back(&storage_.emplace_back());
  const DraftId id = places_.add(nowhere);
  Draft& draft = (*this)[id];
  draft.construct = construct;
  draft.node = {};
  draft.op.clear();
  draft.type.clear();
  draft.attributes.clear();
  draft.operands.clear();
  draft.references.clear();
  draft.size = {};
  draft.needed = true;
  draft.defining = false;
  return id;
}

void Drafts::place(DraftId id, DraftId holder, std::uint32_t site) {
  (*this)[id].holder = holder;
  (*this)[id].node.site = site;
  order_.push_back(id);
}

Symbol Drafts::annotation(const CoreSize& size) {
  if (size.terms >= small || size.types >= small || size.coercions > 0)
    return symbols_.intern(annotation_of(size));
  Symbol& known = small_annotations_[size.terms * small + size.types];
  if (known == Symbol::empty) known = symbols_.intern(annotation_of(size));
  return known;
}

// Only lambdas, cases and alternatives have such operands, and all their holes are in the attributes.
void Drafts::drop_unneeded_operands(Draft& draft) {
  const auto unneeded = [&](DraftId operand) { return !(*this)[operand].needed; };
  if (std::ranges::none_of(draft.operands, unneeded)) return;
  std::size_t at = 0;
  for (const DraftId operand : draft.operands) {
    at = draft.attributes.find(operand_hole, at);
    if (unneeded(operand)) {
      draft.attributes.at(at) = '_';
      draft.size += (*this)[operand].size;
    }
    ++at;
  }
  std::erase_if(draft.operands, unneeded);
}

void Drafts::finish(FunctionSnapshot& function, const CoreSize& stated) {
  CoreSize counted;
  for (const DraftId id : order_) counted += (*this)[id].size;
  (*this)[order_.front()].size += {0, std::max(stated.types, counted.types) - counted.types,
                                   std::max(stated.coercions, counted.coercions) - counted.coercions};
  std::erase_if(order_, [&](DraftId id) { return !(*this)[id].needed; });
  std::size_t operands = 0;
  for (std::uint32_t place = 0; place < order_.size(); ++place) {
    places_[order_[place]] = place;
    operands += (*this)[order_[place]].operands.size();
  }

  function.nodes.reserve(order_.size());
  function.operands.reserve(operands);
  const auto intern = [&](const std::string& text) {
    return text.empty() ? Symbol::empty : symbols_.intern(text);
  };
  for (const DraftId id : order_) {
    Draft& draft = (*this)[id];
    drop_unneeded_operands(draft);
    SnapshotNode& node = function.nodes.emplace_back(draft.node);
    node.fields = {draft.op.empty() ? ops_.at(number(draft.construct)) : intern(draft.op), intern(draft.type),
                   intern(draft.attributes), annotation(draft.size)};
    node.nested = is_expression(draft.construct);
    node.holder = draft.holder == DraftId::none ? nowhere : places_[draft.holder];
    node.first_operand = static_cast<std::uint32_t>(function.operands.size());
    node.operand_count = static_cast<std::uint32_t>(draft.operands.size());
    node.first_reference = static_cast<std::uint32_t>(function.references.size());
    for (const DraftId operand : draft.operands) function.operands.push_back(places_[operand]);
    function.references.insert(function.references.end(), draft.references.begin(), draft.references.end());
  }
  order_.clear();
  places_.clear();
}

}  // namespace irlog::ghc
