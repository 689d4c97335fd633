#include "compilers/ghc/core_source.h"

#include <algorithm>
#include <vector>

#include "compilers/ghc/core_names.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

/// A dump is data, and must not lead the reader to any file that it likes.
bool is_plain_source_path(const fs::path& path) {
  return path.is_relative() && path.extension() == ".hs" && std::ranges::count(path, "..") == 0;
}

bool declares(std::string_view source, std::string_view module) {
  for (const std::string_view line : lines_of(source)) {
    if (line != "module" && !line.starts_with("module ")) continue;
    const std::string_view rest =
        trimmed(source.substr(static_cast<std::size_t>(line.data() - source.data()) + 6));
    return rest.substr(0, rest.find_first_of(" (\r\n")) == module;
  }
  return module == "Main";
}

/// The name that a line at the margin defines, or nothing.
std::string_view defined_by(std::string_view line) {
  if (contains(line.substr(0, line.find(" =")), "::")) return {};
  const std::vector<std::string_view> words = split(line, ' ');
  const std::string_view first = words.front();
  const std::string_view second = words.size() > 1 ? words[1] : "";
  if (first.size() > 2 && first.front() == '(' && is_operator(first.substr(1, first.size() - 2)))
    return first.substr(1, first.size() - 2);
  if (second.size() > 2 && second.front() == '`') return second.substr(1, second.size() - 2);
  if (is_operator(first)) return {};
  return is_operator(second) && second != "=" && second != "|" ? second : first;
}

}  // namespace

std::optional<SourceText> find_source(std::string_view module, const fs::path& dump, std::string_view named) {
  std::string path(module);
  std::ranges::replace(path, '.', '/');
  path += ".hs";
  const fs::path folder = dump.parent_path();
  for (const std::string_view name : {named, std::string_view(path), base_name(path)}) {
    if (!is_plain_source_path(name)) continue;
    for (const fs::path& base : {folder, folder / "..", fs::path()}) {
      std::optional<std::string> text = try_read_file(base / name);
      if (text && declares(*text, module))
        return SourceText{fs::path(name).lexically_normal(), std::move(*text)};
    }
  }
  return std::nullopt;
}

std::unordered_map<std::string, std::uint32_t> definitions_in(std::string_view source) {
  std::unordered_map<std::string, std::uint32_t> lines;
  std::uint32_t number = 0;
  bool in_comment = false;
  for (const std::string_view line : lines_of(source)) {
    ++number;
    in_comment = in_comment || line.starts_with("{-");
    if (!in_comment && !line.empty() && line.front() != ' ' && line.front() != '\t') {
      if (const std::string_view name = defined_by(line); !name.empty()) lines.emplace(name, number);
    }
    in_comment = in_comment && !contains(line, "-}");
  }
  return lines;
}

}  // namespace irlog::ghc
