#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compilers/ghc/cbor_reader.h"
#include "compilers/ghc/type_builder.h"

namespace irlog::ghc {

/// Reads the parts of ghc-dump's Core that have no expression in them.
class CborLeaves {
 public:
  CborLeaves(CborReader& in, Core& core, Symbols& symbols)
      : in_(in), core_(core), symbols_(symbols), builder_(core, symbols) {}

  /// Its letter is in the top byte.
  std::uint64_t unique();
  ExprId binder();
  /// The unique of the binder that comes next.
  std::uint64_t peek_binder();
  ExprId type();
  ExprId global();
  /// As Core spells it.
  std::string literal();
  /// In `Core::spans`.
  std::uint32_t span();

 private:
  /// One call of the builder, which needs the number of arguments before them.
  struct TypePart {
    std::uint64_t tag;
    std::uint64_t key = 0;
    std::string text;
    std::uint32_t arguments = 0;
  };
  /// What is left to read of a type: so many types, the rest of a list of them, or so many other items.
  struct Owed {
    enum class What : std::uint8_t { types, arguments, others } what;
    std::uint64_t count;
    std::size_t part = 0;
  };

  void read_type_part(std::vector<TypePart>& parts, std::vector<Owed>& owed);
  ExprId new_type();
  std::string character();

  CborReader& in_;
  Core& core_;
  Symbols& symbols_;
  TypeBuilder builder_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<std::string_view, ExprId> types_{&arena_};  // by their bytes
  std::pmr::unordered_map<std::uint64_t, Symbol> globals_{&arena_};
};

}  // namespace irlog::ghc
