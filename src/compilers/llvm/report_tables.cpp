#include "compilers/llvm/report_tables.h"

#include "compilers/llvm/demangle.h"
#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {

using probe::Tag;

bool ReportTables::read(Tag tag, ByteReader& in) {
  // A braced list is evaluated from left to right.
  if (tag == Tag::text) {
    texts_.push_back({in.text()});
  } else if (tag == Tag::frame) {
    frames_.push_back({text(in), in.wide()});
  } else if (tag == Tag::stack) {
    stacks_.push_back({in});
    for (std::uint32_t left = in.count(); left > 0; --left) in.below(frames_.size());
  } else if (tag == Tag::location) {
    locations_.push_back(
        {in.below(texts_.size()), in.below(texts_.size()), in.number(), in.number(), location(in)});
  } else {
    return false;
  }
  return true;
}

Symbol ReportTables::symbol(ByteReader& in) {
  Text& entry = texts_[in.below(texts_.size())];
  if (entry.symbol == Symbol::empty && !entry.text.empty()) entry.symbol = symbols_.intern(entry.text);
  return entry.symbol;
}

Symbol ReportTables::name(ByteReader& in) {
  Text& entry = texts_[in.below(texts_.size())];
  if (entry.name == Symbol::empty && !entry.text.empty())
    entry.name = symbols_.intern(global_name(entry.text).replace(0, 1, "%"));
  return entry.name;
}

const ReportTables::Shape& ReportTables::shape(std::uint32_t text, bool has_result) {
  Text& entry = texts_.at(text);
  if (entry.shape) return *entry.shape;
  const std::string stem = std::string("%") + probe::placeholder;
  const auto place = [&](std::string_view name) {
    return name.starts_with(stem) ? parse_count(name.substr(stem.size())) : std::nullopt;
  };
  const Statement& statement = parser_.instruction(
      entry.text, [&](std::string_view name) { return place(name).has_value(); }, has_result);
  entry.shape = Shape{statement.fields, {}};
  for (const std::string_view name : statement.operands) entry.shape->places.push_back(*place(name));
  return *entry.shape;
}

Symbol ReportTables::fold_at(std::string_view program, std::uint64_t address) {
  // A call that never returns can be a function's last instruction.
  const std::string_view symbol = surroundings_.symbol_at(program, address - 1);
  const auto [entry, is_new] = folds_.try_emplace(symbol.data());
  if (is_new) entry->second = symbols_.intern(fold_name(symbol));
  return entry->second;
}

const Folds& ReportTables::folds(ByteReader& in) {
  Stack& stack = stacks_[in.below(stacks_.size())];
  if (stack.folds) return *stack.folds;
  Folds& found = stack.folds.emplace();
  for (std::uint32_t left = stack.frames.count(); left > 0; --left) {
    Frame& frame = frames_[stack.frames.number()];
    if (!frame.fold) frame.fold = fold_at(frame.program, frame.address);
    if (frame.fold != Symbol::empty && std::ranges::count(found, *frame.fold) == 0)
      found.push_back(*frame.fold);
  }
  return found;
}

Symbol ReportTables::file(std::uint32_t text) {
  Text& entry = texts_[text];
  if (entry.file == Symbol::empty)
    entry.file =
        symbols_.intern(files_.emplace(surroundings_.file_name(entry.text), entry.text).first->first);
  return entry.file;
}

SiteId ReportTables::site(std::uint32_t location, FollowedFunction& function) {
  if (location == 0) return SiteId::none;
  if (const auto known = function.sites().find(location); known != function.sites().end())
    return known->second;
  const Location& place = locations_[location];
  const SiteId caller = site(place.caller, function);
  Text& inlined = texts_[place.function];
  if (inlined.function == Symbol::empty && !inlined.text.empty())
    inlined.function = symbols_.intern(demangled(inlined.text));
  return function.sites()[location] =
             function.recorder().site({file(place.file), inlined.function}, place.line, place.column, caller);
}

std::string ReportTables::position(std::uint32_t location) {
  if (location == 0) return {};
  const Location& place = locations_[location];
  return std::string(symbols_.text(file(place.file))) + ':' + std::to_string(place.line) + ':' +
         std::to_string(place.column);
}

}  // namespace irlog::llvm
