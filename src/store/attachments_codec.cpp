#include "store/attachments_codec.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace irlog {
namespace {

enum Column : std::uint8_t {
  scopes,
  site_lines,
  site_columns,
  birthplaces,
  relocations,
  pass_names,
  pass_lengths,
  sweeps,
  sweep_lengths,
  rule_choices,
  origins,
  notes,
  attempts,
  decisions,
  decision_texts,
  reasons,
  reason_texts,
  column_count,
};

/// Takes the place of a column to hash what would be written, with strings in place of their numbers.
class Digest : public ByteWriter {
 public:
  void symbol(Symbol symbol) { word(symbols->id(symbol)); }

  const Symbols* symbols = nullptr;
};

template <typename Columns>
void write_positions(const Attachments& all, const Columns& out) {
  for (const Scope& scope : all.scopes) {
    out(scopes).symbol(scope.file);
    out(scopes).symbol(scope.function);
  }
  std::vector<Extent> lines = extents_of(all);
  Site last;
  for (const Site& site : all.sites) {
    const bool elsewhere = site.scope != last.scope || site.caller != last.caller;
    const auto step =
        static_cast<std::int32_t>(site.line - std::exchange(lines[site.scope].anchor, site.line));
    out(site_lines).number(zigzag(step) << 1 | (elsewhere ? 1 : 0));
    if (elsewhere) {
      out(site_lines).number(site.scope);
      const auto index = static_cast<std::uint32_t>(&site - all.sites.data());
      out(site_lines).number(site.caller == SiteId::none ? 0 : index - number(site.caller));
    }
    out(site_columns).number(site.column);
    last = site;
  }
  std::uint32_t previous = 0;
  for (const SiteId site : all.birthplaces) {
    out(birthplaces)
        .number(site == SiteId::none ? 0 : 1 + zigzag(static_cast<std::int32_t>(number(site) - previous)));
    if (site != SiteId::none) previous = number(site);
  }
  Relocation before{ValueId{}, 0, SiteId{}};
  for (const Relocation& moved : all.relocations) {
    out(relocations).number(number(moved.value) - number(before.value));
    out(relocations).relative(moved.commit, before.commit);
    out(relocations).relative(number(moved.site), number(before.site));
    before = moved;
  }
}

template <typename Columns>
void write_marks(const Attachments& all, const Columns& out) {
  CommitIndex end = 0;
  for (const PassMark& pass : all.passes) {
    out(pass_names).symbol(pass.name);
    out(pass_lengths).number(pass.end - std::exchange(end, pass.end));
  }
  end = 0;
  for (const Sweep& sweep : all.sweeps) {
    out(sweeps).symbol(sweep.rule_set);
    out(sweeps).number(sweep.rounds.size() << 3 | number(sweep.reach) << 1 | (sweep.settled ? 1 : 0));
    out(sweeps).number(sweep.pass);
    const auto step_to = [&](CommitIndex next) {
      out(sweep_lengths).number(next - std::exchange(end, next));
    };
    step_to(sweep.first);
    for (const CommitIndex round : sweep.rounds) step_to(round);
    step_to(sweep.end);
  }
  end = 0;
  for (const RuleChoice& choice : all.rule_choices) {
    out(rule_choices).number(choice.commit - std::exchange(end, choice.commit));
    out(rule_choices).number(choice.twin);
  }
}

template <typename Columns>
void write_remarks(const Attachments& all, const Columns& out) {
  for (const Origin& origin : all.origins) {
    out(origins).number(number(origin.value));
    out(origins).text(origin.function.module);
    out(origins).text(origin.function.name);
    out(origins).number(origin.function.ordinal);
    out(origins).number(number(origin.source));
    out(origins).number(origin.source_commit);
    out(origins).number(number(origin.evidence));
  }
  for (const Note& note : all.notes) {
    out(notes).number(note.commit);
    out(notes).symbol(note.text);
  }
  Attempt last{};
  for (const Attempt& attempt : all.attempts) {
    out(attempts).number(attempt.commit - last.commit);
    out(attempts).number(attempt.pass);
    out(attempts).relative(number(attempt.value), number(last.value));
    out(attempts).number(number(attempt.rule));
    out(attempts).number(attempt.passed);
    for (const Symbol text : {attempt.check, attempt.saw, attempt.bindings, attempt.order}) {
      out(attempts).symbol(text);
    }
    last = attempt;
  }
}

constexpr std::array decision_fields{&Decision::callee, &Decision::reason, &Decision::benefit,
                                     &Decision::threshold, &Decision::detail};

template <typename Columns>
void write_decisions(const Attachments& all, const Columns& out) {
  for (const Decision& decision : all.decisions) {
    out(decisions).number(number(decision.outcome) << 1 | (decision.abandoned ? 1 : 0));
    // Adding 1 makes "none" 0.
    for (const std::uint32_t n :
         {number(decision.site) + 1, decision.commit + 1, decision.round, decision.depth})
      out(decisions).number(n);
    for (const auto field : decision_fields) out(decision_texts).symbol(decision.*field);
  }
}

template <typename Columns>
void write_reasons(const Attachments& all, const Columns& out) {
  for (const Reason& reason : all.reasons) {
    for (const std::uint32_t n : {number(reason.site) + 1, number(reason.value) + 1}) out(reasons).number(n);
    for (const Symbol text : {reason.topic, reason.text}) out(reason_texts).symbol(text);
  }
}

template <typename Columns>
void write_all(const Attachments& all, const Columns& out) {
  write_positions(all, out);
  write_marks(all, out);
  write_remarks(all, out);
  write_decisions(all, out);
  write_reasons(all, out);
}

void read_sites(const Blob& blob, std::span<const Extent> extents, Attachments& all) {
  for (ColumnReader in = blob.column(scopes); !in.done();) all.scopes.push_back({in.symbol(), in.symbol()});
  std::vector<Extent> lines(extents.begin(), extents.end());
  lines.resize(all.scopes.size());
  ColumnReader columns = blob.column(site_columns);
  Site site;
  for (ColumnReader in = blob.column(site_lines); !in.done();) {
    const std::uint64_t code = in.wide();
    if ((code & 1) != 0) {
      site.scope = in.number();
      const std::uint32_t back = in.below(all.sites.size() + 1);
      site.caller = back == 0 ? SiteId::none : static_cast<SiteId>(all.sites.size() - back);
    }
    site.line = lines[ByteReader::checked(site.scope, lines.size())].anchor +=
        static_cast<std::uint32_t>(unzigzag(code >> 1));
    site.column = columns.number();
    all.sites.push_back(site);
  }
}

void read_placements(const Blob& blob, Attachments& all) {
  std::uint32_t previous = 0;
  for (ColumnReader in = blob.column(birthplaces); !in.done();) {
    const std::uint64_t code = in.wide();
    if (code != 0) previous += static_cast<std::uint32_t>(unzigzag(code - 1));
    all.birthplaces.push_back(
        code == 0 ? SiteId::none : static_cast<SiteId>(ByteReader::checked(previous, all.sites.size())));
  }
  Relocation moved{ValueId{}, 0, SiteId{}};
  for (ColumnReader in = blob.column(relocations); !in.done();) {
    moved.value =
        static_cast<ValueId>(ByteReader::checked(number(moved.value) + in.number(), all.birthplaces.size()));
    moved.commit = in.relative(moved.commit);
    moved.site = static_cast<SiteId>(in.relative(number(moved.site)));
    if (moved.site != SiteId::none) ByteReader::checked(number(moved.site), all.sites.size());
    all.relocations.push_back(moved);
  }
}

void read_marks(const Blob& blob, Attachments& all) {
  CommitIndex end = 0;
  ColumnReader lengths = blob.column(pass_lengths);
  for (ColumnReader in = blob.column(pass_names); !in.done();) {
    end += lengths.below(no_commit - end);
    all.passes.push_back({in.symbol(), end});
  }
  end = 0;
  lengths = blob.column(sweep_lengths);
  const auto step = [&] { return end += lengths.below(no_commit - end); };
  for (ColumnReader in = blob.column(sweeps); !in.done();) {
    Sweep& sweep = all.sweeps.emplace_back();
    sweep.rule_set = in.symbol();
    const std::uint32_t code = in.number();
    sweep.settled = (code & 1) != 0;
    sweep.reach = static_cast<Reach>(ByteReader::checked(code >> 1 & 3, 3));
    sweep.pass = in.below(all.passes.size());
    sweep.first = step();
    while (sweep.rounds.size() < code >> 3) sweep.rounds.push_back(step());
    sweep.end = step();
  }
  end = 0;
  for (ColumnReader in = blob.column(rule_choices); !in.done();) {
    end += in.number();
    all.rule_choices.push_back({end, in.number()});
  }
}

void read_remarks(const Blob& blob, Attachments& all) {
  const std::size_t values = all.birthplaces.size();
  // A braced list is evaluated from left to right.
  for (ColumnReader in = blob.column(origins); !in.done();) {
    all.origins.push_back({static_cast<ValueId>(in.below(values)),
                           {std::string(in.text()), std::string(in.text()), in.number()},
                           static_cast<ValueId>(in.number()),
                           in.number(),
                           static_cast<Evidence>(in.below(2))});
  }
  for (ColumnReader in = blob.column(notes); !in.done();) all.notes.push_back({in.number(), in.symbol()});
  Attempt last{};
  for (ColumnReader in = blob.column(attempts); !in.done();) {
    last = Attempt{last.commit + in.number(),
                   in.below(all.passes.size()),
                   static_cast<ValueId>(ByteReader::checked(in.relative(number(last.value)), values)),
                   static_cast<RuleId>(in.number()),
                   in.number(),
                   in.symbol(),
                   in.symbol(),
                   in.symbol(),
                   in.symbol()};
    all.attempts.push_back(last);
  }
}

void read_decisions(const Blob& blob, Attachments& all) {
  ColumnReader texts = blob.column(decision_texts);
  for (ColumnReader in = blob.column(decisions); !in.done();) {
    Decision& decision = all.decisions.emplace_back();
    const std::uint32_t code = in.below((number(Outcome::definition) + 1) << 1);
    decision.outcome = static_cast<Outcome>(code >> 1);
    decision.abandoned = (code & 1) != 0;
    decision.site = static_cast<SiteId>(in.below(all.sites.size() + 1) - 1);
    decision.commit = in.number() - 1;
    decision.round = in.number();
    decision.depth = in.number();
    for (const auto field : decision_fields) decision.*field = texts.symbol();
  }
}

void read_reasons(const Blob& blob, Attachments& all) {
  ColumnReader texts = blob.column(reason_texts);
  for (ColumnReader in = blob.column(reasons); !in.done();) {
    all.reasons.push_back({texts.symbol(), texts.symbol(),
                           static_cast<SiteId>(in.below(all.sites.size() + 1) - 1),
                           static_cast<ValueId>(in.below(all.birthplaces.size() + 1) - 1)});
  }
}

}  // namespace

