#include "view/source_files.h"

#include <algorithm>

#include "view/part.h"

namespace irlog::view {
namespace {

constexpr std::uint32_t source_context = 3;

void write_lines(JsonWriter& json, const Target& file_target, std::string_view file) {
  std::map<std::uint32_t, std::string_view> shown;
  for (const FunctionInfo* info : file_target.functions) {
    const std::vector<std::string_view>& lines = file_target.run->source(*info->unit, file);
    for (const Extent& extent : info->extents) {
      if (extent.file != info->extents.front().file) continue;
      const auto [first, last] = shown_lines(extent, lines.size());
      for (std::uint32_t line = first; line <= last; ++line) shown.emplace(line, lines[line - 1]);
    }
  }
  json.key("lines").begin_array();
  for (const auto& [line, text] : shown) json.begin_array().value(line).value(text).end_array();
  json.end_array();
}

/// A kind that the recording cannot show must not pass for one that the code is free of.
void write_coverage(JsonWriter& json, const std::array<Coverage, cost_kind_count>& kinds) {
  json.key("kinds").begin_array();
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const Coverage& each = kinds.at(kind);
    if (each.shown == 0 && each.advice.empty()) continue;
    json.begin_object().field("name", to_string(static_cast<CostKind>(kind)));
    json.field("shown", each.shown > 0).field("advice", each.advice).end_object();
  }
  json.end_array();
}

void write_cost(JsonWriter& json, const ListedCost& cost, std::string_view file) {
  const auto here = std::ranges::find(cost.stack.rbegin(), cost.stack.rend(), file, &SourcePlace::file);
  json.field("line", here == cost.stack.rend() ? 0 : here->line).field("kind", to_string(cost.kind));
  json.field("what", cost.what).field("reason", cost.reason).field("loops", cost.loop_depth.value_or(0));
  json.field("author", cost.commit == 0 ? "" : cost.author.name)
      .field("inferred", cost.evidence == Evidence::inferred);
  json.key("stack").begin_array();
  for (const SourcePlace& place : cost.stack) json.value(place.text());
  json.end_array();
}

}  // namespace

std::string_view own_file(const FunctionInfo& info) {
  if (info.extents.empty()) return {};
  const SourceFile& file = info.unit->files.at(info.extents.front().file);
  return file.text == Id{} ? std::string_view() : file.name;
}

std::pair<std::uint32_t, std::uint32_t> shown_lines(const Extent& extent, std::size_t count) {
  return {std::max(extent.first_line, source_context + 1) - source_context,
          std::min<std::size_t>(extent.last_line + source_context, count)};
}

SourceFiles::SourceFiles(const Target& target, DialectOf dialect_of)
    : target_(target), dialect_of_(dialect_of) {
  for (std::size_t place = 0; place < target.functions.size(); ++place) {
    const std::string_view file = own_file(*target.functions[place]);
    if (!file.empty()) places_[file].push_back(place);
  }
  for (const auto& entry : places_) names_.push_back(entry.first);
}

void SourceFiles::add(const Function& function, std::size_t place) {
  std::vector<Linked>& linked = costs_[place];
  if (own_file(function.info()).empty()) return;
  for (ListedCost& cost : costs_of(function, {})) {
    std::string value;
    if (cost.value != ValueId::none)
      value = cost.name + '@' + function.id(function.changes(cost.value).front().commit).abbreviated();
    std::string at = cost.id ? cost.id->abbreviated() : "HEAD";
    cost.function = target_.functions[place];
    linked.push_back({std::move(cost), std::move(value), std::move(at)});
  }
}

const std::vector<SourceFiles::Linked>& SourceFiles::costs(std::size_t place) {
  if (!costs_.contains(place)) {
    const FunctionInfo& info = *target_.functions[place];
    const Dialect& dialect = dialect_of_(info.unit->toolchain.compiler);
    if (dialect.costs() != nullptr) add(Function(*target_.run, info, dialect), place);
  }
  return costs_[place];
}

std::string SourceFiles::source_part(std::size_t file) {
  const std::string_view name = names_.at(file);
  Target in_file{target_.run, {}};
  Part part;
  JsonWriter& json = part.json().key("costs").begin_array();
  for (const std::size_t place : places_[name]) {
    in_file.functions.push_back(target_.functions[place]);
    for (const auto& [cost, value, at] : costs(place)) {
      write_cost(json.begin_object(), cost, name);
      json.field("f", cost.function->name).field("value", value).field("at", at).end_object();
    }
  }
  write_lines(json.end_array(), in_file, name);
  write_coverage(json, coverage(in_file, dialect_of_));
  return part.finish();
}

std::string SourceFiles::opening_part() {
  std::string_view file;
  for (std::size_t place = 0; place < target_.functions.size() && file.empty(); ++place) {
    const std::string_view own = own_file(*target_.functions[place]);
    if (!own.empty() && !costs(place).empty()) file = own;
  }
  Part part;
  part.json().field("file", file);
  return part.finish();
}

}  // namespace irlog::view
