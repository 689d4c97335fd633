#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/error.h"

namespace irlog::ghc {

/// Pulls the items of CBOR one at a time, as Haskell's `serialise` lays them out.
///
/// Each call names what it expects, and throws with the offset if that is not there.
class CborReader {
 public:
  /// Stands for the length of a list that ends with a mark.
  static constexpr std::uint64_t unbounded = UINT64_MAX;

  /// A constructor: its place in its type, and how many fields follow.
  struct Constructor {
    std::uint64_t tag;
    std::uint64_t fields;
  };
  /// The head of an item.
  struct Token {
    enum class Kind : std::uint8_t { other, natural, negative, text, bytes, array, tag, end };
    Kind kind = Kind::other;
    std::uint64_t number = 0;
    std::string_view text;
  };

  CborReader(std::string_view bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {}

  Token token(std::string_view what);
  std::uint64_t natural(std::string_view what) { return expect(Token::Kind::natural, what).number; }
  std::string_view text(std::string_view what) { return expect(Token::Kind::text, what).text; }
  std::string_view bytes(std::string_view what) { return expect(Token::Kind::bytes, what).text; }
  /// Of any size, in decimal.
  std::string integer(std::string_view what);
  Constructor constructor(std::string_view what);
  /// One with this tag and at least so many fields. Returns how many more it has.
  std::uint64_t constructor(std::uint64_t tag, std::uint64_t fields, std::string_view what);
  void tuple(std::uint64_t members, std::string_view what);
  /// Its length, for `more`.
  std::uint64_t list(std::string_view what) { return expect(Token::Kind::array, what).number; }
  /// Whether a list has another item. Counts that off, or passes the list's end.
  bool more(std::uint64_t& left);
  /// Passes whole items, and returns their bytes.
  std::string_view skip(std::uint64_t items, std::string_view what);

  [[nodiscard]] std::string_view rest() const { return bytes_.substr(at_); }
  /// Goes to the start of a part of the bytes.
  void resume(std::string_view part) { at_ = static_cast<std::size_t>(part.data() - bytes_.data()); }
  /// About the last token.
  [[nodiscard]] Error expected(std::string_view what) const;

 private:
  Token expect(Token::Kind kind, std::string_view what);

  std::string_view bytes_;
  std::string name_;
  std::size_t at_ = 0;
  std::size_t last_ = 0;
  std::vector<std::uint64_t> outer_;
};

}  // namespace irlog::ghc
