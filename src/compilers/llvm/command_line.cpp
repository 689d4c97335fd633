#include "compilers/llvm/command_line.h"

#include <algorithm>
#include <cctype>

#include "model/names.h"
#include "model/text.h"
#include "system/files.h"

namespace irlog::llvm {
namespace {

bool among(std::string_view word, std::initializer_list<std::string_view> patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return glob_matches(pattern, word); });
}

/// A response file can name itself.
void expand(const std::string& word, int depth, std::vector<std::string>& into) {
  const auto text = word.starts_with('@') && depth < 4 ? try_read_file(word.substr(1)) : std::nullopt;
  if (!text) return into.push_back(word);
  for (const std::string& inner : words_in(*text)) expand(inner, depth + 1, into);
}

bool is_source(std::string_view path, std::string_view language) {
  if (!language.empty() && language != "none") return !among(language, {"*-header", "assembler*"});
  return among(path, {"*.c", "*.cc", "*.cp", "*.cpp", "*.cxx", "*.c++", "*.C", "*.CC", "*.CPP", "*.cppm",
                      "*.i", "*.ii", "*.m", "*.mm", "*.ll", "*.bc", "*.cl", "*.cu", "*.hip"});
}

bool takes_next(std::string_view option) {
  return among(option, {"-o",          "-x",
                        "-MF",         "-MT",
                        "-MQ",         "-MJ",
                        "-include",    "-include-pch",
                        "-imacros",    "-D",
                        "-U",          "-I",
                        "-L",          "-l",
                        "-isystem",    "-iquote",
                        "-isysroot",   "-target",
                        "-mllvm",      "-Xlinker",
                        "-Xassembler", "-main-file-name",
                        "-triple",     "-dependency-file"});
}

bool runs_no_pass(std::string_view option) {
  return among(option, {"-E", "-M", "-MM", "-###", "-fsyntax-only", "--version", "-help", "--help",
                        "--analyze", "--precompile", "-emit-ast", "-emit-pch", "-cc1as", "-print-*",
                        "--print-*", "-dumpversion", "-dumpmachine", "--driver-mode=cl"});
}

}  // namespace

CommandLine::CommandLine(Tool tool, std::vector<std::string> words) : tool(tool), words(std::move(words)) {
  std::vector<std::string> arguments;
  for (std::size_t i = 1; i < this->words.size(); ++i) expand(this->words[i], 0, arguments);
  if (tool == Tool::clang) {
    read_clang(arguments);
  } else {
    read_opt(arguments);
  }
}

void CommandLine::read_option(const std::string& word, const std::string& value) {
  if (word.starts_with("-o") && !among(word, {"-objc*", "-opt-*", "-object*"})) output = value;
  if (word == "-S" || (word == "-c" && suffix.empty())) suffix = word == "-S" ? ".s" : ".o";
  if (among(word, {"-flto", "-flto=*", "-fno-lto"})) pre_link = word != "-fno-lto";
  records_itself = records_itself || among(word, {"-*record-command-line", "-*record-gcc-switches"});
}

void CommandLine::read_clang(const std::vector<std::string>& arguments) {
  std::string language;
  bool idle = among(base_name(words.front()), {"clang-cl*", "clang-cpp*"});
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (word == "-" || !word.starts_with('-')) {
      if (is_source(word, language)) sources.push_back(word);
      if (is_linked(word)) linked.push_back(word);
      continue;
    }
    const std::string value = takes_next(word) && i + 1 < arguments.size() ? arguments[++i] : word.substr(2);
    if (word.starts_with("-x")) language = value;
    read_option(word, value);
    idle = idle || runs_no_pass(word);
  }
  if (!suffix.empty() && std::ranges::count(arguments, "-emit-llvm") > 0)
    suffix = suffix == ".s" ? ".ll" : ".bc";
  records_itself = records_itself && arguments.front() != "-cc1";
  if (idle) sources.clear();
  if (idle) linked.clear();
}

void CommandLine::read_opt(const std::vector<std::string>& arguments) {
  sources = {"-"};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (among(word, {"-version", "--version", "-h", "-help*", "--help*", "*-print-passes"}))
      return sources.clear();
    if (word == "-o" && i + 1 < arguments.size()) {
      output = arguments[++i];
    } else if (!word.starts_with('-') && fs::is_regular_file(word)) {
      sources = {word};
    }
  }
}

std::vector<std::string> CommandLine::with(const std::vector<std::string>& options) const {
  std::vector<std::string> result = words;
  result.insert(result.begin() + (words.size() > 1 && words[1] == "-cc1" ? 2 : 1), options.begin(),
                options.end());
  return result;
}

std::string CommandLine::output_of(std::string_view source) const {
  if (!output.empty() || tool == Tool::opt) return output == "-" ? "" : output;
  return suffix.empty() ? "a.out" : fs::path(source).stem().native() + suffix;
}

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  bool within = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool space = quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0;
    if (!std::exchange(within, !space) && !space) words.emplace_back();
    if (c == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (!space) {
      words.back() += c;
    }
  }
  return words;
}

bool is_linked(std::string_view path) { return among(path, {"*.o", "*.lo", "*.obj", "*.a"}); }

bool is_configuration_test(std::string_view path) {
  return among(path, {"*/CMakeFiles/CMakeTmp/*", "*/CMakeFiles/CMakeScratch/*", "*/CMake*CompilerId.*",
                      "*/CMake*CompilerABI.*", "*/meson-private/*", "*/conftest.*"});
}

}  // namespace irlog::llvm
