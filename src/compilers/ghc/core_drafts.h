#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "compilers/ghc/core_nodes.h"
#include "irlog/snapshot.h"

namespace irlog::ghc {

enum class DraftId : std::uint32_t { none = nowhere };

/// A node whose text is still being written.
struct Draft {
  Construct construct = Construct::application;
  SnapshotNode node;  ///< only its label, hint, head and site count
  DraftId holder = DraftId::none;
  std::string op;  ///< of an application
  std::string type;
  std::string attributes;
  std::vector<DraftId> operands;
  std::vector<Symbol> references;
  CoreSize size;
  bool needed = true;     ///< otherwise the node is left out, and its owner says `_`
  bool defining = false;  ///< it is a binder whose right-hand side is being written
};

/// The nodes of one function, made in any order. They keep their memory for the next function.
class Drafts {
 public:
  explicit Drafts(Symbols& symbols);

  /// The reference lasts until `finish`.
  Draft& operator[](DraftId id) { return *drafts_[number(id)]; }
  DraftId make(Construct construct);
  /// Makes it the next in reading order.
  void place(DraftId id, DraftId holder, std::uint32_t site);
  /// Fills the function's lists, and forgets the drafts. The first gets what `stated` has beyond them.
  void finish(FunctionSnapshot& function, const CoreSize& stated);

 private:
  void drop_unneeded_operands(Draft& draft);
  Symbol annotation(const CoreSize& size);

  Symbols& symbols_;
  std::array<Symbol, construct_ops.size()> ops_{};
  std::deque<Draft> storage_;
  std::vector<Draft*> drafts_;
  std::vector<DraftId> order_;
  Table<DraftId, std::uint32_t> places_;
  std::vector<Symbol> small_annotations_;
};

}  // namespace irlog::ghc
