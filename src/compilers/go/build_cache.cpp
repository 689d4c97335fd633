#include "compilers/go/build_cache.h"

#include <fmt/format.h>
#include <sha2.h>
#include <simdjson.h>

#include <array>
#include <charconv>

#include "model/text.h"

namespace irlog::go {
namespace {

/// A build id begins with the first 120 bits of the action's id, in base 64.
std::string leading_digits(std::string_view id) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  std::string digits;
  for (std::size_t i = 0; i + 1 < id.size(); i += 2) {
    digits += fmt::format("{:03x}", alphabet.find(id[i]) << 6 | alphabet.find(id[i + 1]));
  }
  return digits;
}

/// Go counts an action as cached only if what the compiler printed is too, under this key.
std::string printed_output_key(const std::string& digits) {
  std::vector<std::uint8_t> bytes{'s', 'u', 'b', 'k', 'e', 'y', ':'};
  for (std::size_t i = 0; i + 1 < digits.size(); i += 2) {
    std::from_chars(&digits[i], &digits[i] + 2, bytes.emplace_back(), 16);
  }
  bytes.insert(bytes.end(), {'s', 't', 'd', 'o', 'u', 't'});
  std::array<char, SHA256_DIGEST_STRING_LENGTH> hex{};
  return SHA256Data(bytes.data(), bytes.size(), hex.data());
}

std::string text_at(simdjson::dom::element object, std::string_view key) {
  std::string_view text;
  return object[key].get(text) == simdjson::SUCCESS ? std::string(text) : "";
}

}  // namespace

std::optional<std::vector<Action>> read_actions(const fs::path& graph) {
  simdjson::dom::parser parser;
  simdjson::dom::array entries;
  if (parser.load(graph).get(entries) != simdjson::SUCCESS) return std::nullopt;
  std::vector<Action> actions;
  for (const simdjson::dom::element entry : entries) {
    if (text_at(entry, "Mode") != "build") continue;
    const std::string id = text_at(entry, "ActionID");
    // Until there is an output, the action's id stands in for its content's.
    actions.push_back(
        {text_at(entry, "Package"), id, !id.empty() && !text_at(entry, "BuildID").ends_with(id)});
  }
  return actions;
}

std::vector<fs::path> read_outputs(const fs::path& graph) {
  simdjson::dom::parser parser;
  simdjson::dom::array entries;
  std::vector<fs::path> outputs;
  if (parser.load(graph).get(entries) != simdjson::SUCCESS) return outputs;
  for (const simdjson::dom::element entry : entries) {
    const std::string mode = text_at(entry, "Mode");
    const std::string target = text_at(entry, "Target");
    if ((mode.ends_with("-install") || mode == "test build") && !target.empty() &&
        !target.starts_with("$WORK"))
      outputs.emplace_back(target);
  }
  return outputs;
}

fs::path BuildCache::path_of(const std::string& digits, const char* suffix) const {
  return folder_ / digits.substr(0, 2) / (digits + suffix);
}

std::optional<std::string> BuildCache::find(const Action& action) const {
  const std::string leading = leading_digits(action.id);
  if (leading.empty()) return std::nullopt;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / leading.substr(0, 2), missing)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(leading) && name.ends_with("-a")) return name.substr(0, name.size() - 2);
  }
  return std::nullopt;
}

void BuildCache::forget(const Action& action) const {
  if (const auto digits = find(action)) fs::remove(path_of(*digits, "-a"));
}

void BuildCache::adopt_entry(const std::string& digits, const BuildCache& other) const {
  // v1 ACTION OUTPUT SIZE TIME
  const std::string entry = try_read_file(other.path_of(digits, "-a")).value_or("");
  const std::vector<std::string_view> fields = split(entry, ' ');
  if (fields.size() < 3 || fields[0] != "v1" || fields[2].size() != digits.size()) return;
  const std::string output(fields[2]);
  // Whatever cannot be had is compiled again. An output is named by its hash and never rewritten,
  // so it can be shared; an entry is rewritten in place, so it cannot.
  std::error_code failed;
  fs::create_directories(path_of(output, "-d").parent_path());
  fs::create_hard_link(other.path_of(output, "-d"), path_of(output, "-d"), failed);
  if (failed) fs::copy_file(other.path_of(output, "-d"), path_of(output, "-d"), failed);
  fs::create_directories(path_of(digits, "-a").parent_path());
  fs::copy_file(other.path_of(digits, "-a"), path_of(digits, "-a"), failed);
}

void BuildCache::adopt(const Action& action, const BuildCache& other) const {
  if (find(action)) return;
  if (const auto digits = other.find(action)) {
    adopt_entry(printed_output_key(*digits), other);
    adopt_entry(*digits, other);
  }
}

}  // namespace irlog::go
