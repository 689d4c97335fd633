#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compilers/ghc/core_atoms.h"

namespace irlog::ghc {

/// Turns the bindings of one program into the nodes that core_nodes.h describes.
///
/// What is left to write is a stack of steps, so that no depth of Core is a danger.
class Lowering {
 public:
  Lowering(const Core& core, Symbols& symbols);

  /// Fills the lists of `function`. What no source note covers is at `span`.
  void lower(const Binding& binding, const Span& span, FunctionSnapshot& function);

 private:
  enum class Action : std::uint8_t {
    argument,  // writes `expr` into the draft's attributes
    body,      // likewise, and an atom gives the draft its head
    function,  // writes `expr` as the op of an application
    text,
    parameter,  // declares and binds `expr`, and writes it into the draft
    pattern,    // likewise, for a binder that GHC does not count as a term
    place,      // puts the draft of a let's binder next
    defined,
    bind,
    unbind,
  };
  struct Step {
    Action action;
    ExprId expr = ExprId::none;
    DraftId draft = DraftId::none;
    DraftId holder = DraftId::none;
    std::uint32_t site = nowhere;
    std::uint32_t count = 0;
    bool own_node = false;  // even for an atom, since a let needs a node to stand before
    std::string_view text;
  };

  void run(const Step& step);
  void write(Step step);
  void write_parameter(const Step& step);
  DraftId begin_node(const Step& parent, Construct construct);
  void plan_application(const Step& step);
  void plan_lambda(const Step& step);
  void plan_let(const Step& step);
  void plan_case(const Step& step);
  void plan_pattern(ExprId alternative, DraftId draft, DraftId holder, std::uint32_t site);
  void plan_text(DraftId draft, std::string_view text);
  /// What the source notes around `expr` wrap. Moves `site` to the innermost.
  ExprId within_notes(ExprId expr, std::uint32_t& site);
  std::uint32_t add_site(const Span& span);

  const Core& core_;
  Symbols& symbols_;
  Drafts drafts_;
  AtomWriter atoms_;
  Symbol alternative_label_;
  FunctionSnapshot* function_ = nullptr;
  std::vector<Step> steps_;  // the next is last, apart from those that the current step has added
  struct Note {
    ExprId around = ExprId::none;
    std::uint32_t outer = nowhere;
  };
  std::vector<Note> notes_;  // one for each of the function's sites
  std::vector<ExprId> spine_;
};

}  // namespace irlog::ghc
