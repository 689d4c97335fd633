#include "compilers/rust/command.h"

#include <algorithm>

#include "model/text.h"

namespace irlog::rust {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool takes_value(std::string_view name) {
  if (name.size() == 2) return contains("ACDFLWZlo", name.substr(1));
  return name.starts_with("--") && !is_among(name, {"--test", "--help", "--version", "--verbose"});
}

std::vector<std::string> expanded(const std::vector<std::string>& arguments) {
  std::vector<std::string> words;
  for (const std::string& argument : arguments) {
    const auto file = argument.starts_with('@') ? try_read_file(argument.substr(1)) : std::nullopt;
    if (!file) {
      words.push_back(argument);
      continue;
    }
    for (const std::string_view line : lines_of(*file)) words.emplace_back(line);
  }
  return words;
}

std::string after(const std::string& text, std::size_t at) { return text.substr(std::min(at, text.size())); }

}  // namespace

Command::Command(const std::vector<std::string>& arguments) {
  const std::vector<std::string> words = expanded(arguments);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    Option& option = options_.emplace_back(Option{{}, word, {word}});
    if (!word.starts_with('-') || word == "-") continue;
    const bool is_long = word.starts_with("--");
    option.name = word.substr(0, is_long ? word.find('=') : 2);
    option.value = after(word, option.name.size() + (is_long ? 1 : 0));
    if (word == option.name && takes_value(word) && i + 1 < words.size())
      option.value = option.words.emplace_back(words[++i]);
    if (option.name != "-C" && option.name != "--codegen") continue;
    const std::string key = option.value.substr(0, option.value.find('='));
    option.name = "-C" + key;
    std::ranges::replace(option.name, '_', '-');
    option.value = after(option.value, key.size() + 1);
  }
}

bool Command::has(std::string_view name) const {
  return std::ranges::find(options_, name, &Option::name) != options_.end();
}

std::string Command::last(std::string_view name) const {
  std::string value;
  for (const Option& option : options_) {
    if (option.name == name) value = option.value;
  }
  return value;
}

bool Command::emits(std::initializer_list<std::string_view> kinds) const {
  for (const Option& option : options_) {
    if (option.name != "--emit") continue;
    for (const std::string_view kind : split(option.value, ',')) {
      if (is_among(kind.substr(0, kind.find('=')), kinds)) return true;
    }
  }
  return !has("--emit") && is_among("link", kinds);
}

std::string Command::crate() const {
  std::string name = has("--crate-name") ? last("--crate-name") : fs::path(source()).stem().string();
  std::ranges::replace(name, '-', '_');
  return name;
}

bool Command::makes_code() const {
  const bool asks = std::ranges::any_of(options_, [](const Option& option) {
    return is_among(option.name, {"--explain", "--help", "--version", "-h", "-V"}) ||
           (option.name == "--print" && !is_among(option.value, {"native-static-libs", "link-args"}));
  });
  return !asks && !source().empty() && emits({"link", "obj", "asm", "llvm-ir", "llvm-bc"});
}

bool Command::is_one_module() const {
  const auto is_on = [&](std::string_view name) {
    return has(name) && !is_among(last(name), {"n", "no", "off", "false"});
  };
  if (is_on("-Clto") || is_on("-Clinker-plugin-lto")) return false;
  return has("-Ccodegen-units") ? last("-Ccodegen-units") == "1" && !has("-Cincremental")
                                : emits({"obj", "asm", "llvm-ir", "llvm-bc"});
}

std::vector<std::string> Command::dumping(const fs::path& folder) const {
  std::vector<std::string> words;
  for (const Option& option : options_) {
    if (!is_among(option.name, {"--emit", "--out-dir", "-o", "--json", "--error-format", "--color", "--print",
                                "-Ccodegen-units", "-Cincremental", "-Clto", "-Clinker-plugin-lto"})) {
      words.insert(words.end(), option.words.begin(), option.words.end());
    }
  }
  words.insert(words.end(),
               {emits({"link", "obj", "asm"}) ? "--emit=obj" : "--emit=llvm-bc", "--out-dir", folder,
                "--error-format=short", "-Ccodegen-units=1", "-Cllvm-args=-print-changed"});
  return words;
}

}  // namespace irlog::rust
