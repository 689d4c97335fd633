#include "command.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "model/names.h"
#include "model/text.h"
#include "outline.h"

namespace irlog {
namespace {

Outline outline_of(const CLI::App& app) {
  Outline outline{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* defined : app.get_options()) {
    if (defined == app.get_help_ptr() && app.get_parent() != nullptr) continue;
    Outline::Option option{.help = defined->get_description(),
                           .repeats = defined->get_items_expected_max() > 1};
    for (const std::string& name : defined->get_snames()) option.names.push_back('-' + name);
    for (const std::string& name : defined->get_lnames()) option.names.push_back("--" + name);
    if (defined->get_expected_max() > 0 && defined->get_type_size_max() > 0)
      option.placeholder = option.names.empty() ? defined->get_name() : defined->get_type_name();
    outline.options.push_back(std::move(option));
  }
  for (const CLI::App* command : app.get_subcommands({})) outline.commands.push_back(outline_of(*command));
  return outline;
}

std::vector<std::string> subcommand_names(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  return names;
}

/// Allows git's habits: options before the command, `-5` for `-n 5`, and `help COMMAND`.
void normalise(std::vector<std::string>& words, const CLI::App& app) {
  const std::vector<std::string> commands = subcommand_names(app);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const std::vector<std::string> take_values{"--store", "-r", "--run", "-f",       "--func",
                                             "-L",      "-S", "-n",    "--author", "--pass"};
  const auto is_value = [&](std::size_t i) {
    return i > 0 && std::ranges::count(take_values, words[i - 1]) > 0;
  };
  std::size_t first = words.size();
  for (std::size_t i = words.size(); i-- > 0;) {
    if (is_value(i)) continue;
    if (!words[i].starts_with('-')) first = i;
    if (words[i].starts_with('-') && parse_count(std::string_view(words[i]).substr(1)))
      words[i].insert(1, "n");
    if (words[i] == "--color") words[i] += "=always";
  }
  if (first < words.size() && std::ranges::count(commands, words[first]) > 0) {
    const bool has_commands = !subcommand_names(*app.get_subcommand(words[first])).empty();
    const std::size_t count =
        has_commands && first + 1 < words.size() && !words[first + 1].starts_with('-') ? 2 : 1;
    const auto at = words.begin() + static_cast<std::ptrdiff_t>(first);
    std::rotate(words.begin(), at, at + static_cast<std::ptrdiff_t>(count));
  } else if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("-L"); })) {
    words.insert(words.begin(), "log");
  } else if (first < words.size()) {
    throw UsageError("no command '" + words[first] + '\'',
                     did_you_mean(words[first], commands, "'irlog --help' lists them"));
  }
}

}  // namespace

int Command::run(std::vector<std::string> words, const std::function<void(Command)>& define) {
  CLI::App app("git log and git blame for what a compiler does to a program", "irlog");
  app.set_version_flag("--version", "irlog " IRLOG_VERSION);
  app.footer("'irlog -L WHAT' is short for 'irlog log -L WHAT'. 'irlog COMMAND --help' says more.");
  Action chosen;
  define(Command(app, chosen));
  // Only the build and the shells' scripts ask for these two.
  if (words == std::vector<std::string>{"--manual"}) {
    std::cout << manual(outline_of(app), IRLOG_VERSION);
    return 0;
  }
  if (words.size() == 2 && words.front() == "--complete") {
    std::cout << completions(outline_of(app), words.back());
    return 0;
  }
  normalise(words, app);
  const std::string help = "'irlog " +
                           (words.empty() || words.front().starts_with('-') ? "" : words.front() + ' ') +
                           "--help' shows the usage";
  const bool records = !words.empty() && words.front() == "record";
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ExtrasError& /*error*/) {
    throw UsageError("unexpected: " + shell_command(app.remaining(true)),
                     records ? "the build comes after --, as in 'irlog record -- go build'" : help);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    throw UsageError(error.what(), help);
  }
  if (chosen) return chosen();
  std::cerr << app.help();
  return 2;
}

Command Command::subcommand(const std::string& name, const std::string& description) const {
  app_->require_subcommand(0, 1);
  return {*app_->add_subcommand(name, description)->footer(""), *chosen_};
}

void Command::flag(const std::string& names, bool& target, const std::string& help) const {
  app_->add_flag(names, target, help);
}

void Command::option(const std::string& names, const std::string& placeholder, std::string& target,
                     const std::string& help) const {
  app_->add_option(names, target, help)->type_name(placeholder);
}

void Command::option(const std::string& names, const std::string& placeholder,
                     std::optional<std::uint32_t>& target, const std::string& help) const {
  app_->add_option_function<std::uint32_t>(
          names, [&](const std::uint32_t& count) { target = count; }, help)
      ->type_name(placeholder);
}

void Command::option(const std::string& names, const std::string& placeholder, std::optional<double>& target,
                     const std::string& help) const {
  app_->add_option_function<double>(
          names, [&](const double& amount) { target = amount; }, help)
      ->type_name(placeholder);
}

void Command::option(const std::string& names, const std::string& placeholder,
                     std::vector<std::string>& target, const std::string& help) const {
  app_->add_option(names, target, help)->type_name(placeholder)->allow_extra_args(!names.starts_with('-'));
}

void Command::examples(const std::string& text) const { app_->footer("Examples:\n" + text); }

void Command::action(Action action) const {
  app_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
}

}  // namespace irlog
