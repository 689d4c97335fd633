#include "compilers/llvm/dump_nodes.h"

#include <algorithm>

#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

/// Larger numbers are looked up as names are, so that no dump can ask for a huge table.
constexpr std::size_t most_digits = 6;

template <typename T>
T& entry_for(Table<Symbol, T>& table, Symbol symbol) {
  if (number(symbol) >= table.size()) table.resize(number(symbol) + number(symbol) / 4 + 1);
  return table[symbol];
}

/// LLVM indents an instruction by two, and its other lines by more, but for a closing bracket.
bool continues(std::string_view line) { return line.size() > 2 && (line[2] == ' ' || line[2] == ']'); }

/// The start of the first type in an instruction's text, after any flags and predicate.
std::string_view type_word(std::string_view text) {
  for (const std::string_view piece : split(text, ' ')) {
    const std::string_view word = piece.substr(0, piece.find(','));
    const bool is_flag = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == npos && word != "ptr" &&
                         word != "float" && word != "double" && word != "label" && word != "void";
    if (!is_flag) return word;
  }
  return {};
}

}  // namespace

std::string bare_header(std::string_view symbol) { return "define " + global_name(symbol) + "(...)\n"; }

std::string entry_name(std::string_view text) {
  std::uint32_t arguments = 0;
  if (text.starts_with(header_op)) {
    const std::string_view header = take_line(text);
    for_each_name(header, "%", [&](std::size_t at, std::string_view name) {
      if (name == '%' + std::to_string(arguments) && header[at - 1] == ' ' &&
          contains(",)", header.substr(at + name.size(), 1))) {
        ++arguments;
      }
    });
  } else {
    arguments = nowhere;
  }
  // A diff does not show that a pass took arguments away.
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (line.starts_with("  %")) line.remove_prefix(3);
    if (const auto first = parse_count(line.substr(0, digits.skip(line, 0))); first && *first > 0)
      return '%' + std::to_string(std::min(arguments, *first - 1));
  }
  return '%' + std::to_string(arguments == nowhere ? 0 : arguments);
}

SnapshotBuilder::Definition& SnapshotBuilder::definition(std::string_view name) {
  if (name.size() > most_digits + 1 || digits.skip(name, 1) != name.size())
    return entry_for(named_, symbols_.intern(name));
  std::size_t index = 0;
  for (const char digit : name.substr(1)) index = index * 10 + (digit - '0');
  if (index >= numbered_.size()) numbered_.resize(index * 2 + 1);
  return numbered_[index];
}

Symbol SnapshotBuilder::label(const Fields& fields, std::string_view name) {
  if (name.empty()) {
    Symbol& counted = entry_for(counted_, fields.op);
    if (counted == Symbol::empty)
      counted = symbols_.intern(std::string(symbols_.text(fields.op)) + operand_hole);
    return counted;
  }
  if (is_numbered(name))
    return first_ ? symbols_.intern(std::string(unnamed_stem).append(name.substr(1))) : unnamed_;
  if (!name.ends_with('"')) return fields.annotation;
  return symbols_.intern(plain_name(name));
}

SnapshotNode& SnapshotBuilder::add(const Fields& fields, std::string_view name, std::uint32_t holder) {
  return snapshot_.nodes.emplace_back(
      SnapshotNode{.fields = fields,
                   .label = label(fields, name),
                   .hint = fields.annotation,
                   .holder = holder,
                   .first_operand = static_cast<std::uint32_t>(snapshot_.operands.size()),
                   .first_reference = static_cast<std::uint32_t>(snapshot_.references.size())});
}

void SnapshotBuilder::add_header(std::string_view line, std::string_view attributes) {
  const Statement& header = parser_.header(line, attributes);
  SnapshotNode& node = add(header.fields, {}, nowhere);
  node.label = node.hint = header.fields.op;
  node.operand_count = static_cast<std::uint32_t>(header.operands.size());
  for (std::uint32_t i = 0; i < header.operands.size(); ++i) {
    snapshot_.operands.push_back(i + 1);
    definition(header.operands[i]) = {snapshots_, i + 1};
    add(parser_.arguments()[i], header.operands[i], nowhere);
  }
}

