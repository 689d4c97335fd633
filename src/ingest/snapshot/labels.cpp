#include "ingest/snapshot/labels.h"

#include <string>

#include "model/text.h"

namespace irlog::snapshot {
namespace {

constexpr std::size_t longest_suffix = 9;

std::uint64_t key_of(Symbol stem, std::uint32_t suffix) { return std::uint64_t{number(stem)} << 32 | suffix; }

}  // namespace

Value Labels::numbered(Symbol stem, std::uint32_t first, Role role) {
  std::uint32_t& counter = counters_.try_emplace(stem, first).first->second;
  while (given_.contains(key_of(stem, counter))) ++counter;
  return {stem, counter++, role};
}

Value Labels::next(const SnapshotNode& node, Symbols& symbols) {
  const std::string_view label = symbols.text(node.label);
  if (label.empty())
    return numbered(symbols.intern(node.nested ? "e" : node.role == Role::block ? "b" : "v"), 1, node.role);
  if (label.ends_with(operand_hole))
    return numbered(symbols.intern(label.substr(0, label.size() - 1)), 1, node.role);
  if (label.ends_with('%')) return numbered(node.label, 0, node.role);

  // Split as `numbered` would have made it, so that the two cannot spell one name in different ways.
  std::string_view digits = label.substr(label.find_last_not_of("0123456789") + 1);
  while (digits.size() > longest_suffix || (digits.size() > 1 && digits.front() == '0'))
    digits.remove_prefix(1);
  const Value value{
      digits.empty() ? node.label : symbols.intern(label.substr(0, label.size() - digits.size())),
      parse_count(digits).value_or(Value::no_suffix), node.role};
  const auto counter = counters_.find(value.stem);
  const bool passed = counter != counters_.end() && value.suffix < counter->second;
  if (!passed && given_.insert(key_of(value.stem, value.suffix)).second) return value;
  return numbered(symbols.intern(std::string(label) + '_'), 2, node.role);
}

}  // namespace irlog::snapshot
