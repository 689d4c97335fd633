#include "compilers/go/command_line.h"

#include <algorithm>

#include "model/text.h"

namespace irlog::go {
namespace {

bool among(std::string_view word, std::string_view words) {
  return !word.empty() && contains(words, ' ' + std::string(word) + ' ');
}

// From 'go help build' and 'go help testflag', for 1.19 to 1.26.
constexpr std::string_view load_flags =
    " asan asmflags buildmode buildvcs compiler gccgoflags gcflags installsuffix ldflags linkshared mod "
    "modfile"
    " msan overlay p pgo race tags trimpath ";
constexpr std::string_view variant_flags = " cover covermode coverpkg fuzz ";
constexpr std::string_view flags_with_values =
    " C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode coverpkg"
    " coverprofile cpu cpuprofile debug-actiongraph debug-runtime-trace debug-trace exec fuzz "
    "fuzzminimizetime"
    " fuzztime gccgoflags gcflags installsuffix ldflags list memprofile memprofilerate mod modfile "
    "mutexprofile"
    " mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle skip tags timeout toolexec"
    " trace vet ";
constexpr std::string_view switches =
    " a artifacts asan benchmem buildvcs c cover failfast fullpath i json linkshared modcacherw msan n race"
    " short trimpath v work x ";

struct Flag {
  std::string name;
  std::optional<std::string> value;

  explicit Flag(std::string_view word) {
    word.remove_prefix(word.starts_with("--") ? 2 : 1);
    if (word.starts_with("test.")) word.remove_prefix(5);
    const std::size_t equals = word.find('=');
    name = word.substr(0, equals);
    if (equals != std::string_view::npos) value = word.substr(equals + 1);
  }
};

/// Returns false for a flag that irlog takes out of the command.
bool note_flag(const Flag& flag, CommandLine& command) {
  const std::string spelled = '-' + flag.name + (flag.value ? '=' + *flag.value : "");
  if (among(flag.name, load_flags)) command.load_flags.push_back(spelled);
  if (among(flag.name, variant_flags)) command.variant_flags.push_back(spelled);
  if (flag.name == "coverprofile") command.variant_flags.emplace_back("-cover");
  if (flag.name == "n") command.dry_run = flag.value != "false";
  if (!flag.value) return true;
  if (flag.name == "overlay") command.overlay = *flag.value;
  if (flag.name == "compiler") command.other_compiler = *flag.value != "gc";
  if (flag.name == "toolexec") command.toolexec = flag.value;
  if (flag.name == "debug-actiongraph") command.action_graph = *flag.value;
  if (flag.name == "C") command.folder = *flag.value;
  return !among(flag.name, " C debug-actiongraph toolexec ");
}

}  // namespace

CommandLine CommandLine::parse(const std::vector<std::string>& arguments) {
  CommandLine command;
  bool flags_over = false;
  bool packages_over = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    const bool testing = command.verb == "test";
    if (!flags_over && word.size() > 1 && word.front() == '-') {
      Flag flag(word);
      const std::size_t first = i;
      if (!flag.value && among(flag.name, flags_with_values) && i + 1 < arguments.size())
        flag.value = arguments[++i];
      if (note_flag(flag, command))
        command.rest.insert(command.rest.end(), &arguments[first], &arguments[i] + 1);
      flags_over = word == "--" || (testing && flag.name == "args");
      // `go test` takes flags after its packages too. One that it does not know is the test's own.
      const bool known = among(flag.name, flags_with_values) || among(flag.name, switches);
      if (testing && (!known || !command.packages.empty())) packages_over = true;
    } else if (command.verb.empty()) {
      command.verb = word;
    } else {
      command.rest.push_back(word);
      flags_over = flags_over || !testing;
      // `go run` takes one package or some files, and the rest is the program's.
      if (command.verb == "run" && !command.packages.empty()) {
        packages_over = packages_over || !word.ends_with(".go") || !command.packages.front().ends_with(".go");
      }
      if (!packages_over) command.packages.push_back(word);
    }
  }
  return command;
}

void CommandLine::add_defaults(std::string_view goflags) {
  CommandLine defaults;
  for (const std::string& word : split_quoted(goflags)) {
    if (word.starts_with('-')) note_flag(Flag(word), defaults);
  }
  if (!toolexec) toolexec = defaults.toolexec;
  if (overlay.empty()) overlay = defaults.overlay;
  dry_run = dry_run || defaults.dry_run;
  other_compiler = other_compiler || defaults.other_compiler;
}

bool CommandLine::compiles() const {
  return among(verb, " build install run test ") && !dry_run && !other_compiler;
}

std::vector<std::string> split_quoted(std::string_view text) {
  std::vector<std::string> words;
  while (!(text = trimmed(text)).empty()) {
    const bool quoted = text.front() == '"' || text.front() == '\'';
    const std::size_t begin = quoted ? 1 : 0;
    const std::size_t end =
        std::min(quoted ? text.find(text.front(), 1) : text.find_first_of(" \t\r\n"), text.size());
    words.emplace_back(text.substr(begin, end - begin));
    text.remove_prefix(std::min(end + begin, text.size()));
  }
  return words;
}

std::string quote(const std::string& word) {
  if (word.find_first_of(" \t\r\n'\"") == std::string::npos) return word;
  const char mark = contains(word, "'") ? '"' : '\'';
  return mark + word + mark;
}

}  // namespace irlog::go
