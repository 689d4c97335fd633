#include "compilers/llvm/machine_nodes.h"

#include <algorithm>

#include "compilers/llvm/dump_nodes.h"
#include "compilers/llvm/tokens.h"
#include "model/hash.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

constexpr Characters spaces{" \t"};
constexpr std::string_view block_stem = "%bb.";

std::string_view without_slot_index(std::string_view line) {
  const std::size_t end = digits.skip(line, 0);
  if (end > 0 && end < line.size() && line[end] == 'B') line.remove_prefix(end + 1);
  return line.substr(spaces.skip(line, 0));
}

bool is_instruction(std::string_view line) {
  return !line.empty() && line[0] != ';' && line[0] != '#' && !line.starts_with("successors:") &&
         !line.starts_with("liveins:") && !line.starts_with("DBG_");
}

/// The first word after the results and the flags, which are in lower case.
std::string_view opcode(std::string_view text) {
  const std::size_t equals = text.substr(0, text.find_first_of("&\"")).find(" = ");
  if (equals != npos) text.remove_prefix(equals + 3);
  std::string_view word;
  for (std::size_t at = 0; at < text.size(); at += word.size() + 1) {
    word = text.substr(at, text.find(' ', at) - at);
    if (std::ranges::any_of(word, [](char c) { return c >= 'A' && c <= 'Z'; })) return word;
  }
  return text.substr(0, text.find(' '));
}

/// Without debug operands either. `flags` gets the registers that are killed or dead.
std::string without_flags(std::string_view line, std::string& flags) {
  std::string text;
  text.reserve(line.size());
  std::string_view flag;
  for (std::size_t at = 0; at < line.size();) {
    const std::string_view word = line.substr(at, line.find(' ', at) - at);
    at += word.size() + 1;
    if (word == "killed" || word == "dead") {
      flag = word;
    } else if (word == "debug-location" || word == "debug-instr-number") {
      at = std::min(line.find(' ', at), line.size()) + 1;
      if (text.ends_with(',')) text.pop_back();
    } else if (word != "renamable" && !word.empty()) {
      if (!flag.empty()) {
        flags.append(flags.empty() ? "" : ", ").append(std::exchange(flag, {})).append(" ");
        flags.append(name_at(word, 0));
      }
      text.append(text.empty() ? "" : " ").append(word);
    }
  }
  std::erase_if(text, [](char c) { return c == operand_hole || c == function_hole; });
  return text;
}

/// Attached metadata, as in `(load (s32) from %ir.p, !tbaa !5)`.
void drop_metadata(std::string& text) {
  for (std::size_t at = 0; (at = text.find(", !", at)) != npos;) {
    const std::size_t name_end = name_characters.skip(text, at + 3);
    const bool attached = std::string_view(text).substr(name_end).starts_with(" !");
    text.erase(at, attached ? digits.skip(text, name_end + 2) - at : 0);
    at += attached ? 0 : 1;
  }
}

}  // namespace

/// `file:line:column @[ file:line:column ]`, in which each caller follows its callee.
std::vector<SnapshotSite> MachineBuilder::sites_in(std::string_view comment) {
  std::vector<SnapshotSite> sites;
  while (!comment.empty()) {
    const std::size_t next = std::min(comment.find(" @[ "), comment.size());
    std::string_view place = comment.substr(0, std::min(next, comment.find(" ]")));
    comment.remove_prefix(std::min(next + 4, comment.size()));
    SnapshotSite site;
    for (int i = 0; i < 2; ++i) {
      const std::size_t colon = place.rfind(':');
      const auto count = colon == npos ? std::nullopt : parse_count(place.substr(colon + 1));
      if (!count) break;
      site.column = std::exchange(site.line, *count);
      place = place.substr(0, colon);
    }
    site.scope.file = symbols_.intern(place);
    if (site.line != 0) sites.push_back(site);
  }
  std::ranges::reverse(sites);
  return sites;
}

