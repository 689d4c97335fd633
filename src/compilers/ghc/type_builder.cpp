#include "compilers/ghc/type_builder.h"

#include <algorithm>
#include <utility>

#include "compilers/ghc/core_names.h"
#include "irlog/history.h"

namespace irlog::ghc {

void TypeBuilder::write(std::string_view text) {
  if (hiding_ == 0) text_ += text;
}

void TypeBuilder::hole(Form form, std::uint64_t key) {
  if (hiding_ > 0) return;
  text_ += operand_hole;
  holes_.push_back(core_.add({.form = form, .kind = BinderKind::type, .key = key}));
}

bool TypeBuilder::needs_brackets(Binds binds) const {
  if (open_.empty()) return false;
  const Open& parent = open_.back();
  const bool first = parent.done == 0;
  if (parent.shape == Shape::prefix || (parent.shape == Shape::application && !first)) return true;
  return binds == Binds::loosely && first &&
         (parent.shape == Shape::function || parent.shape == Shape::application);
}

void TypeBuilder::open(Open type, std::string_view start) {
  if (type.bracketed) write("(");
  write(start);
  if (type.hidden > 0) ++hiding_;
  open_.push_back(type);
}

void TypeBuilder::end_part() {
  for (; !open_.empty(); open_.pop_back()) {
    Open& type = open_.back();
    if (++type.done == type.hidden) --hiding_;
    if (type.done < type.parts) {
      if (type.done > type.hidden) write(type.between);
      return;
    }
    write(type.shape == Shape::list ? "]" : type.shape == Shape::unboxed_tuple ? " #" : "");
    if (type.bracketed) write(")");
  }
}

void TypeBuilder::variable(std::uint64_t key) {
  ++size_;
  hole(Form::variable, key);
  end_part();
}

void TypeBuilder::literal(std::string_view text) {
  ++size_;
  write(text);
  end_part();
}

void TypeBuilder::constructor(std::string_view name, std::uint32_t arguments) {
  if (arguments == 0) return literal(name);
  ++size_;
  const auto members = [&] { return static_cast<std::uint32_t>(std::ranges::count(name, ',') + 1); };
  if (name == "[]" && arguments == 1) return open({Shape::list, false, 1, 0, {}}, "[");
  if (name.starts_with("(,") && arguments == members())
    return open({Shape::tuple, true, arguments, 0, ", "}, "");
  // The first half of its arguments say how the members are represented.
  if (name.starts_with("(#,") && arguments == 2 * members())
    return open({Shape::unboxed_tuple, true, arguments, members(), ", "}, "# ");
  const bool symbolic = is_operator(unqualified(name));
  open({Shape::prefix, needs_brackets(Binds::as_application), arguments, 0, " "}, symbolic ? "(" : "");
  write(name);
  write(symbolic ? ") " : " ");
}

void TypeBuilder::function(std::string_view arrow) {
  open({Shape::function, needs_brackets(Binds::loosely), 2, 0, arrow == "=>" ? " => " : " -> "}, "");
}

void TypeBuilder::application() {
  open({Shape::application, needs_brackets(Binds::as_application), 2, 0, " "}, "");
}

void TypeBuilder::forall(std::uint64_t key) {
  const bool bracketed = needs_brackets(Binds::loosely);
  if (hiding_ == 0 && !open_.empty() && open_.back().shape == Shape::forall) {
    text_.replace(text_.size() - 2, 2, " ");
  } else {
    write(bracketed ? "(forall " : "forall ");
  }
  hole(Form::binder, key);
  write(". ");
  ++hiding_;
  open_.push_back({Shape::forall, bracketed, 2, 1, {}});
}

ExprId TypeBuilder::finish() {
  const ExprId type = core_.add(
      {.form = Form::type, .text = symbols_.intern(text_), .size = std::exchange(size_, 0)}, holes_);
  text_.clear();
  holes_.clear();
  open_.clear();
  hiding_ = 0;
  return type;
}

}  // namespace irlog::ghc
