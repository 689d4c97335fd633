#include "view/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <iterator>
#include <set>

#include "compilers/backends.h"
#include "system/embedded.h"
#include "view/parts.h"

namespace irlog {
std::vector<EmbeddedFile> viewer_files();
}

namespace irlog::view {
namespace {

constexpr std::string_view opening = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>irlog</title><link rel="icon" href="data:,">
)";

void append_base64(std::string& text, std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i) group |= static_cast<std::uint8_t>(bytes[at + i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[(group >> (18 - 6 * i)) & 63] : '=';
  }
}

/// Names are made of numbers and contents are base64, so no text of the user's meets the HTML parser.
void append_part(std::string& page, std::string_view name, std::string_view part) {
  page += fmt::format(R"(<script type="application/octet-stream" id="{}">)", name);
  append_base64(page, part);
  page += "</script>\n";
}

void require_rules(std::span<const std::string> names, std::span<const Rulebook* const> rulebooks) {
  for (const std::string& name : names) {
    const auto has_it = [&](const Rulebook* rulebook) { return rulebook->named(name) != RuleId::none; };
    if (std::ranges::none_of(rulebooks, has_it)) std::ignore = rulebooks.front()->resolve(name);
  }
}

std::set<RuleId> asked_rules(const Function& function, std::span<const std::string> names) {
  const std::vector<RuleId>& watched = function.info().unit->watched;
  std::set<RuleId> rules(watched.begin(), watched.end());
  for (const std::string& name : names) rules.insert(function.rulebook().named(name));
  rules.erase(RuleId::none);
  return rules;
}

void append_run(std::string& page, std::span<const Target> targets, std::size_t side,
                std::span<const std::string> rules, DialectOf dialect_of) {
  const Target& target = targets[side];
  const auto append = [&](const std::string& name, std::string_view part) {
    append_part(page, side == 0 ? name : "other/" + name, part);
  };
  std::vector<std::string> runs;
  for (const Target& each : targets) runs.push_back(each.run->info().name);
  const std::vector<const Rulebook*> rulebooks = rulebooks_of(target);
  SourceFiles files(target, dialect_of);
  append("index", index_part(target, files, runs));
  for (std::size_t i = 0; i < rulebooks.size(); ++i)
    append(fmt::format("rules/{}", i), rules_part(*rulebooks[i]));
  for (std::size_t i = 0; i < target.functions.size(); ++i) {
    const FunctionInfo& info = *target.functions[i];
    const Function function(*target.run, info, dialect_of(info.unit->toolchain.compiler));
    // A function is for one thread, so the other gets its own. Lineage reads nothing from the run.
    const Function twin(*target.run, info, function.dialect());
    std::future<std::string> lineage = std::async(std::launch::async, lineage_part, std::cref(twin));
    append(fmt::format("function/{}", i), function_part(function));
    files.add(function, i);
    if (targets.size() > 1)
      append(fmt::format("versus/{}", i), versus_part(function, targets[1 - side], dialect_of));
    for (const RuleId rule : asked_rules(function, rules)) {
      append(fmt::format("why/{}/{}", i, number(rule)),
             why_part(function, Question::about_rule(rule, function.rulebook(), function.dialect())));
    }
    if (!function.attachments().decisions.empty())
      append(fmt::format("inlining/{}", i), inlining_part(function));
    if (allocator_of(info.unit->toolchain.compiler) != nullptr)
      append(fmt::format("registers/{}", i), registers_part(function));
    append(fmt::format("lineage/{}", i), lineage.get());
  }
  append("opening", files.opening_part());
  for (std::size_t i = 0; i < files.names().size(); ++i)
    append(fmt::format("source/{}", i), files.source_part(i));
  if (target.functions.size() > 1) append("registers", registers_part(target, dialect_of));
}

}  // namespace

std::string_view viewer_file(std::string_view name) {
  const std::vector<EmbeddedFile> files = viewer_files();
  return std::ranges::find(files, name, &EmbeddedFile::name)->bytes;
}

std::string served_page() {
  return std::string(opening) +
         R"(<link rel="stylesheet" href="viewer.css"><body><script src="viewer.js"></script>)";
}

std::string standalone_page(std::span<const Target> targets, std::span<const std::string> rules,
                            DialectOf dialect_of) {
  std::vector<const Rulebook*> rulebooks;
  for (const Target& target : targets) {
    if (target.functions.empty()) throw Error("there is no function to show in " + target.run->info().name);
    std::ranges::copy(rulebooks_of(target), std::back_inserter(rulebooks));
  }
  require_rules(rules, rulebooks);

  std::string page(opening);
  page += R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; )"
          R"(script-src 'unsafe-inline'; style-src 'unsafe-inline'">)";
  page += fmt::format("\n<style>{}</style><body>\n", viewer_file("viewer.css"));
  for (std::size_t side = 0; side < targets.size(); ++side)
    append_run(page, targets, side, rules, dialect_of);
  page += fmt::format("<script>{}</script>\n", viewer_file("viewer.js"));
  return page;
}

}  // namespace irlog::view
