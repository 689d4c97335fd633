#include "compilers/llvm/followed_function.h"

#include <algorithm>

#include "compilers/llvm/nodes.h"
#include "compilers/llvm/tokens.h"
#include "model/text.h"
#include "system/bytes.h"

namespace irlog::llvm {

using probe::Kind;

ValueNames::ValueNames(Symbols& symbols) : symbols_(symbols), unnamed_(symbols.intern(unnamed_stem)) {}

bool ValueNames::take_number(std::uint32_t number) {
  return number >= next_number_ && numbers_ahead_.insert(number).second;
}

Value ValueNames::next(Kind kind, Symbol name, Symbol op) {
  if (kind == Kind::header) return {symbols_.intern(header_op)};
  if (kind == Kind::effect) return {op, ++counts_[op]};
  const Role role = kind == Kind::block ? Role::block : Role::value;
  if (name == Symbol::empty) {
    while (numbers_ahead_.contains(next_number_)) ++next_number_;
    return {unnamed_, next_number_++, role};
  }
  std::string text(symbols_.text(name));
  if (text.ends_with('"')) text = plain_name(text);
  const auto number =
      text.starts_with(unnamed_stem) ? parse_count(text.substr(unnamed_stem.size())) : std::nullopt;
  const Symbol whole = symbols_.intern(text);
  if (names_.insert(whole).second && (!number || take_number(*number)))
    return {whole, Value::no_suffix, role};
  const Symbol stem = symbols_.intern(text + '.');
  std::uint32_t& count = counts_[stem];
  while (!names_.insert(symbols_.intern(text + '.' + std::to_string(++count))).second) {
  }
  return {stem, count, role};
}

FollowedFunction::FollowedFunction(FunctionKey key, const std::shared_ptr<Symbols>& symbols)
    : symbols_(*symbols), recorder_(std::move(key), symbols), names_(*symbols) {}

ValueId FollowedFunction::id(std::uint32_t value) const {
  return values_[ByteReader::checked(value, values_.size())].id;
}

std::span<const ValueId> FollowedFunction::ids(std::span<const std::uint32_t> values) {
  buffer_.clear();
  for (const std::uint32_t value : values) buffer_.push_back(id(value));
  return buffer_;
}

void FollowedFunction::enter(const PassRun& pass) {
  if (std::exchange(marked_, pass.serial) != pass.serial) recorder_.begin_pass(pass.name);
}

ValueId FollowedFunction::declare(Kind kind, Symbol name, Symbol op) {
  return values_.emplace_back(Declared{recorder_.declare(names_.next(kind, name, op)), kind}).id;
}

void FollowedFunction::set(std::uint32_t value, const Fields& fields, std::span<const std::uint32_t> operands,
                           std::uint32_t block) {
  recorder_.set(id(value), fields, ids(operands), id(block));
  values_[value].is_set = changed_ = true;
}

void FollowedFunction::place(std::uint32_t value, std::uint32_t previous) {
  recorder_.place(id(value), previous == 0 ? ValueId::front : id(previous));
}

void FollowedFunction::order(std::uint32_t block, std::span<const std::uint32_t> values) {
  recorder_.order(id(block), ids(values));
  changed_ = true;
}

void FollowedFunction::replace(std::uint32_t value, std::uint32_t successor,
                               std::span<const std::uint32_t> users) {
  recorder_.replace(id(value), id(successor));
  changed_ = true;
  const Tree& tree = recorder_.tree();
  for (const std::uint32_t number : users) {
    const ValueId user = id(number);
    if (!tree.alive(user)) ByteReader::fail("a user is not there");
    const auto operands = history().operands(tree.node(user));
    buffer_.assign(operands.begin(), operands.end());
    std::ranges::replace(buffer_, id(value), id(successor));
    const Fields fields = history().nodes[tree.node(user)];
    recorder_.set(user, fields, buffer_, tree.block(user));
    recorder_.forward(user);
  }
}

void FollowedFunction::fold(std::uint32_t value, Symbol constant) {
  const Symbol op = symbols_.intern(constant_op);
  const ValueId successor = constants_.emplace_back(recorder_.declare(names_.next(Kind::effect, {}, op)));
  recorder_.replace(id(value), successor);
  recorder_.set(successor, {op, symbols_.intern(no_result), constant}, {}, ValueId::none);
  changed_ = true;
}

void FollowedFunction::remove(std::uint32_t value) {
  if (!values_.at(value).is_set) return;
  recorder_.remove(id(value));
  changed_ = true;
}

void FollowedFunction::drop_constants() {
  changed_ = changed_ || !constants_.empty();
  for (const ValueId constant : std::exchange(constants_, {})) recorder_.remove(constant);
}

bool FollowedFunction::commit(const Recorder::Step& step, const PassRun& pass) {
  if (!std::exchange(changed_, false)) return false;
  const std::size_t before = history().commits.size();
  if (before > 0) enter(pass);
  recorder_.commit(before > 0 ? step : Recorder::Step{{AuthorKind::pass, symbols_.intern("start")}});
  if (before == 0 && pass.works) {
    recorder_.note(symbols_.intern("made by " + std::string(symbols_.text(pass.name))));
    enter(pass);
  }
  return history().commits.size() > before;
}

}  // namespace irlog::llvm
