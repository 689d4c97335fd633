#include "random_history.h"

#include <algorithm>
#include <random>
#include <set>

namespace irlog {
namespace {

std::string describe(const History& history, const Fields& fields, std::span<const ValueId> operands,
                     ValueId block, ValueId previous) {
  std::string text;
  for (const Symbol part : {fields.op, fields.type, fields.attributes, fields.annotation})
    text.append(history.text(part)).append("|");
  for (const ValueId operand : operands) text += history.name(operand) + ' ';
  if (block != ValueId::none) text += "in " + history.name(block);
  if (previous != ValueId::none)
    text += previous == ValueId::front ? " first" : " after " + history.name(previous);
  return text;
}

class Generator {
 public:
  Generator(std::uint32_t seed, std::uint32_t first_line)
      : random_(seed),
        first_line_(first_line),
        recorder_({"example", "main.f" + std::to_string(seed), 0}, symbols_) {
    for (std::uint32_t i = 0; i < 3; ++i) {
      blocks_.push_back(recorder_.declare({symbols_->intern("b"), i, Role::block}));
      set(blocks_.back(), {{word()}, {}, ValueId::none});
    }
  }

  void run(RandomHistory& result) {
    for (std::uint32_t step = 0; step < 60; ++step) {
      if (step > 0 && below(5) == 0) recorder_.begin_pass(word());
      for (std::size_t changes = below(step == 0 ? 20 : 6); changes > 0; --changes) change();
      if (below(4) == 0) order(blocks_[below(blocks_.size())]);
      recorder_.commit(
          {{static_cast<AuthorKind>(below(3)), word()}, static_cast<Evidence>(below(2)), below(4) == 0});
      if (recorder_.history().commits.size() > result.expected.size()) result.expected.push_back(snapshot());
      fresh_.clear();
    }
    result.recording = std::move(recorder_).finish();
  }

 private:
  struct Entry {
    Fields fields;
    std::vector<ValueId> operands;
    ValueId block;
  };

  std::size_t below(std::size_t limit) { return random_() % limit; }
  Symbol word() { return symbols_->intern(below(8) == 0 ? "" : "w" + std::to_string(below(200))); }
  ValueId any_value() {
    return std::next(live_.begin(), static_cast<std::ptrdiff_t>(below(live_.size())))->first;
  }

  void set(ValueId value, const Entry& entry) {
    live_[value] = entry;
    recorder_.set(value, entry.fields, entry.operands, entry.block);
  }

  void add() {
    std::uint32_t suffix = 0;
    while (suffixes_.contains(suffix)) suffix += 1 + below(3);
    suffixes_.insert(suffix);
    const ValueId value =
        recorder_.declare({symbols_->intern(below(9) == 0 ? "%x" : "v"), suffix, Role::value});
    Entry entry{{word(), word(), word(), word()}, {}, blocks_[below(blocks_.size())]};
    for (std::size_t count = below(below(10) == 0 ? 40 : 4); count > 0; --count)
      entry.operands.push_back(any_value());
    recorder_.locate(value, recorder_.site({symbols_->intern("main.go")}, first_line_ + below(30), below(80),
                                           SiteId::none));
    set(value, entry);
  }

  void change() {
    const ValueId value = any_value();
    const std::size_t kind = below(8);
    // Each value changes once in a commit, as a probe reports it.
    if (kind < 3 || number(value) < blocks_.size() || !fresh_.insert(value).second) return add();
    Entry entry = live_[value];
    if (kind == 3) entry.fields.op = word();
    if (kind == 4) entry.fields.annotation = word();
    if (kind == 5 && !entry.operands.empty()) entry.operands[below(entry.operands.size())] = any_value();
    if (kind >= 6) std::erase(orders_[entry.block], value);
    if (kind == 7) {
      recorder_.remove(value);
      suffixes_.erase(recorder_.history().values[value].suffix);
      live_.erase(value);
      return;
    }
    if (kind == 6) entry.block = blocks_[(number(entry.block) + 1) % blocks_.size()];
    set(value, entry);
    if (below(6) == 0) recorder_.replace(value, any_value());
  }

  void order(ValueId block) {
    std::vector<ValueId>& order = orders_[block];
    for (const auto& [value, entry] : live_) {
      if (entry.block != block || std::ranges::count(order, value) > 0) continue;
      order.insert(order.begin() + static_cast<std::ptrdiff_t>(below(order.size() + 1)), value);
    }
    if (!order.empty()) std::swap(order.front(), order[below(order.size())]);
    recorder_.order(block, order);
  }

  PlainTree snapshot() {
    PlainTree tree;
    for (const auto& [value, entry] : live_) {
      const std::vector<ValueId>& order = orders_[entry.block];
      const auto at = std::ranges::find(order, value);
      const ValueId previous = at == order.end()     ? ValueId::none
                               : at == order.begin() ? ValueId::front
                                                     : *std::prev(at);
      tree[recorder_.history().name(value)] =
          describe(recorder_.history(), entry.fields, entry.operands, entry.block, previous);
    }
    return tree;
  }

  std::mt19937 random_;
  std::uint32_t first_line_;
  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
  Recorder recorder_;
  std::vector<ValueId> blocks_;
  std::map<ValueId, Entry> live_;
  std::map<ValueId, std::vector<ValueId>> orders_;
  std::set<std::uint32_t> suffixes_;
  std::set<ValueId> fresh_;
};

}  // namespace

PlainTree plain(const Tree& tree) {
  const History& history = tree.history();
  PlainTree result;
  for (const auto [value, depth] : listing(tree)) {
    result[history.name(value)] =
        describe(history, history.nodes[tree.node(value)], history.operands(tree.node(value)),
                 tree.block(value), tree.previous(value));
  }
  return result;
}

RandomHistory::RandomHistory(std::uint32_t seed, std::uint32_t first_line) {
  Generator(seed, first_line).run(*this);
}

}  // namespace irlog
