#include "compilers/go/sources.h"

#include <simdjson.h>

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace irlog::go {
namespace {

/// The rest of `path`, if it is `folder` or lies in it.
std::optional<std::string_view> below(std::string_view path, std::string_view folder) {
  if (folder.empty() || !path.starts_with(folder)) return std::nullopt;
  path.remove_prefix(folder.size());
  if (!path.empty() && path.front() != '/') return std::nullopt;
  return path.substr(path.empty() ? 0 : 1);
}

/// Applies the first of the compiler's `-trimpath A=>B;C=>D` rewrites that fits.
std::string rewritten(const std::string& path, std::string_view rewrites) {
  for (const std::string_view rewrite : split(rewrites, ';')) {
    const std::size_t arrow = std::min(rewrite.rfind("=>"), rewrite.size());
    const auto rest = below(path, rewrite.substr(0, arrow));
    if (!rest) continue;
    const std::string to(rewrite.substr(std::min(arrow + 2, rewrite.size())));
    return to + (to.empty() || rest->empty() ? "" : "/") + std::string(*rest);
  }
  return path;
}

/// The module cache spells a capital as `!` and the small letter.
std::string escaped_for_module_cache(std::string_view name) {
  const std::size_t module_end = name.find('/', name.find('@'));
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto c = static_cast<unsigned char>(name[i]);
    const bool capital = i < module_end && std::isupper(c) != 0;
    result += capital ? std::string{'!', static_cast<char>(std::tolower(c))} : std::string(1, name[i]);
  }
  return result;
}

}  // namespace

Sources::Sources(const Plan& plan, const std::vector<std::string>& arguments) : plan_(plan) {
  const auto flag = std::ranges::find(arguments, "-trimpath");
  const std::string rewrites = arguments.end() - flag > 1 ? flag[1] : "";
  for (const std::string& argument : arguments) {
    if (!argument.ends_with(".go")) continue;
    const fs::path input = fs::absolute(argument).lexically_normal();
    inputs_[rewritten(input, rewrites)] = input;
  }
  simdjson::dom::parser parser;
  simdjson::dom::object replacements;
  if (plan.overlay.empty() || parser.load(plan.overlay)["Replace"].get(replacements) != simdjson::SUCCESS)
    return;
  for (const auto [from, to] : replacements) {
    if (to.is_string()) overlay_[fs::absolute(from).lexically_normal()] = to.get_string().value_unsafe();
  }
}

fs::path Sources::locate(std::string_view reported) const {
  if (const auto rest = below(reported, "$GOROOT")) return plan_.goroot / *rest;
  if (reported.starts_with('/')) return reported;
  for (std::size_t i = 0; i + 1 < plan_.modules.size(); i += 2) {
    if (const auto rest = below(reported, plan_.modules[i])) return fs::path(plan_.modules[i + 1]) / *rest;
  }
  if (contains(reported, "@")) return plan_.module_cache / escaped_for_module_cache(reported);
  if (reported.starts_with("./")) return fs::absolute(reported).lexically_normal();
  return plan_.goroot / "src" / reported;
}

std::string Sources::name_of(const fs::path& path) const {
  std::vector<fs::path> roots{plan_.goroot / "src", plan_.module_cache};
  // Several main modules, as in a workspace, may each have a file of one name.
  if (plan_.modules.size() == 2) roots.emplace_back(plan_.modules.back());
  roots.push_back(fs::current_path());
  for (const fs::path& root : roots) {
    if (const auto rest = below(path.native(), root.native())) return std::string(*rest);
  }
  return path;
}

Sources::File Sources::find(std::string_view reported) const {
  if (base_name(reported).starts_with('<')) return {std::string(base_name(reported)), std::nullopt};
  const fs::path path = locate(reported);
  if (const auto input = inputs_.find(reported); input != inputs_.end())
    return {name_of(path), try_read_file(input->second)};
  // A `//line` comment can name any file. Only Go sources and the package's own are taken in.
  const bool beside = std::ranges::any_of(inputs_, [&](const auto& input) {
    return input.second.parent_path() == path.lexically_normal().parent_path();
  });
  if (path.extension() != ".go" && !beside) return {name_of(path), std::nullopt};
  const auto replaced = overlay_.find(path);
  return {name_of(path), try_read_file(replaced == overlay_.end() ? path : replaced->second)};
}

}  // namespace irlog::go
