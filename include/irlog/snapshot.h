#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "irlog/dialect.h"
#include "irlog/recorder.h"
#include "irlog/store.h"

namespace irlog {

/// A place in one of a snapshot's lists, or nowhere.
inline constexpr std::uint32_t nowhere = UINT32_MAX;

/// In a snapshot's op, type or attributes, stands for the next of the node's `references`. The
/// matcher puts the function's lasting name there.
inline constexpr char function_hole = '\x1c';

struct SnapshotSite {
  Scope scope;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t caller = nowhere;  ///< an earlier one of the function's `sites`
};

/// A node as the compiler showed it. Its fields hold no local name: see `operand_hole`.
struct SnapshotNode {
  Fields fields;
  Role role = Role::value;
  /// An expression, whose only user is its parent, as against a binder, block or SSA value.
  bool nested = false;
  /// What to call the value if it is new. The matcher adds a number where that is taken or empty.
  Symbol label = Symbol::empty;
  /// What the compiler knows it by, if that tends to last: a unique, but not `%5`.
  Symbol hint = Symbol::empty;
  /// What a `Firing` knows it by, such as the name of the function that it applies.
  Symbol head = Symbol::empty;
  /// The earlier node that holds it. Those that one node holds are in the snapshot's order.
  std::uint32_t holder = nowhere;
  std::uint32_t site = nowhere;
  /// The firing that made it, where the compiler shows which. It counts only if the value is new.
  std::uint32_t firing = nowhere;
  std::uint32_t first_operand = 0;  ///< in `FunctionSnapshot::operands`
  std::uint32_t operand_count = 0;
  std::uint32_t first_reference = 0;  ///< in `FunctionSnapshot::references`
};

/// One function at one moment.
struct FunctionSnapshot {
  /// What to call the function if it is new. The matcher adds `_2` and so on where that is taken.
  std::string name;
  /// How the text of other functions should refer to it, if not by `name`. It gets the same `_2`.
  std::string short_name;
  /// What the compiler knows it by now. Not empty, and no other function of the snapshot has it.
  Symbol hint = Symbol::empty;
  /// The compiler made up the name, so it may come back under another name and hint.
  bool local = false;
  /// It is as it last was under this hint, and all the lists are empty.
  bool unchanged = false;
  std::vector<SnapshotNode> nodes;      ///< in reading order
  std::vector<std::uint32_t> operands;  ///< places in `nodes`, earlier or later
  std::vector<Symbol> references;       ///< hints of functions; an unknown one is printed as it is
  std::vector<SnapshotSite> sites;
};

/// A rule or an inlining that the compiler reported, without saying exactly what it changed.
struct Firing {
  Author author;
  Symbol function = Symbol::empty;  ///< the hint of the function, before the pass or else after it
  Symbol note = Symbol::empty;      ///< the compiler's own words
  /// The `head`s of the nodes that it matched. It replaced the first, which must be given.
  std::vector<Symbol> takes;
  /// The `head`s and `hint`s in what it put there, in reading order, without those of its arguments.
  std::vector<Symbol> makes;
  /// The first of `takes` as one line for people, for where no snapshot shows that node.
  Symbol redex = Symbol::empty;
};

/// What the compiler showed after one pass.
struct ModuleSnapshot {
  Symbol pass = Symbol::empty;  ///< that of the first is `start`
  /// It has every function of the module, so any other is gone. Otherwise the pass was about those
  /// that it has, one without nodes is gone, and one that is new begins here, as its `start`.
  bool whole = true;
  /// Who made the changes that no firing did. By default, the pass.
  Author author;
  /// Each new operand stands for the old one. See `Recorder::Step`.
  bool operands_stand_in = false;
  std::vector<FunctionSnapshot> functions;
  std::vector<Firing> firings;  ///< since the previous snapshot, in the order made
};

/// What the matcher made of one function of a snapshot. It lasts until the next snapshot.
struct Matched {
  /// For notes, decisions and attempts. Do not edit or commit through it.
  Recorder* recorder = nullptr;
  std::span<const ValueId> values;  ///< one for each node, of an unchanged function too
};

/// Turns successive snapshots of one module into histories with lasting values, for trees and for
/// SSA alike. Every commit after `start` is `inferred`.
///
/// Names and numbering do not count as changes. Code that turns up in another function gets an
/// origin. The time is close to linear in the nodes given. One thread only; misuse throws `Error`.
class SnapshotMatcher {
 public:
  /// Every `Symbol` must come from `symbols`. The dialect must outlive the matcher.
  SnapshotMatcher(std::string module, std::shared_ptr<Symbols> symbols, const Dialect& dialect);
  SnapshotMatcher(SnapshotMatcher&& other) noexcept;
  ~SnapshotMatcher();

  void add(ModuleSnapshot snapshot);

  /// The function that has this hint, or had it last. The recorder is null if there is none.
  [[nodiscard]] Matched function(Symbol hint) const;
  /// For each firing of the latest snapshot, its function's recorder and its commit.
  [[nodiscard]] std::span<const std::pair<Recorder*, CommitIndex>> firings() const;
  /// The module's size after each whole snapshot.
  [[nodiscard]] const std::vector<PassSize>& sizes() const;

  /// Hands over each function's recording, in the order of their births.
  void finish(const std::function<void(Recording)>& take) &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace irlog
