#include "compilers/ghc/asm_stages.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace irlog::ghc {
namespace {

using Kind = StagePart::Kind;

struct Heading {
  std::string_view title;
  std::string_view ending;  // of a part that is whole
  std::vector<Kind> next;
};

const Heading& heading(Kind kind) {
  static const std::array<Heading, 12> headings{{
      {"Native code with liveness information.", "}]", {Kind::start_graph}},
      {"Initial register conflict graph.", "}", {Kind::repeated_code}},
      {"Code with liveness information.", "}]", {Kind::coloured_graph, Kind::coalesced, Kind::spills}},
      {"Register conflict graph (colored).", "}", {Kind::coalesced_code, Kind::coalesced}},
      {"Registers coalesced.", ")", {Kind::coalesced_code, Kind::spills}},
      {"Spills inserted.", "", {Kind::spilled_code}},
      {"Code with spills inserted.", "}]", {Kind::repeated_code}},
      {"Native code after coalescings applied.", "}]", {Kind::allocated_code}},
      {"Native code after register allocation.", "}]", {Kind::cleaned_code}},
      {"Clean out unneeded spill/reloads.", "}]", {Kind::final_code}},
      {"Final code, after rewriting spill/rewrite pseudo instrs.", "", {Kind::score}},
      {"Score:", "", {Kind::start_code}},
  }};
  return headings.at(static_cast<std::size_t>(kind));
}

std::optional<Kind> kind_titled(std::string_view title) {
  for (std::uint8_t kind = 0; kind <= static_cast<std::uint8_t>(Kind::score); ++kind) {
    if (heading(Kind{kind}).title == title) return Kind{kind};
  }
  return std::nullopt;
}

/// A part runs to the next line that begins with `#`; the score is made of such lines.
std::vector<StagePart> cut(std::string_view text) {
  std::vector<StagePart> parts;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t body = std::min(text.find('\n', at), text.size());
    const auto kind =
        text[at] == '#' ? kind_titled(trimmed(text.substr(at + 1, body - at - 1))) : std::nullopt;
    const std::size_t end = kind == Kind::score ? text.size() : std::min(text.find("\n#", body), text.size());
    if (kind) parts.push_back({*kind, trimmed(text.substr(body, end - body))});
    at = end + 1;
  }
  return parts;
}

/// From `[M.f_entry() { //  [R2]` or `[section ""data" . M.f_closure" {`.
void find_subject(std::string_view listing, Stages& stages) {
  const std::string_view line = listing.substr(0, listing.find('\n'));
  const std::size_t call = line.find("() {");
  const std::size_t dot = line.find("\" . ");
  stages.is_procedure = line.starts_with('[') && call != std::string_view::npos;
  if (stages.is_procedure) {
    stages.subject = line.substr(1, call - 1);
  } else if (dot != std::string_view::npos) {
    stages.subject = line.substr(dot + 4, line.rfind('"') - dot - 4);
  }
}

}  // namespace

Stages parse_stages(const LogEntry& entry) {
  Stages stages;
  const auto fail = [&](const char* place, const std::string& expected) {
    stages.fault =
        entry.error(place - entry.text.data(), "expected " + expected + " in the allocator's stages");
  };
  const auto expected = [&] {
    return stages.parts.empty() ? std::vector{Kind::start_code} : heading(stages.parts.back().kind).next;
  };
  const auto next_title = [&] { return '\'' + std::string(heading(expected().front()).title) + '\''; };
  for (const StagePart& part : cut(entry.text)) {
    // Whatever else the build printed may follow the last part.
    const bool whole = part.kind == Kind::final_code ? contains(part.text, "}]")
                                                     : part.text.ends_with(heading(part.kind).ending);
    const char* const end =
        part.text.empty() ? entry.text.data() + entry.text.size() : std::to_address(part.text.end());
    if (std::ranges::count(expected(), part.kind) == 0) {
      fail(part.text.empty() ? end : part.text.data(), next_title());
    } else if (!whole) {
      fail(end, "the rest of '" + std::string(heading(part.kind).title) + '\'');
    }
    if (stages.fault) return stages;
    if (stages.parts.empty()) find_subject(part.text, stages);
    stages.parts.push_back(part);
  }
  if (stages.parts.empty() || stages.parts.back().kind < Kind::final_code)
    fail(entry.text.data() + entry.text.size(), next_title());
  return stages;
}

StageGraph parse_graph(std::string_view text) {
  StageGraph graph;
  for (const std::string_view line : lines_of(text)) {
    // node [label="%vI_n1 :: I\n-%r14\n(%r0)" style=filled fillcolor="#800000"] "%vI_n1";
    const std::vector<Register> named = registers_in(line);
    if (named.size() < 2 || named.front().unique.empty()) continue;
    const std::size_t colons = line.find(":: ");
    if (colons != std::string_view::npos) {
      const std::string_view register_class = line.substr(colons + 3, line.find('\\', colons) - colons - 3);
      graph.nodes.push_back(
          {named.front(), register_class, contains(line, "(%") ? named[named.size() - 2].number : -1});
    } else if (!contains(line, "dashed") && !named[1].unique.empty()) {
      graph.conflicts.emplace_back(named[0], named[1]);
    }
  }
  return graph;
}

std::unordered_map<std::string_view, std::uint32_t> lifetimes(const std::vector<CodeBlock>& code) {
  std::unordered_map<std::string_view, std::uint32_t> totals;
  for (const CodeBlock& block : code) {
    std::unordered_map<std::string_view, std::uint32_t> live_since;
    std::uint32_t passed = 0;
    const auto begin = [&](std::string_view list) {
      for (const Register& each : registers_in(list)) live_since.try_emplace(each.unique, passed);
    };
    const auto end = [&](std::string_view list) {
      for (const Register& each : registers_in(list)) {
        if (const auto live = live_since.extract(each.unique)) totals[each.unique] += passed - live.mapped();
      }
    };
    begin(block.live);
    for (const Instruction& instruction : block.instructions) {
      ++passed;
      end(instruction.dying_when_read);
      begin(instruction.born);
      end(instruction.dying_when_written);
    }
    for (const auto& [unique, since] : live_since) totals[unique] += passed - since;
  }
  return totals;
}

}  // namespace irlog::ghc
