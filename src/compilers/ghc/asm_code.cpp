#include "compilers/ghc/asm_code.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "model/text.h"

namespace irlog::ghc {
namespace {

constexpr int first_xmm = 16;

/// In GHC's order, each in every width.
constexpr std::array<std::array<std::string_view, 4>, 8> named_registers{{
    {"rax", "eax", "ax", "al"},
    {"rbx", "ebx", "bx", "bl"},
    {"rcx", "ecx", "cx", "cl"},
    {"rdx", "edx", "dx", "dl"},
    {"rsi", "esi", "si", "sil"},
    {"rdi", "edi", "di", "dil"},
    {"rbp", "ebp", "bp", "bpl"},
    {"rsp", "esp", "sp", "spl"},
}};

std::optional<std::uint32_t> real_number(std::string_view name) {
  for (std::uint32_t number = 0; number < named_registers.size(); ++number) {
    if (std::ranges::count(named_registers.at(number), name) > 0) return number;
  }
  if (name.starts_with('r')) return parse_count(name.substr(1, name.find_first_of("dwb") - 1));
  const auto number = name.starts_with("xmm") ? parse_count(name.substr(3)) : std::nullopt;
  return number ? std::optional(*number + first_xmm) : std::nullopt;
}

Instruction::Kind kind_of(const Instruction& instruction) {
  static constexpr std::array<std::string_view, 6> moves{"movq", "movl", "movw", "movb", "movsd", "movss"};
  const std::string_view mnemonic = instruction.text.substr(0, instruction.text.find(' '));
  if (mnemonic == "SPILL") return Instruction::Kind::spill;
  if (mnemonic == "RELOAD") return Instruction::Kind::reload;
  const std::vector<Register>& registers = instruction.registers;
  const bool only_registers =
      registers.size() == 2 && instruction.text.size() == mnemonic.size() + registers[0].spelling.size() +
                                                              registers[1].spelling.size() + 2;
  return only_registers && std::ranges::count(moves, mnemonic) > 0 ? Instruction::Kind::move
                                                                   : Instruction::Kind::other;
}

/// Reads `[(c1, {%r1, %vI_s2}), (c2, {})]`.
std::unordered_map<std::string_view, std::string_view> live_on_entry(std::string_view header) {
  std::unordered_map<std::string_view, std::string_view> live;
  header = header.substr(0, header.find("# liveSlotsOnEntry"));
  header.remove_prefix(std::min(header.find("# liveVRegsOnEntry"), header.size()));
  for (const std::string_view entry : split(header, '(')) {
    const std::size_t comma = entry.find(',');
    if (comma != std::string_view::npos) live.emplace(entry.substr(0, comma), entry.substr(comma));
  }
  return live;
}

class CodeReader {
 public:
  explicit CodeReader(std::string_view header) : live_(live_on_entry(header)) {}

  void read(std::string_view line) {
    if (line.starts_with('[')) line.remove_prefix(1);
    while (line.ends_with(',') || line.ends_with(']')) line.remove_suffix(1);
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (word == "NONREC" || word == "REC" || word.ends_with(':')) {
      // A label with a prefix only marks a place for the debugger.
      if (word.ends_with(':') && !word.starts_with('_') && !word.starts_with('.')) {
        const std::string_view label = word.substr(0, word.size() - 1);
        blocks.push_back({label, live_[label]});
      }
      line = trimmed(line.substr(word.size()));
    }
    if (blocks.empty()) return;
    // GHC puts the first note on the line of an instruction that is short enough.
    const std::size_t note = line.starts_with('#') ? 0 : std::min(line.find(" # "), line.size());
    add_instruction(trimmed(line.substr(0, note)));
    add_note(trimmed(line.substr(note)));
  }

  std::vector<CodeBlock> blocks;

 private:
  void add_instruction(std::string_view text) {
    if (text.empty() || text.starts_with('.') || text.ends_with(':')) return;
    if (text == "lock") {
      locked_ = true;
      return;
    }
    Instruction& instruction = blocks.back().instructions.emplace_back();
    instruction.text = text;
    instruction.locked = std::exchange(locked_, false);
    instruction.registers = registers_in(text);
    instruction.kind = kind_of(instruction);
  }

  void add_note(std::string_view note) {
    if (blocks.back().instructions.empty()) return;
    Instruction& instruction = blocks.back().instructions.back();
    if (note.starts_with("# born:")) instruction.born = note;
    if (note.starts_with("# r_dying:")) instruction.dying_when_read = note;
    if (note.starts_with("# w_dying:")) instruction.dying_when_written = note;
  }

  std::unordered_map<std::string_view, std::string_view> live_;
  bool locked_ = false;
};

}  // namespace

std::optional<Register> Register::parse(std::string_view word) {
  if (!word.starts_with('%')) return std::nullopt;
  const std::size_t bar = word.find('_');
  if (word.starts_with("%v") && bar < word.size() - 1) return Register{word, word.substr(bar + 1)};
  const auto number = real_number(word.substr(1));
  return number ? std::optional(Register{word, {}, static_cast<int>(*number)}) : std::nullopt;
}

std::string real_register_name(int number) {
  if (number >= first_xmm) return "%xmm" + std::to_string(number - first_xmm);
  if (number < 0 || number >= std::ssize(named_registers)) return "%r" + std::to_string(number);
  return '%' + std::string(named_registers.at(number).front());
}

std::vector<Register> registers_in(std::string_view text) {
  std::vector<Register> registers;
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string_view::npos;) {
    const std::size_t start = at++;
    while (at < text.size() && is_word_character(text[at])) ++at;
    if (const auto found = Register::parse(text.substr(start, at - start))) registers.push_back(*found);
  }
  return registers;
}

std::string_view Instruction::slot() const {
  const std::string_view rest = text.substr(std::min(text.find("SLOT("), text.size()));
  return rest.substr(0, rest.find(')') + 1);
}

std::vector<CodeBlock> parse_code(std::string_view listing) {
  std::optional<CodeReader> reader;
  // One brace ends the header, and the next the procedure. Data may follow.
  for (const std::string_view whole : lines_of(listing)) {
    const std::string_view line = trimmed(whole);
    if (!line.starts_with('}')) {
      if (reader) reader->read(line);
    } else if (reader) {
      break;
    } else {
      reader.emplace(listing.substr(0, line.data() - listing.data()));
    }
  }
  return reader ? std::move(reader->blocks) : std::vector<CodeBlock>{};
}

}  // namespace irlog::ghc
