#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "compilers/llvm/folds.h"
#include "compilers/llvm/followed_function.h"
#include "compilers/llvm/nodes.h"
#include "system/bytes.h"

namespace irlog::llvm {

/// What a plugin's reports need from the machine that they were made on.
struct Surroundings {
  /// The symbol of the function at an address of a program file, which is empty for the compiler's own.
  std::function<std::string_view(std::string_view program, std::uint64_t address)> symbol_at;
  /// A source file's name in the store.
  std::function<std::string(std::string_view path)> file_name;
  std::function<bool(std::string_view function)> wants;
};

/// The texts, stacks and locations that the plugin's other records refer to by number. Each is
/// worked out once, when it is first needed.
class ReportTables {
 public:
  /// An instruction without its operands.
  struct Shape {
    Fields fields;
    std::vector<std::uint32_t> places;  ///< of the operand for each hole, among the plugin's
  };

  ReportTables(Symbols& symbols, const Surroundings& surroundings)
      : symbols_(symbols), surroundings_(surroundings), parser_(symbols) {}

  /// False unless the record is one of these.
  bool read(probe::Tag tag, ByteReader& in);

  // Each reads a number, and returns what it stands for.
  std::string_view text(ByteReader& in) const { return texts_[in.below(texts_.size())].text; }
  Symbol symbol(ByteReader& in);
  /// As LLVM prints a local name.
  Symbol name(ByteReader& in);
  const Shape& shape(std::uint32_t text, bool has_result);
  /// They last as long as the tables.
  const Folds& folds(ByteReader& in);
  std::uint32_t location(ByteReader& in) const { return in.below(locations_.size()); }

  [[nodiscard]] std::string_view text(std::uint32_t number) const { return texts_.at(number).text; }
  SiteId site(std::uint32_t location, FollowedFunction& function);
  /// `FILE:LINE:COLUMN`, or nothing.
  std::string position(std::uint32_t location);
  /// The fold at a return address, or nothing.
  Symbol fold_at(std::string_view program, std::uint64_t address);
  /// The path of each source file that a site is in, by its name in the store.
  [[nodiscard]] const std::map<std::string, std::string>& files() const { return files_; }

 private:
  struct Text {
    std::string_view text;
    Symbol symbol = Symbol::empty;
    Symbol name = Symbol::empty;
    Symbol file = Symbol::empty;
    Symbol function = Symbol::empty;
    std::optional<Shape> shape = {};
  };
  struct Frame {
    std::string_view program;
    std::uint64_t address = 0;
    std::optional<Symbol> fold = {};
  };
  struct Stack {
    ByteReader frames;
    std::optional<Folds> folds = {};
  };
  struct Location {
    std::uint32_t file, function, line, column, caller;
  };

  Symbol file(std::uint32_t text);

  Symbols& symbols_;
  const Surroundings& surroundings_;
  StatementParser parser_;
  std::vector<Text> texts_{1};
  std::vector<Frame> frames_{1};
  std::deque<Stack> stacks_{{{}, Folds()}};
  std::vector<Location> locations_{1};
  std::map<const char*, Symbol> folds_;  // by symbol
  std::map<std::string, std::string> files_;
};

}  // namespace irlog::llvm