MachineBuilder::Line MachineBuilder::instruction(std::string_view line) {
  Line result;
  result.opens_bundle = line.ends_with(" {");
  if (result.opens_bundle) line.remove_suffix(2);
  if (contains(line, "; ") && contains(line, "debug-location ")) {
    const std::size_t comment = line.rfind("; ");
    result.sites = sites_in(line.substr(comment + 2));
    line = line.substr(0, comment);
  }
  std::string flags;
  std::string text = without_flags(line, flags);
  drop_metadata(text);
  const auto hole_for_block = [&](std::string_view name) {
    const auto number =
        name.starts_with(block_stem) ? parse_count(name.substr(block_stem.size())) : std::nullopt;
    if (!number) return name;
    result.blocks.push_back(*number);
    return std::string_view(&operand_hole, 1);
  };
  if (contains(text, block_stem.substr(1))) text = renamed(text, "%", hole_for_block);
  const std::string_view op = opcode(text);
  result.fields = {symbols_.intern(op), symbols_.intern(machine_type), symbols_.intern(text),
                   symbols_.intern(flags)};
  const bool defines = is_numbered(text) && text[0] == '%';
  result.label =
      symbols_.intern(defines ? std::string(name_at(text, 0)) : std::string(op) + '.' + operand_hole);
  return result;
}

/// `bb.3.name (align 16):`, or `bb.3 (%ir-block.7):`. Blocks are renumbered, but keep that origin.
MachineBuilder::Line MachineBuilder::block(std::string_view line) {
  const std::size_t end = digits.skip(line, block_stem.size() - 1);
  const std::string_view rest = line.substr(end, line.rfind(':') - end);
  const std::string_view origin =
      rest.substr(0, rest.starts_with(" (%ir-block.") ? rest.find_first_of(",)") : rest.find(' '));
  return {{symbols_.intern(machine_block_op), symbols_.intern(machine_type), symbols_.intern(rest)},
          symbols_.intern('%' + std::string(line.substr(0, end))),
          symbols_.intern(origin),
          {parse_count(line.substr(0, end).substr(block_stem.size() - 1)).value_or(nowhere)}};
}

const MachineBuilder::Line& MachineBuilder::parsed(std::string_view line, bool is_block) {
  const std::uint64_t hash = XXH3_64bits(line.data(), line.size());
  Line* found = latest_ == nullptr ? nullptr : latest_->follower;
  if (found == nullptr || found->hash != hash) {
    const auto [known, is_new] = lines_.try_emplace(hash);
    found = &known->second;
    if (is_new) *found = is_block ? block(line) : instruction(line);
    found->hash = hash;
    if (latest_ != nullptr) latest_->follower = found;
  }
  latest_ = found;
  return *found;
}

FunctionSnapshot MachineBuilder::function(std::string_view text, std::string_view symbol) {
  if (function_ != symbol) lines_ = {};
  function_ = symbol;
  latest_ = nullptr;
  FunctionSnapshot snapshot;
  snapshot.nodes.reserve(text.size() / 48);
  const Symbol header = symbols_.intern(header_op);
  snapshot.nodes.push_back(
      {.fields = {header, symbols_.intern(machine_type), symbols_.intern(global_name(symbol))},
       .label = header,
       .hint = header});
  std::unordered_map<std::uint32_t, std::uint32_t> blocks;
  std::uint32_t block = nowhere;
  std::uint32_t holder = nowhere;
  while (!text.empty()) {
    const std::string_view line = without_slot_index(take_line(text));
    const bool is_block = line.starts_with("bb.");
    if (line == "}") holder = block;
    if (!is_block && (block == nowhere || line == "}" || !is_instruction(line))) continue;
    const Line& known = parsed(line, is_block);
    const auto place = static_cast<std::uint32_t>(snapshot.nodes.size());
    SnapshotNode& node = snapshot.nodes.emplace_back(
        SnapshotNode{.fields = known.fields,
                     .role = is_block ? Role::block : Role::value,
                     .label = known.label,
                     .hint = known.hint,
                     .holder = is_block ? nowhere : holder,
                     .first_operand = static_cast<std::uint32_t>(snapshot.operands.size())});
    if (is_block) {
      block = holder = blocks[known.blocks.front()] = place;
      continue;
    }
    if (known.opens_bundle) holder = place;
    node.operand_count = static_cast<std::uint32_t>(known.blocks.size());
    snapshot.operands.insert(snapshot.operands.end(), known.blocks.begin(), known.blocks.end());
    for (SnapshotSite site : known.sites) {
      site.caller = std::exchange(node.site, static_cast<std::uint32_t>(snapshot.sites.size()));
      snapshot.sites.push_back(site);
    }
  }
  // A jump to a block that is gone, which a dump between passes can show, is left with the header.
  for (std::uint32_t& operand : snapshot.operands) operand = blocks[operand];
  return snapshot;
}

}  // namespace irlog::llvm
