#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compilers/llvm/probe/records.h"
#include "irlog/recorder.h"

namespace irlog::llvm {

/// One run of a pass.
struct PassRun {
  Symbol name = Symbol::empty;
  std::uint32_t serial = 0;
  bool works = false;  ///< and does not only run others
};

/// Calls each value what `nodes.h` says, and no two of one history alike.
class ValueNames {
 public:
  explicit ValueNames(Symbols& symbols);

  /// `name` is LLVM's, with its `%`, or empty. A value that has no result is called after its `op`.
  Value next(probe::Kind kind, Symbol name, Symbol op);

 private:
  bool take_number(std::uint32_t number);

  Symbols& symbols_;
  Symbol unnamed_;
  std::uint32_t next_number_ = 0;
  std::unordered_set<std::uint32_t> numbers_ahead_;  // that the source's own names have taken
  std::unordered_set<Symbol> names_;
  std::unordered_map<Symbol, std::uint32_t> counts_;  // by stem
};

/// The history of one function, as the plugin reports it. Values go by the plugin's numbers.
class FollowedFunction {
 public:
  FollowedFunction(FunctionKey key, const std::shared_ptr<Symbols>& symbols);

  [[nodiscard]] Recorder& recorder() { return recorder_; }
  [[nodiscard]] const History& history() const { return recorder_.history(); }
  [[nodiscard]] bool alive() const { return !history().commits.empty() && recorder_.tree().alive(id(1)); }
  /// Throws unless it was declared. For 0 it is `none`.
  [[nodiscard]] ValueId id(std::uint32_t value) const;
  [[nodiscard]] probe::Kind kind(std::uint32_t value) const { return values_.at(value).kind; }
  /// The site of each of the plugin's locations that this history has.
  [[nodiscard]] std::unordered_map<std::uint32_t, SiteId>& sites() { return sites_; }

  /// Marks the pass, unless it is the latest that was marked.
  void enter(const PassRun& pass);

  ValueId declare(probe::Kind kind, Symbol name, Symbol op);
  /// Gives an argument its type, which only the header shows.
  void describe_argument(std::uint32_t value, const Fields& fields) { values_.at(value).argument = fields; }
  [[nodiscard]] const Fields& argument(std::uint32_t value) const { return values_.at(value).argument; }
  void set(std::uint32_t value, const Fields& fields, std::span<const std::uint32_t> operands,
           std::uint32_t block);
  void place(std::uint32_t value, std::uint32_t previous);
  void order(std::uint32_t block, std::span<const std::uint32_t> values);
  void replace(std::uint32_t value, std::uint32_t successor, std::span<const std::uint32_t> users);
  /// `constant` is its text, with its type.
  void fold(std::uint32_t value, Symbol constant);
  void remove(std::uint32_t value);
  /// Removes the constants that values were folded to.
  void drop_constants();

  /// Returns whether that made a commit. The first is `start`, whoever the author.
  bool commit(const Recorder::Step& step, const PassRun& pass);

 private:
  struct Declared {
    ValueId id = ValueId::none;
    probe::Kind kind = probe::Kind::result;
    bool is_set = false;
    Fields argument = {};
  };

  std::span<const ValueId> ids(std::span<const std::uint32_t> values);

  Symbols& symbols_;
  Recorder recorder_;
  ValueNames names_;
  std::vector<Declared> values_{1};
  std::vector<ValueId> constants_;
  std::vector<ValueId> buffer_;
  std::unordered_map<std::uint32_t, SiteId> sites_;
  std::uint32_t marked_ = UINT32_MAX;
  bool changed_ = false;
};

}  // namespace irlog::llvm
