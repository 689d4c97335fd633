#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "compilers/ocaml/nodes.h"
#include "compilers/ocaml/report.h"

namespace irlog::ocaml {

/// Ties one round's report to the functions and the code that it is about.
class Round {
 public:
  /// A function as `Inline_and_simplify` left it.
  struct Result {
    std::uint32_t function;
    std::uint32_t parent;
    std::string_view name;
    bool is_new;
    bool is_stub;
    Code* code;
  };

  /// The report must outlive this. Unless `coded`, no dump has its functions, and they are added to `names`.
  Round(std::uint32_t number, const RoundReport& report, FunctionNames& names, bool coded);

  /// One for each call that was inlined or specialised. Marks the nodes that each of them made.
  [[nodiscard]] std::vector<Firing> firings(std::span<const Result> results, const FunctionNames& names,
                                            Symbols& symbols);
  /// `commits` are those of the firings, if any were asked for.
  void attach(const std::function<Recorder&(std::uint32_t function)>& recorder_of,
              std::span<const std::pair<Recorder*, CommitIndex>> commits, Locations& locations,
              Symbols& symbols) const;

  /// Whether most of its definitions are of functions that the dumps have.
  [[nodiscard]] bool fits() const { return strangers_ <= known_; }

 private:
  struct Placed {
    std::uint32_t above = nowhere;  // the entry that it is directly below
    std::uint32_t call = nowhere;   // the nearest application that it is below
    std::uint32_t home = 0;         // the function in whose tree it is shown
    std::uint32_t scene = 0;        // the function whose code it is about, or nowhere
    std::uint32_t depth = 0;
    std::uint32_t firing = nowhere;
    bool copies = false;  // it is the definition of a function that the call above it made
  };

  void find_scenes(std::span<const Result> results);
  [[nodiscard]] std::string author_of(std::uint32_t entry) const;

  std::uint32_t number_;
  const RoundReport& report_;
  std::vector<Placed> placed_;
  std::uint32_t known_ = 0;
  std::uint32_t strangers_ = 0;
};

}  // namespace irlog::ocaml
