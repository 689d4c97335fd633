#include "compilers/ocaml/command_line.h"

#include <algorithm>

#include "model/text.h"

namespace irlog::ocaml {
namespace {

bool is_among(std::string_view flag, std::string_view list) {
  return std::ranges::count(split(list, ' '), flag) > 0;
}

bool takes_argument(std::string_view flag) {
  return (flag.starts_with("-inline-") && !contains(flag, "=")) ||
         is_among(flag,
                  "- -H -I -afl-inst-ratio -alert -cc -cclib -ccopt -cmi-file -color -dflambda-let -dllib "
                  "-dllpath "
                  "-dump-dir -dump-pass -error-style -for-pack -impl -inline -intf -intf-suffix -intf_suffix "
                  "-match-context-rows -o -open -plugin -pp -ppx -rounds -runtime-variant -save-ir-after "
                  "-stop-after -unbox-closures-factor -w -warn-error");
}

/// It only says what to make of the sources, or asks for some other output.
bool is_about_output(std::string_view flag) {
  return flag.starts_with("-d") || flag.starts_with("-output-") ||
         is_among(flag, "-S -a -annot -bin-annot -c -o -pack -save-ir-after -shared -stop-after -verbose");
}

/// Puts the contents of each `-args FILE` in its place, and parts `-flag=value`.
std::vector<std::string> spelled_out(const std::vector<std::string>& arguments) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    const std::size_t equals = word.find('=');
    if ((word == "-args" || word == "-args0") && i + 1 < arguments.size()) {
      const std::string text = try_read_file(arguments[++i]).value_or("");
      for (const std::string_view line : word == "-args" ? lines_of(text) : split(text, '\0')) {
        if (!line.empty()) words.emplace_back(line);
      }
    } else if (equals != std::string::npos && takes_argument(word.substr(0, equals))) {
      words.insert(words.end(), {word.substr(0, equals), word.substr(equals + 1)});
    } else {
      words.push_back(word);
      if (takes_argument(word) && i + 1 < arguments.size()) words.push_back(arguments[++i]);
    }
  }
  return words;
}

}  // namespace

CommandLine CommandLine::parse(const std::vector<std::string>& arguments) {
  const std::vector<std::string> words = spelled_out(arguments);
  CommandLine command;
  std::string output;
  bool only_compiles = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool paired = takes_argument(word) && i + 1 < words.size();
    const std::string& value = words[paired ? ++i : i];
    const bool is_file = word == "-" || !word.starts_with('-');
    if (is_among(word, "-config -config-var -depend -help --help -i -v -version -vnum -where") ||
        (word == "-stop-after" && is_among(value, "parsing typing"))) {
      return {};
    }
    only_compiles = only_compiles || word == "-c";
    if (word == "-o") output = value;
    if (word == "-impl" || (is_file && value.ends_with(".ml"))) {
      command.sources.push_back({value, fs::path(value).replace_extension()});
    } else if (word == "-intf" || (is_file && value.ends_with(".mli"))) {
      command.has_interfaces = true;
    } else if (is_file) {
      if (value.ends_with(".cmx")) command.objects.emplace_back(value);
    } else if (!is_about_output(word)) {
      command.flags.push_back(word);
      if (paired) command.flags.push_back(value);
    }
  }
  if (only_compiles && !output.empty() && !command.sources.empty())
    command.sources.front().prefix = fs::path(output).replace_extension();
  return command;
}

}  // namespace irlog::ocaml
