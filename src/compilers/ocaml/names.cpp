#include "compilers/ocaml/names.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "model/text.h"

namespace irlog::ocaml {
namespace {

/// Names would otherwise grow with the depth of a chain of continuations.
constexpr std::size_t longest_prefix = 60;

std::uint32_t find(const std::unordered_map<std::uint32_t, std::uint32_t>& numbers,
                   std::optional<std::uint32_t> key) {
  const auto found = key ? numbers.find(*key) : numbers.end();
  return found == numbers.end() ? nowhere : found->second;
}

}  // namespace

std::string written_name(std::string_view module) {
  constexpr std::string_view program = "Dune__exe__";
  std::string name(module.substr(module.starts_with(program) ? program.size() : 0));
  for (std::size_t at = 0; (at = name.find("__", at)) != std::string::npos && at + 2 < name.size(); ++at) {
    if (std::isupper(static_cast<unsigned char>(name[at + 2])) != 0) name.replace(at, 2, ".");
  }
  return name;
}

std::string module_of_file(std::string_view path) {
  std::string name(split(base_name(path), '.').front());
  if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

FunctionNames::FunctionNames(std::string module) : module_(std::move(module)), names_{"(toplevel)"} {}

std::uint32_t FunctionNames::with_stamp(std::uint32_t stamp) const { return find(by_stamp_, stamp); }

std::uint32_t FunctionNames::name(std::string_view name, std::uint32_t parent) {
  std::string prefix = parent == 0 ? "" : names_[parent] + '.';
  // A `fun` in a `fun` is numbered among those of the nearest function that has a name.
  const std::size_t last = prefix.rfind('.', prefix.size() - 2) + 1;
  const std::string_view inner = std::string_view(prefix).substr(last);
  if (inner == "fun." || inner.starts_with("fun_") || prefix.size() > longest_prefix) prefix.resize(last);
  const std::string wanted = prefix.append(name.empty() ? "fun" : name);
  std::string text = wanted;
  while (!repeats_.try_emplace(text, 1).second) text = wanted + '_' + std::to_string(++repeats_[wanted]);
  names_.push_back(std::move(text));
  return count() - 1;
}

std::uint32_t FunctionNames::add(std::uint32_t stamp, std::string_view name, std::uint32_t parent) {
  return by_stamp_[stamp] = this->name(name, parent);
}

std::vector<FunctionNames::Outline> FunctionNames::outlines(const Dump& dump,
                                                            const std::vector<Definition>& definitions) {
  std::vector<Outline> result;
  for (std::uint32_t i = 1; i < definitions.size(); ++i) {
    const Definition& definition = definitions[i];
    std::string parameters;
    for (const std::uint32_t term : definition.parameters)
      parameters.append(Variable::parse(dump.terms[term].atom).value_or(Variable()).stem).append(" ");
    // Flambda does not keep the name of a functor.
    const bool functor = definition.marked("functor");
    result.push_back({std::string(definitions[definition.parent].name),
                      std::string(functor ? "functor" : definition.name), std::move(parameters),
                      definition.name.empty() && !functor ? definition.source_order : i, i});
  }
  std::ranges::stable_sort(result, {}, &Outline::order);
  return result;
}

/// Those that look alike pair in source order, provided that there are as many of them as before.
void FunctionNames::pair_with_lambda(std::vector<Outline> now, std::vector<std::uint32_t>& numbers) {
  for (int detail = 2; detail >= 0; --detail) {
    std::map<std::string, std::pair<std::vector<Outline*>, std::vector<Outline*>>> alike;
    const auto key = [&](const Outline& outline) {
      return outline.name + ' ' + (detail > 0 ? outline.parameters : "") + (detail > 1 ? outline.parent : "");
    };
    for (Outline& outline : lambda_) alike[key(outline)].first.push_back(&outline);
    for (Outline& outline : now) alike[key(outline)].second.push_back(&outline);
    for (const auto& [text, sides] : alike) {
      if (sides.first.size() != sides.second.size() || text == " ") continue;
      for (std::size_t i = 0; i < sides.first.size(); ++i)
        numbers[std::exchange(sides.second[i]->place, nowhere)] =
            std::exchange(sides.first[i]->place, nowhere);
    }
    for (auto* side : {&lambda_, &now})
      std::erase_if(*side, [](const Outline& o) { return o.place == nowhere; });
  }
}

std::vector<std::uint32_t> FunctionNames::identify(const Dump& dump,
                                                   const std::vector<Definition>& definitions) {
  std::vector<std::uint32_t> numbers(definitions.size(), nowhere);
  numbers.front() = 0;
  if (dump.stage == Stage::flambda && !std::exchange(flambda_, true))
    pair_with_lambda(outlines(dump, definitions), numbers);
  std::vector<bool> taken(count() + definitions.size());
  for (std::size_t i = 1; i < definitions.size(); ++i) {
    const Definition& definition = definitions[i];
    std::optional<std::uint32_t> parameter;
    if (!flambda_ && !definition.parameters.empty())
      parameter = Variable::parse(dump.terms[definition.parameters.front()].atom).value_or(Variable()).stamp;
    std::uint32_t& number = numbers[i];
    if (number == nowhere) number = find(by_stamp_, definition.stamp);
    if (number == nowhere) number = find(by_parameter_, parameter);
    if (number == nowhere || taken[number]) {
      const bool stub = definition.marked("stub") && !definition.name.empty();
      number = name(std::string(definition.name) + (stub ? "_stub" : ""), numbers[definition.parent]);
    }
    taken[number] = true;
    if (definition.stamp) by_stamp_[*definition.stamp] = number;
    if (parameter) by_parameter_[*parameter] = number;
  }
  if (dump.stage == Stage::lambda) {
    lambda_ = outlines(dump, definitions);
    for (Outline& outline : lambda_) outline.place = numbers[outline.place];
  }
  return numbers;
}

}  // namespace irlog::ocaml
