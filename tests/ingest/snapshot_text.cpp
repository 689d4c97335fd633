#include "ingest/snapshot_text.h"

#include <algorithm>
#include <sstream>

#include "irlog/blame.h"
#include "irlog/error.h"
#include "model/text.h"
#include "store/fsck.h"

namespace irlog {
namespace {

std::vector<std::string> words_of(std::string_view text) {
  std::string spaced;
  for (const char c : text) spaced += c == '(' || c == ')' ? std::string{' ', c, ' '} : std::string{c};
  std::vector<std::string> words;
  std::istringstream in(spaced);
  for (std::string word; in >> word;) words.push_back(word);
  return words;
}

class Parser {
 public:
  explicit Parser(Symbols& symbols) : symbols_(symbols) {}

  FunctionSnapshot run(const std::string& text) {
    const std::size_t end = text.find_first_of(" :");
    result_.name = text.substr(0, end);
    result_.hint = symbols_.intern(result_.name);
    result_.local = contains(result_.name, "_");
    result_.name = result_.name.substr(0, result_.name.find('_'));
    if (text[end] == ':') {
      read_ssa(text.substr(end + 1));
    } else {
      read_tree(words_of("(def " + text.substr(end + 3) + ')'));
    }
    for (std::size_t i = 0; i < result_.nodes.size(); ++i) lay_out(result_.nodes[i], arguments_[i]);
    return std::move(result_);
  }

 private:
  std::uint32_t add(const std::string& op, std::uint32_t holder) {
    result_.nodes.push_back({.fields = {.op = symbols_.intern(op)}, .holder = holder});
    arguments_.emplace_back();
    return static_cast<std::uint32_t>(result_.nodes.size() - 1);
  }

  void read_tree(const std::vector<std::string>& words) {
    std::vector<std::uint32_t> open{nowhere};
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == ")") {
        open.pop_back();
      } else if (words[i] != "(") {
        arguments_[open.back()].push_back(words[i]);
      } else {
        const std::string& op = words[++i];
        const std::uint32_t place = add(op, open.back());
        result_.nodes[place].nested = true;
        if (op != "fn") result_.nodes[place].head = symbols_.intern(op);
        places_['#' + std::to_string(place)] = place;
        if (place > 0) arguments_[open.back()].push_back('#' + std::to_string(place));
        open.push_back(place);
        if (op != "fn") continue;
        const std::string& binder = words[i + 1];
        places_[binder] = add("binder", place);
        result_.nodes.back().hint = symbols_.intern(binder);
        result_.nodes.back().label = symbols_.intern(binder.substr(0, binder.find('_')));
      }
    }
  }

  void read_ssa(const std::string& text) {
    std::uint32_t block = nowhere;
    for (const std::string_view line : split(text, ';')) {
      std::vector<std::string> words = words_of(line);
      const bool is_block = words.size() == 1 && words[0].starts_with('b');
      const bool named = words.size() > 2 && words[1] == "=";
      const std::uint32_t place = is_block ? block = add("block", nowhere) : add(words[named ? 2 : 0], block);
      if (is_block) result_.nodes[place].role = Role::block;
      if (!is_block) arguments_[place].assign(words.begin() + (named ? 3 : 1), words.end());
      if (!is_block && !named) continue;
      places_[words[0]] = place;
      result_.nodes[place].label = symbols_.intern(words[0]);
    }
  }

  void lay_out(SnapshotNode& node, const std::vector<std::string>& arguments) {
    node.first_operand = static_cast<std::uint32_t>(result_.operands.size());
    node.first_reference = static_cast<std::uint32_t>(result_.references.size());
    std::string text;
    for (const std::string& argument : arguments) {
      if (!text.empty()) text += ' ';
      if (const auto known = places_.find(argument); known != places_.end()) {
        text += operand_hole;
        result_.operands.push_back(known->second);
        ++node.operand_count;
      } else if (argument.starts_with('@')) {
        text += function_hole;
        result_.references.push_back(symbols_.intern(argument.substr(1)));
      } else {
        text += argument;
      }
    }
    node.fields.attributes = symbols_.intern(text);
  }

  Symbols& symbols_;
  FunctionSnapshot result_;
  std::vector<std::vector<std::string>> arguments_;
  std::map<std::string, std::uint32_t> places_;
};

}  // namespace

SnapshotText& SnapshotText::pass(const std::string& name, const std::vector<std::string>& functions,
                                 const std::vector<Fired>& firings) {
  ModuleSnapshot snapshot{.pass = symbols->intern(name)};
  for (const std::string& function : functions) snapshot.functions.push_back(Parser(*symbols).run(function));
  for (const Fired& fired : firings) {
    snapshot.firings.push_back(
        {{AuthorKind::rule, symbols->intern(fired.rule)}, symbols->intern(fired.function)});
    for (const std::string& word : words_of(fired.takes))
      snapshot.firings.back().takes.push_back(symbols->intern(word));
    for (const std::string& word : words_of(fired.makes))
      snapshot.firings.back().makes.push_back(symbols->intern(word));
  }
  matcher.add(std::move(snapshot));
  return *this;
}

const Run& SnapshotText::run() {
  if (run_) return *run_;
  std::vector<Recording> recordings;
  std::move(matcher).finish([&](Recording recording) { recordings.push_back(std::move(recording)); });
  std::vector<const Recording*> all;
  all.reserve(recordings.size());
  for (const Recording& recording : recordings) all.push_back(&recording);
  store_.add_run(all);
  if (const FsckReport report = fsck(store_.store); !report.faults.empty())
    throw Error(report.faults.front().message);
  run_ = std::make_unique<Run>(store_.store.run());
  return *run_;
}

const Function& SnapshotText::function(const std::string& name) {
  return functions_.try_emplace(name, run(), *run().select(name).front(), dialect_of("any")).first->second;
}

std::vector<std::string> SnapshotText::names() {
  std::vector<std::string> names;
  for (const FunctionInfo* info : run().functions()) names.push_back(info->name);
  return names;
}

std::vector<std::string> SnapshotText::blame(const std::string& name) {
  const Function& found = function(name);
  std::vector<std::string> lines;
  for (const Blame& line : irlog::blame(found, found.history().head(), false)) {
    lines.push_back(found.author(line.commit).name + ": " + found.text(line.value, line.node));
  }
  return lines;
}

std::vector<std::string> SnapshotText::log(const std::string& name) {
  const Function& found = function(name);
  std::vector<std::string> lines;
  for (CommitIndex commit = 1; commit <= found.history().head(); ++commit) {
    std::string& line = lines.emplace_back(found.author(commit).name + ':');
    for (const Edit& edit : found.history().edits(commit)) {
      line.append(line.back() == ':' ? " " : ", ")
          .append(to_string(edit.kind))
          .append(" ")
          .append(found.history().name(edit.value));
    }
  }
  return lines;
}

}  // namespace irlog
