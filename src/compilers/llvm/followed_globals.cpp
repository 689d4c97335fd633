#include "compilers/llvm/followed_globals.h"

#include <algorithm>
#include <utility>

#include "model/text.h"

namespace irlog::llvm {

std::pair<std::string_view, std::string_view> line_and_attributes(std::string_view text) {
  constexpr std::string_view comment = "; Function Attrs:";
  const std::size_t end = text.find('\n');
  if (!text.starts_with(comment) || end == std::string_view::npos) return {text, {}};
  return {text.substr(end + 1), trimmed(text.substr(comment.size(), end - comment.size()))};
}

FollowedGlobals::FollowedGlobals(const std::string& module, const std::shared_ptr<Symbols>& symbols)
    : symbols_(*symbols), parser_(*symbols), recorder_({module, std::string(globals_name)}, symbols) {}

void FollowedGlobals::enter(const PassRun& pass) {
  if (std::exchange(marked_, pass.serial) != pass.serial) recorder_.begin_pass(pass.name);
}

const FollowedGlobals::Line& FollowedGlobals::parsed(std::string_view text) {
  const auto [entry, is_new] = lines_.try_emplace(text.data());
  if (!is_new) return entry->second;
  const auto [line, attributes] = line_and_attributes(text);
  if (const Statement* global = parser_.global(line, attributes))
    entry->second = {symbols_.intern(global->name), global->fields};
  return entry->second;
}

void FollowedGlobals::update(std::span<const std::string_view> lines, const PassRun& pass) {
  const bool first = recorder_.history().commits.empty();
  if (!first) enter(pass);
  std::map<Symbol, ValueId> earlier = std::exchange(values_, {});
  std::vector<ValueId> order;
  for (const std::string_view text : lines) {
    const Line& line = parsed(text);
    // Globals can share a comdat.
    if (line.name == Symbol::empty || values_.contains(line.name)) continue;
    const auto known = earlier.extract(line.name);
    order.push_back(values_[line.name] = known ? known.mapped() : recorder_.declare({line.name}));
    recorder_.set(order.back(), line.fields, {}, ValueId::none);
  }
  std::vector<ValueId> gone;
  gone.reserve(earlier.size());
  for (const auto& entry : earlier) gone.push_back(entry.second);
  // The order of symbols depends on which functions are recorded, and an id must not.
  std::ranges::sort(gone);
  for (const ValueId value : gone) recorder_.remove(value);
  recorder_.order(ValueId::none, order);
  recorder_.commit({{AuthorKind::pass, first ? symbols_.intern("start") : pass.name}});
}

}  // namespace irlog::llvm
