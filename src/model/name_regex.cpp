#include "model/name_regex.h"

#include <re2/re2.h>

#include <memory>

#include "irlog/error.h"

namespace irlog {

std::string_view short_name(const FunctionKey& key) {
  const std::string_view name = key.name;
  const bool qualified = name.starts_with(key.module) && name.substr(key.module.size()).starts_with('.');
  return qualified ? name.substr(key.module.size() + 1) : name;
}

std::function<bool(const FunctionKey&)> name_regex(std::string_view typed) {
  const auto regex = std::make_shared<RE2>(std::string(typed.substr(1, typed.size() - 2)), RE2::Quiet);
  if (!regex->ok()) throw Error("'" + regex->pattern() + "' is not a regular expression: " + regex->error());
  return [regex](const FunctionKey& key) {
    const std::string name(short_name(key));
    return RE2::PartialMatch(name, *regex) || RE2::PartialMatch(name + '_', *regex);
  };
}

}  // namespace irlog
