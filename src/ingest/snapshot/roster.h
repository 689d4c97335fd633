#pragma once

#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "ingest/snapshot/followed.h"

namespace irlog::snapshot {

/// One function of the snapshot that is being added.
struct Entry {
  Body body;
  Followed* function = nullptr;
  std::vector<std::uint32_t> firings = {};
};

/// The functions that a module has or had, and which of them each function of a snapshot is.
class Roster {
 public:
  Roster(std::string module, std::shared_ptr<Symbols> symbols)
      : module_(std::move(module)), symbols_(std::move(symbols)) {}

  /// Takes the snapshot's functions and finds or begins the history of each. One that is gone gets an
  /// entry without nodes.
  [[nodiscard]] std::vector<Entry> identify(ModuleSnapshot& snapshot);
  /// Makes each entry its function's latest snapshot.
  void update(std::vector<Entry> entries, bool whole);

  /// These give null if there is none.
  [[nodiscard]] Followed* with_hint(Symbol hint) const;
  [[nodiscard]] const Followed* with_short_name(Symbol name) const;
  /// The history for what belongs to no function.
  [[nodiscard]] Followed& of_module();
  /// In the order of their births.
  [[nodiscard]] std::deque<Followed>& functions() { return functions_; }

 private:
  Followed& begin_function(const std::string& name, const std::string& short_name);
  /// Whether the snapshot is the last one again under other names, whatever its hints suggest.
  [[nodiscard]] bool only_renamed(const std::vector<Entry>& entries) const;
  void identify_by_name(std::vector<Entry>& entries) const;
  void identify_in_module(std::vector<Entry>& entries);

  std::string module_;
  std::shared_ptr<Symbols> symbols_;
  std::deque<Followed> functions_;
  Followed* of_module_ = nullptr;
  std::vector<Followed*> living_;  // as the last whole snapshot had them
  std::unordered_map<Symbol, Followed*> by_hint_;
  std::unordered_map<Symbol, Followed*> by_short_name_;
  std::unordered_map<std::string, Followed*> by_name_;
  std::unordered_map<std::string, std::uint32_t> repeats_;
};

}  // namespace irlog::snapshot