std::vector<Extent> extents_of(const Attachments& attachments) {
  std::vector<Extent> extents(attachments.scopes.size(), {.first_line = UINT32_MAX});
  for (const Site& site : std::views::reverse(attachments.sites)) {
    Extent& extent = extents[site.scope];
    extent = {0, site.line, std::min(extent.first_line, site.line), std::max(extent.last_line, site.line)};
  }
  return extents;
}

Id attachments_id(const Attachments& attachments) {
  thread_local std::array<Digest, column_count> columns;
  for (Digest& column : columns) {
    column.clear();
    column.symbols = attachments.symbols.get();
  }
  write_all(attachments, [&](Column column) -> Digest& { return columns[column]; });
  // Empty columns are left out, so that a format with more of them gives the same id.
  ByteWriter all;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].size() == 0) continue;
    all.number(i);
    all.word(Id::of(columns[i].bytes()));
  }
  return Id::of(all.bytes());
}

void write_attachments(const Attachments& attachments, FrameWriter& frame) {
  frame.begin_blob(attachments.symbols);
  std::array<ColumnWriter*, column_count> columns{};
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = &frame.column(i);
  write_all(attachments, [&](Column column) -> ColumnWriter& { return *columns[column]; });
  frame.end_blob();
}

Attachments read_attachments(const Blob& blob, std::span<const Extent> extents) {
  Attachments all;
  all.symbols = blob.frame->symbols();
  read_sites(blob, extents, all);
  read_placements(blob, all);
  read_marks(blob, all);
  read_remarks(blob, all);
  read_decisions(blob, all);
  read_reasons(blob, all);
  return all;
}

void check_attachments(const Attachments& attachments, std::size_t commits) {
  if (attachments.passes.empty() || attachments.passes.front().end == 0 ||
      attachments.passes.back().end != commits) {
    throw Malformed("the pass marks do not cover their history");
  }
  for (const Sweep& sweep : attachments.sweeps) {
    ByteReader::checked(sweep.first - 1, commits);
    ByteReader::checked(sweep.end - 1, commits);
  }
  for (const Attempt& attempt : attachments.attempts) ByteReader::checked(attempt.commit, commits);
  for (const Decision& decision : attachments.decisions)
    ByteReader::checked(decision.commit + 1, commits + 1);
}

}  // namespace irlog
