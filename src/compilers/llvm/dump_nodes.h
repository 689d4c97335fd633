#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/llvm/dump_locations.h"
#include "compilers/llvm/nodes.h"
#include "irlog/snapshot.h"

namespace irlog::llvm {

/// Takes the first line off a text whose lines all end in LF.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// The name that LLVM gives an entry block which it prints no label for. `text` is a function.
[[nodiscard]] std::string entry_name(std::string_view text);

/// The first line of a function of which nothing is known but its name.
[[nodiscard]] std::string bare_header(std::string_view symbol);

/// Makes snapshots, without their names and hints, of the texts that a `Section` has.
class SnapshotBuilder {
 public:
  explicit SnapshotBuilder(Symbols& symbols) : symbols_(symbols), parser_(symbols) {}

  /// `text` need not have a header. In the `first` snapshot, values are named after their numbers.
  FunctionSnapshot function(std::string_view text, std::string_view attributes, Locations* locations,
                            bool first);
  FunctionSnapshot globals(std::string_view text);

 private:
  /// What the matcher is told of an instruction with this op and some attributes.
  struct Reading {
    Symbol op = Symbol::empty;
    Symbol attributes = Symbol::empty;  ///< with a `function_hole` for the function that it calls
    Symbol head = Symbol::empty;        ///< that function, or else the type that it works on
    bool calls = false;
  };
  struct Definition {
    std::uint32_t snapshot = 0;
    std::uint32_t place = nowhere;
  };
  struct Piece {
    std::string_view text;
    bool is_label;
  };

  Definition& definition(std::string_view name);
  SnapshotNode& add(const Fields& fields, std::string_view name, std::uint32_t holder);
  void add_header(std::string_view line, std::string_view attributes);
  void find_pieces(std::string_view text, std::string_view entry);
  Reading read(const Fields& fields);
  void describe(SnapshotNode& node);
  Symbol label(const Fields& fields, std::string_view name);

  Symbols& symbols_;
  StatementParser parser_;
  FunctionSnapshot snapshot_;
  std::uint32_t snapshots_ = 0;
  bool first_ = false;
  std::vector<Piece> pieces_;
  std::vector<Definition> numbered_;
  Table<Symbol, Definition> named_;
  Table<Symbol, Reading> readings_;
  Table<Symbol, Symbol> counted_;  // for an op, the label that has the matcher number its values
  Symbol unnamed_ = symbols_.intern(std::string(unnamed_stem) + operand_hole);
  Symbol call_ = symbols_.intern("call");
  Symbol invoke_ = symbols_.intern("invoke");
};

}  // namespace irlog::llvm
