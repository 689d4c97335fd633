#include "compilers/llvm/dump_blocks.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "compilers/llvm/dump_nodes.h"
#include "compilers/llvm/dump_sections.h"
#include "compilers/llvm/tokens.h"
#include "model/hash.h"

namespace irlog::llvm {
namespace {

using Edges = std::vector<std::vector<std::size_t>>;

Edges successors_of(const std::vector<TextBlock>& blocks) {
  constexpr std::string_view target = "label %";
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < blocks.size(); ++i) places.emplace(blocks[i].name, i);
  Edges successors(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const std::string_view body = blocks[i].body;
    for (std::size_t at = 0; (at = body.find(target, at)) != npos; at += target.size()) {
      const auto found = places.find(name_at(body, at + target.size() - 1));
      if (found != places.end()) successors[i].push_back(found->second);
    }
  }
  return successors;
}

/// For each block that a walk comes back to, those that it comes back from.
std::map<std::size_t, std::vector<std::size_t>> latches_of(const Edges& successors) {
  enum class State : std::uint8_t { unseen, open, done };
  std::vector<State> states(successors.size());
  std::map<std::size_t, std::vector<std::size_t>> latches;
  for (std::size_t root = 0; root < successors.size(); ++root) {
    if (states[root] != State::unseen) continue;
    for (std::vector<std::pair<std::size_t, std::size_t>> path{{root, 0}}; !path.empty();) {
      const auto [block, done] = path.back();
      states[block] = done == successors[block].size() ? State::done : State::open;
      if (states[block] == State::done) {
        path.pop_back();
        continue;
      }
      ++path.back().second;
      const std::size_t next = successors[block][done];
      if (states[next] == State::open) latches[next].push_back(block);
      if (states[next] == State::unseen) path.emplace_back(next, 0);
    }
  }
  return latches;
}

}  // namespace

std::uint64_t key_without_numbers(std::string_view text, std::string_view signs, const Characters& left_out) {
  const Characters marks(signs);
  std::uint64_t key = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(marks.find(text, at) + 1, text.size());
    key = XXH3_64bits_withSeed(text.data() + at, end - at, key);
    at = left_out.skip(text, end);
  }
  return key;
}

std::vector<TextBlock> blocks_of(std::string_view text, const std::string& entry) {
  if (text.starts_with("define ")) take_line(text);
  std::vector<TextBlock> blocks;
  TextBlock::Part part = TextBlock::Part::loop;
  bool open = false;
  while (!text.empty()) {
    const char* const begin = text.data();
    const std::string_view line = take_line(text);
    if (line.starts_with(';')) {
      part = line == preheader_mark ? TextBlock::Part::preheader
             : line == exits_mark   ? TextBlock::Part::exit
                                    : TextBlock::Part::loop;
      open = false;
    } else if (!line.starts_with(' ')) {
      blocks.push_back({'%' + std::string(line.substr(0, line.size() - 1)), text.substr(0, 0), part});
      open = true;
    } else {
      if (!std::exchange(open, true)) blocks.push_back({entry, {begin, begin}, part, false});
      blocks.back().body = {blocks.back().body.begin(), text.begin()};
    }
  }
  // An exit is shown once for each jump to it.
  std::unordered_set<std::string> seen;
  std::erase_if(blocks, [&](const TextBlock& block) {
    return block.part == TextBlock::Part::exit && !seen.insert(block.name).second;
  });
  return blocks;
}

std::vector<LoopRegion> loops_of(const std::vector<TextBlock>& blocks) {
  const Edges successors = successors_of(blocks);
  Edges predecessors(blocks.size());
  for (std::size_t from = 0; from < blocks.size(); ++from) {
    for (const std::size_t to : successors[from]) predecessors[to].push_back(from);
  }
  std::vector<LoopRegion> regions;
  std::vector<std::size_t> claimed_by(blocks.size(), npos);
  for (const auto& [first, latches] : latches_of(successors)) {
    const std::size_t header = first;
    LoopRegion& region = regions.emplace_back();
    const auto claim = [&](const std::vector<std::size_t>& candidates, std::vector<std::size_t>& list) {
      for (const std::size_t block : candidates) {
        if (std::exchange(claimed_by[block], header) != header) list.push_back(block);
      }
    };
    claim({header}, region.loop);
    claim(latches, region.loop);
    for (std::size_t i = 1; i < region.loop.size(); ++i) claim(predecessors[region.loop[i]], region.loop);
    claim(successors[header], region.header_exits);
    region.exits = region.header_exits;
    for (const std::size_t block : region.loop) claim(successors[block], region.exits);
    claim(predecessors[header], region.preheader);
    if (region.preheader.size() > 1) region.preheader.clear();
  }
  return regions;
}

}  // namespace irlog::llvm
