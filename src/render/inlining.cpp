#include "render/inlining.h"

#include <algorithm>

#include "model/text.h"
#include "render/parts.h"

namespace irlog {
namespace {

constexpr std::size_t deepest_indent = 40;

void write_call(JsonWriter& json, const Function& function, const InliningEntry& entry) {
  const Decision& decision = *entry.decision;
  const Attachments& texts = function.attachments();
  const std::vector<Position> stack = call_stack(function, decision.site);
  json.field("func", function.info().name).field("callee", texts.text(decision.callee));
  write_position(json, function, stack.empty() ? Position() : stack.front());
  json.key("stack").begin_array();
  for (const Position& position : stack) json.value(position.text());
  json.end_array()
      .field("round", decision.round)
      .field("depth", entry.calls_above)
      .field("decision", to_string(decision.outcome))
      .optional("reason", texts.text(decision.reason))
      .optional("benefit", texts.text(decision.benefit))
      .optional("threshold", texts.text(decision.threshold))
      .optional("detail", texts.text(decision.detail))
      .field("abandoned", decision.abandoned)
      .optional("commit", decision.commit == no_commit ? "" : function.id(decision.commit).hex());
}

std::string indent_of(const Decision& decision) {
  return std::string(2 * std::min<std::size_t>(decision.depth, deepest_indent), ' ');
}

Styled styled_call(const Function& function, const InliningEntry& entry) {
  const Decision& decision = *entry.decision;
  const bool done = decision.outcome == Outcome::inlined || decision.outcome == Outcome::specialised;
  const Style style = !entry.selected || decision.abandoned ? Style::faint
                      : done                                ? Style::added
                                                            : Style::removed;
  Styled text(indent_of(decision));
  text.add(to_string(decision.outcome), style)
      .add(decision.outcome == Outcome::definition ? " of " : " ", style)
      .add(function.attachments().text(decision.callee));
  return text.add(decision.abandoned ? " (in a rejected attempt)" : "", Style::warning);
}

std::string weighing(const Attachments& texts, const Decision& decision) {
  const bool both = decision.benefit != Symbol::empty && decision.threshold != Symbol::empty;
  return std::string(texts.text(decision.benefit))
      .append(both ? " against " : "")
      .append(texts.text(decision.threshold));
}

}  // namespace

void print_inlining(Output& out, const Function& function, std::span<const InliningEntry> tree,
                    bool detailed) {
  if (out.json()) {
    for (const InliningEntry& entry : tree) {
      if (!entry.selected) continue;
      write_call(out.begin_record(), function, entry);
      out.end_record();
    }
    return;
  }
  if (tree.empty()) return;
  print_function_heading(out, function.info());
  const Attachments& texts = function.attachments();
  Columns rows("", 2);
  std::optional<std::uint32_t> round;
  for (const InliningEntry& entry : tree) {
    const Decision& decision = *entry.decision;
    const bool new_round = std::exchange(round, decision.round) != decision.round;
    rows.row({{new_round ? "round " + std::to_string(decision.round) : "", Style::pass},
              styled_call(function, entry),
              styled_place(function, function.position(decision.site)),
              decision.commit == no_commit ? Styled() : styled_id(function, decision.commit),
              weighing(texts, decision),
              texts.text(decision.reason)});
    if (!detailed || !entry.selected) continue;
    for (const std::string_view line : lines_of(texts.text(decision.detail))) {
      rows.aside(Styled(indent_of(decision) + std::string(11, ' ')).add(line, Style::faint));
    }
  }
  rows.print(out);
}

}  // namespace irlog
