#include <algorithm>
#include <set>

#include "model/name_regex.h"
#include "model/names.h"
#include "model/text.h"
#include "store/attachments_codec.h"
#include "store/history_codec.h"
#include "store/run_state.h"

namespace irlog {
namespace {

/// Keeps the functions that `typed` names best.
class BestMatches {
 public:
  explicit BestMatches(std::string_view typed) : typed_(typed) {}

  void consider(const FunctionInfo& function) {
    NameMatch match = match_name(typed_, function.key.name);
    // A module's name may have dots of its own.
    if (match == NameMatch::none && glob_matches(typed_, short_name(function.key)))
      match = NameMatch::pattern;
    if (match < best_) found.clear();
    best_ = std::min(best_, match);
    if (match == best_ && match != NameMatch::none) found.push_back(&function);
  }

  std::vector<const FunctionInfo*> found;

 private:
  std::string_view typed_;
  NameMatch best_ = NameMatch::none;
};

/// The longest name that `typed` ends with, else all names that end with `typed`.
std::vector<std::string> files_named(const std::string& typed, const std::set<std::string>& names) {
  std::string longest;
  std::vector<std::string> longer;
  for (const std::string& name : names) {
    if ((typed == name || typed.ends_with('/' + name)) && name.size() > longest.size()) longest = name;
    if (name.ends_with('/' + typed)) longer.push_back(name);
  }
  return longest == typed || (longer.empty() && !longest.empty()) ? std::vector{longest} : longer;
}

}  // namespace

Run::Run(std::unique_ptr<State> state) : state_(std::move(state)) {}
Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

const RunInfo& Run::info() const { return state_->manifest.info; }

std::vector<const Unit*> Run::units() const {
  state_->spell_all();
  std::vector<const Unit*> units;
  units.reserve(state_->directory().units.size());
  for (std::size_t index = 0; index < state_->directory().units.size(); ++index) {
    units.push_back(&state_->unit(index));
  }
  return units;
}

std::vector<const FunctionInfo*> Run::functions() const {
  std::vector<const FunctionInfo*> functions;
  for (const Unit* unit : units()) {
    for (const FunctionInfo& function : unit->functions) functions.push_back(&function);
  }
  return functions;
}

std::vector<const FunctionInfo*> Run::select(std::string_view name) const {
  for (const std::string_view key : {name, name.substr(0, name.rfind('#'))}) {
    for (const FunctionInfo* function : state_->spelled(std::string(key))) {
      if (function->name == name) return {function};
    }
  }
  if (is_regex(name)) {
    std::vector<const FunctionInfo*> found = functions();
    std::erase_if(found,
                  [fits = name_regex(name)](const FunctionInfo* function) { return !fits(function->key); });
    if (found.empty())
      throw Error("no function in " + info().name + " matches " + std::string(name), "'irlog ls' lists them");
    return found;
  }
  BestMatches matches(name);
  const std::string stem = name_stem(name);
  for (const std::uint32_t index : state_->names().units_with(NameIndex::Kind::stem, stem)) {
    for (const FunctionInfo& function : state_->unit(index).functions) {
      if (contains(function.key.name, stem)) matches.consider(function);
    }
  }
  if (contains(name, "*") &&
      (matches.found.empty() || match_name(name, matches.found.front()->key.name) == NameMatch::pattern)) {
    matches.found.clear();
    for (const FunctionInfo* function : functions()) matches.consider(*function);
  }
  for (const FunctionInfo* function : matches.found) {
    if (function->name.empty()) state_->spelled(function->key.name);
  }
  if (!matches.found.empty()) return matches.found;

  std::vector<std::string> names;
  for (const FunctionInfo* function : functions()) names.push_back(function->name);
  throw Error("no function '" + std::string(name) + "' in " + info().name,
              did_you_mean(name, names, "'irlog ls' lists all " + with_commas(names.size())));
}

std::pair<std::string, std::vector<const FunctionInfo*>> Run::select_lines(std::string_view file,
                                                                           std::uint32_t first_line,
                                                                           std::uint32_t last_line) const {
  const auto indexes = state_->names().units_with(NameIndex::Kind::file, base_name(file));
  std::set<std::string> names;
  for (const std::uint32_t index : indexes) {
    for (const SourceFile& source : state_->unit(index).files) names.insert(source.name);
  }
  const std::vector<std::string> fits = files_named(fs::path(file).lexically_normal().native(), names);
  if (fits.size() > 1)
    throw Error("several files are called '" + std::string(file) + '\'', did_you_mean(file, fits));
  if (fits.empty()) {
    std::string advice;
    for (const Unit* unit : units()) {
      for (const SourceFile& source : unit->files) names.insert(source.name);
      if (advice.empty()) advice = unit->fact("positions");
    }
    throw Error("no code in " + info().name + " is from '" + std::string(file) + '\'',
                did_you_mean(file, {names.begin(), names.end()}, advice));
  }
  std::vector<const FunctionInfo*> found;
  for (const std::uint32_t index : indexes) {
    const Unit& unit = state_->unit(index);
    for (const FunctionInfo& function : unit.functions) {
      const bool covers = std::ranges::any_of(function.extents, [&](const Extent& extent) {
        return extent.first_line <= last_line && first_line <= extent.last_line &&
               unit.files[extent.file].name == fits.front();
      });
      if (!covers) continue;
      if (function.name.empty()) state_->spelled(function.key.name);
      found.push_back(&function);
    }
  }
  return {fits.front(), found};
}

std::vector<const FunctionInfo*> Run::named(const std::string& name) const { return state_->spelled(name); }

const FunctionInfo* Run::find(const FunctionKey& key) const {
  for (const FunctionInfo* function : state_->spelled(key.name)) {
    if (function->key == key) return function;
  }
  return nullptr;
}

std::vector<const FunctionInfo*> Run::candidates(const IdPrefix& prefix) const {
  std::vector<const FunctionInfo*> found;
  for (std::size_t index = 0; index < state_->pack_count(); ++index) {
    const Pack& pack = state_->pack(index);
    for (const std::uint32_t number : pack.histories_with(prefix)) {
      const FunctionKey key = pack.reading([&] { return read_history_key(pack.blob(number)); });
      // A run that built one package for two targets has two functions with one key.
      for (const FunctionInfo* function : state_->spelled(key.name)) {
        if (function->key == key && pack.find(function->head) == number &&
            std::ranges::find(found, function) == found.end()) {
          found.push_back(function);
        }
      }
    }
  }
  return found;
}

History Run::history(const FunctionInfo& function) const {
  state_->turn_to(function.unit);
  return state_->read(function.head, [&](const Blob& blob) {
    History history = read_history(blob);
    if (history.commits.size() != function.commits) throw Malformed("a history has the wrong length");
    return history;
  });
}

Attachments Run::attachments(const FunctionInfo& function) const {
  return state_->read(function.attachments, [&](const Blob& blob) {
    Attachments attachments = read_attachments(blob, function.extents);
    check_attachments(attachments, function.commits);
    return attachments;
  });
}

const Rulebook& Run::rulebook(const Unit& unit) const {
  auto found = state_->rulebooks.find(unit.rulebook);
  if (found == state_->rulebooks.end()) {
    found = state_->rulebooks.emplace(unit.rulebook, state_->decode(unit.rulebook, decode_rulebook)).first;
  }
  return found->second;
}

const std::vector<std::string_view>& Run::source(const Unit& unit, std::string_view file) const {
  const auto entry = std::partition_point(unit.files.begin(), unit.files.end(),
                                          [&](const SourceFile& source) { return source.name < file; });
  const Id id = entry != unit.files.end() && entry->name == file ? entry->text : Id{};
  State::Source& source = state_->sources[id];
  if (source.text.empty() && id != Id{}) {
    source.text = state_->decode(id, [](std::string_view bytes) { return std::string(bytes); });
    source.lines = lines_of(source.text);
  }
  return source.lines;
}

}  // namespace irlog
