// Finds the functions that the compiler renamed: by their code, by who refers to them, and by their binders.

#include <unordered_map>

#include "ingest/snapshot/pairing.h"

namespace irlog::snapshot {
namespace {

using Bodies = std::span<const Body* const>;

Key code_key(const Body& body) {
  Key key = body.size();
  for (const SnapshotNode& node : body.nodes) {
    key =
        mix(mix(mix(key, number(node.fields.op)), number(node.fields.type)), number(node.fields.attributes));
  }
  for (const Place operand : body.operands) key = mix(key, operand);
  return key;
}

class FunctionPairer {
 public:
  FunctionPairer(Bodies before, Bodies after, Pairing& pairing)
      : before_(before), after_(after), pairing_(pairing) {
    for (Place place = 0; place < before.size(); ++place) {
      if (pairing.forward[place] == nowhere && before[place]->local)
        gone_.emplace(before[place]->hint, place);
    }
    for (Place place = 0; place < after.size(); ++place) {
      if (pairing.backward[place] == nowhere) come_.emplace(after[place]->hint, place);
    }
  }

  void run() {
    if (gone_.empty() || come_.empty()) return;
    for (Place place = 0; place < before_.size(); ++place) {
      if (pairing_.forward[place] != nowhere) pending_.push_back(place);
    }
    by_references();
    by_code();
    by_binders();
    by_references();
  }

 private:
  using Candidates = std::unordered_map<Symbol, Place>;

  void pair(Place a, Place b) {
    pairing_.pair(a, b);
    pending_.push_back(a);
    gone_.erase(before_[a]->hint);
    come_.erase(after_[b]->hint);
  }

  void by_references() {
    while (!pending_.empty()) {
      const Body& a = *before_[pending_.back()];
      const Body& b = *after_[pairing_.forward[pending_.back()]];
      pending_.pop_back();
      if (a.references.size() != b.references.size()) continue;
      for (std::size_t i = 0; i < a.references.size(); ++i) {
        const auto x = gone_.find(a.references[i]);
        const auto y = come_.find(b.references[i]);
        if (x == gone_.end() || y == come_.end()) continue;
        if (code_key(*before_[x->second]) == code_key(*after_[y->second])) pair(x->second, y->second);
      }
    }
  }

  void by_code() {
    const auto keyed = [](const Candidates& candidates, Bodies bodies) {
      Keyed items;
      for (const auto& [hint, place] : candidates) items.emplace_back(code_key(*bodies[place]), place);
      return items;
    };
    for (const auto& [a, b] :
         with_same_key(keyed(gone_, before_), keyed(come_, after_), Ties::pair_if_as_many))
      pair(a, b);
  }

  /// Two are one if each has most of the other's hints.
  void by_binders() {
    const auto keyed = [](const Candidates& candidates, Bodies bodies, std::vector<std::uint32_t>& counts) {
      Keyed items;
      counts.resize(bodies.size());
      for (const auto& [hint, place] : candidates) {
        for (const SnapshotNode& node : bodies[place]->nodes) {
          if (node.hint == Symbol::empty) continue;
          items.emplace_back(number(node.hint), place);
          ++counts[place];
        }
      }
      return items;
    };
    std::vector<std::uint32_t> had;
    std::vector<std::uint32_t> has;
    for (const auto& [both, shared] :
         tally(with_same_key(keyed(gone_, before_, had), keyed(come_, after_, has), Ties::leave))) {
      const auto [a, b] = both;
      if (pairing_.open(a, b) && 2 * shared > std::max(had[a], has[b])) pair(a, b);
    }
  }

  Bodies before_;
  Bodies after_;
  Pairing& pairing_;
  Candidates gone_;
  Candidates come_;
  std::vector<Place> pending_;
};

}  // namespace

void pair_functions(Bodies before, Bodies after, Pairing& pairing) {
  FunctionPairer(before, after, pairing).run();
}

}  // namespace irlog::snapshot
