#pragma once

// The keys of an `attachments` event, stated once for the reader and the writer. `io` has a method
// for each kind of field, and only the reader's looks at the limits.

#include "irlog/attachments.h"

namespace irlog::trace_format {

/// What the numbers in a function's attachments must stay below.
struct Limits {
  std::size_t commits = 0;
  std::size_t rules = 0;
};

/// All but where the decision was made and which commit carried it out.
void decision_layout(auto& io, auto& decision) {
  io.word("outcome", decision.outcome);
  io.text("callee", decision.callee);
  io.text("reason", decision.reason);
  io.text("benefit", decision.benefit);
  io.text("threshold", decision.threshold);
  io.text("detail", decision.detail);
  io.count("round", decision.round);
  io.count("depth", decision.depth);
  io.flag("abandoned", decision.abandoned);
}

void positions_layout(auto& io, auto& all, const Limits& limits) {
  io.table("scopes", all.scopes, [&](auto& scope) {
    io.text("file", scope.file);
    io.text("function", scope.function);
  });
  io.table("sites", all.sites, [&](auto& site) {
    io.index("scope", site.scope, all.scopes.size());
    io.count("line", site.line);
    io.count("column", site.column);
    io.link("caller", site.caller, static_cast<std::size_t>(&site - all.sites.data()));
  });
  io.links("birthplaces", all.birthplaces, all.sites.size());
  io.table("relocations", all.relocations, [&](auto& moved) {
    io.value("value", moved.value);
    io.index("commit", moved.commit, limits.commits);
    io.link("site", moved.site, all.sites.size());
  });
}

void marks_layout(auto& io, auto& all, const Limits& limits) {
  io.table("passes", all.passes, [&](auto& pass) {
    io.text("name", pass.name);
    io.index("end", pass.end, limits.commits + 1);
  });
  io.table("sweeps", all.sweeps, [&](auto& sweep) {
    io.text("set", sweep.rule_set);
    io.word("reach", sweep.reach);
    io.index("pass", sweep.pass, all.passes.size());
    io.index("first", sweep.first, limits.commits + 1);
    io.links("rounds", sweep.rounds, limits.commits + 1);
    io.index("end", sweep.end, limits.commits + 1);
    io.flag("settled", sweep.settled);
  });
}

void remarks_layout(auto& io, auto& all, const Limits& limits) {
  io.table("origins", all.origins, [&](auto& origin) {
    io.value("value", origin.value);
    io.text("module", origin.function.module);
    io.text("func", origin.function.name);
    io.count("ordinal", origin.function.ordinal);
    io.link("source", origin.source, UINT32_MAX);
    io.link("commit", origin.source_commit, UINT32_MAX);
    io.word("evidence", origin.evidence);
  });
  io.table("notes", all.notes, [&](auto& note) {
    io.index("commit", note.commit, limits.commits);
    io.text("text", note.text);
  });
  io.table("attempts", all.attempts, [&](auto& attempt) {
    io.index("commit", attempt.commit, limits.commits);
    io.index("pass", attempt.pass, all.passes.size());
    io.value("value", attempt.value);
    io.index("rule", attempt.rule, limits.rules);
    io.count("passed", attempt.passed);
    io.text("check", attempt.check);
    io.text("saw", attempt.saw);
    io.text("bindings", attempt.bindings);
    io.text("order", attempt.order);
  });
  io.table("decisions", all.decisions, [&](auto& decision) {
    decision_layout(io, decision);
    io.link("site", decision.site, all.sites.size());
    io.link("commit", decision.commit, limits.commits);
  });
  io.table("reasons", all.reasons, [&](auto& reason) {
    io.text("topic", reason.topic);
    io.text("text", reason.text);
    io.link("site", reason.site, all.sites.size());
    io.link("value", reason.value, all.birthplaces.size());
  });
}

void attachments_layout(auto& io, auto& all, const Limits& limits) {
  positions_layout(io, all, limits);
  marks_layout(io, all, limits);
  remarks_layout(io, all, limits);
}

}  // namespace irlog::trace_format
