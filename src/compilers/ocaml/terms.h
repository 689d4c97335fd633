#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace irlog::ocaml {

/// An atom or a list of one of the compiler's dumps. The terms of a list follow it.
struct Term {
  std::string_view atom;  ///< empty for a list
  std::uint32_t end = 0;  ///< the first term that is not part of this one

  [[nodiscard]] bool is_list() const { return atom.empty(); }
};

/// A dump as terms. The first is a list of all of it. It refers to the text, which must outlive it.
///
/// The dumps only look like S-expressions. What is written without a space, such as `Const('(')`, is
/// one atom, and so is a constant in square brackets.
class Terms {
 public:
  /// Throws an `Error` that says what was expected.
  explicit Terms(std::string_view text);

  [[nodiscard]] const Term& operator[](std::uint32_t term) const { return terms_[term]; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(terms_.size()); }
  /// The terms that are directly in a list.
  [[nodiscard]] std::vector<std::uint32_t> items(std::uint32_t list) const;
  /// The atom at a place in a list that has only atoms before it, or nothing.
  [[nodiscard]] std::string_view word(std::uint32_t list, std::uint32_t place = 0) const {
    return list + 1 + place < terms_[list].end ? terms_[list + 1 + place].atom : std::string_view();
  }

 private:
  std::vector<Term> terms_;
};

/// `x/12`, `x/12[int]` or `x/12:`.
struct Variable {
  std::string_view stem;
  std::uint32_t stamp = 0;
  std::string_view kind;  ///< what follows the stamp

  [[nodiscard]] static std::optional<Variable> parse(std::string_view atom);
  /// `camlM__f_12`, as functions are called from Clambda on.
  [[nodiscard]] static std::optional<Variable> parse_label(std::string_view label);
  /// Flambda puts the module before the names of other modules, whose stamps are not this one's.
  [[nodiscard]] bool foreign() const;
};

/// An atom such as `app{a.ml:3,4-9}` or `+<{a.ml:3,4-9}>`, taken apart.
struct Located {
  std::string_view text;
  std::string_view stack;  ///< without its braces

  [[nodiscard]] static Located parse(std::string_view atom);
};

}  // namespace irlog::ocaml
