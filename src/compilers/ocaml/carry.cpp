// Each translation makes new variables, but keeps their names. Clambda has flambda's operations one for one,
// but as trees, and prints no locations, so the two are compared in an order that does not depend on what is
// bound to a name. Cmm has other operations, but prints the locations of its calls, allocations and raises.

#include "compilers/ocaml/carry.h"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>

namespace irlog::ocaml {
namespace {

/// Each expression where its value is first used, and one that is only run for its effect where it stands.
std::vector<std::uint32_t> in_order_of_use(const FunctionSnapshot& function) {
  std::vector<bool> used(function.nodes.size());
  for (const std::uint32_t operand : function.operands) used[operand] = true;
  std::vector<std::vector<std::uint32_t>> effects(function.nodes.size());
  for (std::uint32_t place = 1; place < function.nodes.size(); ++place) {
    if (!used[place]) effects[function.nodes[place].holder].push_back(place);
  }
  std::vector<std::uint32_t> order;
  std::vector<bool> seen(function.nodes.size());
  for (std::vector<std::uint32_t> work{0}; !work.empty();) {
    const std::uint32_t place = work.back();
    work.pop_back();
    if (seen[place]) continue;
    seen[place] = true;
    order.push_back(place);
    const SnapshotNode& node = function.nodes[place];
    for (std::uint32_t i = node.operand_count; i-- > 0;)
      work.push_back(function.operands[node.first_operand + i]);
    work.insert(work.end(), effects[place].rbegin(), effects[place].rend());
  }
  return order;
}

std::string_view family_of(std::string_view op) {
  if (op.starts_with("app")) return "app";
  if (op == "makeblock" || op == "makemutable") return "alloc";
  return op == "reraise" || op == "raise_notrace" ? "raise" : op;
}

/// The nodes that have something in common, in order.
using Groups = std::map<std::pair<std::string_view, Symbol>, std::vector<std::uint32_t>>;

class Carrier {
 public:
  Carrier(const Code& before, Code& after, const Symbols& symbols)
      : before_(before),
        after_(after),
        symbols_(symbols),
        old_(before.snapshot.nodes),
        new_(after.snapshot.nodes) {}

  void run() {
    if (before_.stage == after_.stage || after_.stage == Stage::cmm) keep_renaming();
    if (before_.stage == after_.stage) return;
    if (after_.stage == Stage::cmm) {
      for (const SnapshotNode& node : new_) given_.insert(node.hint);
    } else {
      by_name();
    }
    if (after_.stage != Stage::flambda) by_operation();
    if (after_.stage == Stage::cmm) by_result();
  }

 private:
  void keep_renaming() {
    for (SnapshotNode& node : new_) {
      const auto carried = before_.carried.find(node.hint);
      if (carried == before_.carried.end()) continue;
      after_.carried.insert(*carried);
      node.hint = carried->second;
    }
  }

  void carry(std::uint32_t from, std::uint32_t to) {
    const SnapshotNode& was = old_[from];
    SnapshotNode& is = new_[to];
    if (was.hint == Symbol::empty || (was.nested && !is.nested) || !given_.insert(was.hint).second) return;
    if (!is.nested) after_.carried[is.hint] = was.hint;
    is.hint = was.hint;
    // The matcher does not pair an expression with a variable.
    is.nested = was.nested;
  }

  static Groups variables(const Code& code) {
    Groups groups;
    for (std::uint32_t place = 0; place < code.snapshot.nodes.size(); ++place) {
      if (!code.snapshot.nodes[place].nested) groups[{{}, code.snapshot.nodes[place].label}].push_back(place);
    }
    return groups;
  }

  /// The compiler's own temporaries share a few names, so they are left to their order.
  void by_name() {
    const Groups old_groups = variables(before_);
    for (const auto& [name, places] : variables(after_)) {
      const auto old = old_groups.find(name);
      if (old != old_groups.end() && old->second.size() == 1 && places.size() == 1)
        carry(old->second[0], places[0]);
    }
  }

  [[nodiscard]] std::string_view family(const SnapshotNode& node) const {
    return family_of(symbols_.text(node.fields.op));
  }

  [[nodiscard]] Groups operations(const Code& code) const {
    Groups groups;
    const bool located = after_.stage == Stage::cmm;
    for (const std::uint32_t place : in_order_of_use(code.snapshot)) {
      const Symbol stack = located ? code.stacks[place] : Symbol::empty;
      const std::string_view op = family(code.snapshot.nodes[place]);
      if (located ? stack != Symbol::empty : op != "let") groups[{op, stack}].push_back(place);
    }
    return groups;
  }

  void by_operation() {
    // Where a name that lasted is at another place in the order, the order is no evidence.
    const auto agrees = [&](std::uint32_t was, std::uint32_t is) {
      return new_[is].nested || old_[was].nested || new_[is].label == old_[was].label;
    };
    const Groups old_groups = operations(before_);
    for (const auto& [key, places] : operations(after_)) {
      const auto old = old_groups.find(key);
      if (old == old_groups.end() || !std::ranges::equal(old->second, places, agrees)) continue;
      for (std::size_t i = 0; i < places.size(); ++i) {
        after_.stacks[places[i]] = before_.stacks[old->second[i]];
        carry(old->second[i], places[i]);
      }
    }
  }

  /// The expression whose value a function or a `let` has, behind any further `let`s.
  [[nodiscard]] std::uint32_t result_of(const FunctionSnapshot& function, std::uint32_t place) const {
    for (bool through = true; through && function.nodes[place].operand_count > 0;) {
      const SnapshotNode& node = function.nodes[place];
      const std::uint32_t last = function.operands[node.first_operand + node.operand_count - 1];
      if (last <= place) break;
      place = last;
      through = family(function.nodes[place]) == "let";
    }
    return place;
  }

  /// What a function returns is the same value, however it is worked out.
  void by_result() {
    const std::uint32_t was = result_of(before_.snapshot, 0);
    const std::uint32_t is = result_of(after_.snapshot, 0);
    if (new_[is].hint == Symbol::empty && family(old_[was]) != parameter_op) carry(was, is);
  }

  const Code& before_;
  Code& after_;
  const Symbols& symbols_;
  const std::vector<SnapshotNode>& old_;
  std::vector<SnapshotNode>& new_;
  std::unordered_set<Symbol> given_;
};

}  // namespace

void carry_hints(const Code& before, Code& after, const Symbols& symbols) {
  Carrier(before, after, symbols).run();
}

}  // namespace irlog::ocaml
