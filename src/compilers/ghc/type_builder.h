#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/ghc/core.h"
#include "irlog/symbols.h"

namespace irlog::ghc {

/// Writes a type as Haskell does, and counts its size as GHC does.
///
/// Report the type in prefix order: a call that names parts is followed by the calls for those.
/// The time is linear, whatever the depth.
class TypeBuilder {
 public:
  TypeBuilder(Core& core, Symbols& symbols) : core_(core), symbols_(symbols) {}

  void variable(std::uint64_t key);
  /// A number, a string, or whatever else counts as 1.
  void literal(std::string_view text);
  /// Then that many arguments.
  void constructor(std::string_view name, std::uint32_t arguments);
  /// Then the argument and the result. `arrow` is `->` or `=>`.
  void function(std::string_view arrow = "->");
  /// Then the function and the argument.
  void application();
  /// Then the variable's kind and the body.
  void forall(std::uint64_t key);

  /// Whether every part has been reported.
  [[nodiscard]] bool complete() const { return open_.empty() && size_ != 0; }
  /// Adds the type to the tree, and is ready for the next.
  ExprId finish();

 private:
  enum class Shape : std::uint8_t { prefix, list, tuple, unboxed_tuple, function, application, forall };
  enum class Binds : std::uint8_t { loosely, as_application };
  struct Open {
    Shape shape;
    bool bracketed;
    std::uint32_t parts;
    std::uint32_t hidden;  // how many of the first parts are not written
    std::string_view between;
    std::uint32_t done = 0;
  };

  void open(Open type, std::string_view start);
  void hole(Form form, std::uint64_t key);
  void end_part();
  void write(std::string_view text);
  /// Whether a type that binds so needs brackets where it comes next.
  [[nodiscard]] bool needs_brackets(Binds binds) const;

  Core& core_;
  Symbols& symbols_;
  std::string text_;
  std::vector<ExprId> holes_;
  std::vector<Open> open_;
  std::uint32_t size_ = 0;
  std::uint32_t hiding_ = 0;  // how many of the open types are in a part that is not written
};

}  // namespace irlog::ghc