/// Operands can come before their definitions, so all are found first.
void SnapshotBuilder::find_pieces(std::string_view text, std::string_view entry) {
  pieces_.clear();
  const auto add_piece = [&](Piece piece, std::string_view name) {
    if (!name.empty())
      definition(name) = {snapshots_, static_cast<std::uint32_t>(snapshot_.nodes.size() + pieces_.size())};
    pieces_.push_back(piece);
  };
  if (text.starts_with(' ')) add_piece({entry.substr(1), true}, entry);
  std::string name;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.empty()) continue;
    if (line[0] != ' ') {
      const std::string_view label = line.substr(0, line.size() - 1);
      add_piece({label, true}, name.assign("%").append(label));
    } else if (continues(line) && !pieces_.empty() && !pieces_.back().is_label) {
      pieces_.back().text = {pieces_.back().text.begin(), line.end()};
    } else {
      add_piece({line, false}, line.starts_with("  %") ? name_at(line, 2) : "");
    }
  }
}

SnapshotBuilder::Reading SnapshotBuilder::read(const Fields& fields) {
  const std::string_view text = symbols_.text(fields.attributes);
  if (fields.op != call_ && fields.op != invoke_)
    return {fields.op, fields.attributes, symbols_.intern(type_word(text))};
  const std::string_view callee = first_global(text);
  const std::size_t at = callee.empty() ? 0 : callee.data() - text.data();
  if (callee.empty() || !text.substr(at + callee.size()).starts_with('('))
    return {fields.op, fields.attributes};
  return {fields.op, symbols_.intern(std::string(text).replace(at, callee.size(), 1, function_hole)),
          symbols_.intern(callee), true};
}

void SnapshotBuilder::describe(SnapshotNode& node) {
  Reading& reading = entry_for(readings_, node.fields.attributes);
  if (reading.op != node.fields.op) reading = read(node.fields);
  node.fields.attributes = reading.attributes;
  node.head = reading.head;
  if (reading.calls) snapshot_.references.push_back(reading.head);
}

FunctionSnapshot SnapshotBuilder::function(std::string_view text, std::string_view attributes,
                                           Locations* locations, bool first) {
  ++snapshots_;
  first_ = first;
  snapshot_ = {};
  const std::string entry = entry_name(text);
  if (text.starts_with("define ")) add_header(take_line(text), attributes);
  find_pieces(text, entry);
  snapshot_.nodes.reserve(snapshot_.nodes.size() + pieces_.size());
  snapshot_.operands.reserve(snapshot_.operands.size() + 2 * pieces_.size());
  if (locations != nullptr) locations->begin_function();

  const StatementParser::IsLocal is_local = [&](std::string_view name) {
    const Definition& found = definition(name);
    if (found.snapshot == snapshots_) snapshot_.operands.push_back(found.place);
    return found.snapshot == snapshots_;
  };
  std::uint32_t block = nowhere;
  std::string name;
  for (const Piece& piece : pieces_) {
    if (piece.is_label) {
      name.assign("%").append(piece.text);
      const bool is_entry =
          std::exchange(block, static_cast<std::uint32_t>(snapshot_.nodes.size())) == nowhere;
      SnapshotNode& node = add(parser_.block(name), name, nowhere);
      node.role = Role::block;
      if (is_entry && node.hint == Symbol::empty) node.hint = node.fields.op;
      continue;
    }
    const Statement& statement = parser_.instruction(piece.text, is_local);
    SnapshotNode& node = add(statement.fields, statement.name, block);
    node.operand_count = static_cast<std::uint32_t>(statement.operands.size());
    node.first_operand -= node.operand_count;
    describe(node);
    if (locations != nullptr && statement.location)
      node.site = locations->site(*statement.location, snapshot_.sites);
  }
  return std::move(snapshot_);
}

FunctionSnapshot SnapshotBuilder::globals(std::string_view text) {
  FunctionSnapshot snapshot;
  std::string_view attributes;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.starts_with(';')) {
      attributes = line.substr(1);
    } else if (const Statement* global = parser_.global(line, std::exchange(attributes, {}))) {
      const Symbol name = symbols_.intern(global->name);
      snapshot.nodes.push_back({.fields = global->fields,
                                .label = name,
                                .hint = is_numbered(global->name) ? Symbol::empty : name});
    }
  }
  return snapshot;
}

}  // namespace irlog::llvm
