#include "compilers/ghc/stg_history.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "compilers/ghc/core_names.h"
#include "compilers/ghc/stg_dialect.h"

namespace irlog::ghc {
namespace {

/// For each top-level name as the dump spells it, one that lasts from build to build.
using LastingNames = std::unordered_map<std::string_view, std::string>;

/// Records one top-level binding. Nodes are counted from its first, and each has that number's value.
class BindingRecorder {
 public:
  BindingRecorder(const StgProgram& program, std::size_t binding, const LastingNames& top, Symbols& symbols)
      : program_(program),
        first_(program.ends[binding]),
        nodes_(std::span(program.nodes).subspan(first_, program.ends[binding + 1] - first_)),
        top_(top),
        symbols_(symbols),
        binders_(nodes_.size()) {}

  void record(Recorder& recorder, const SourcePoint& place) {
    std::vector<std::uint32_t> last_held(nodes_.size(), nowhere);
    declare(recorder);
    resolve();
    if (is_closure(nodes_.front().form) && nodes_.front().head_count == 0) find_free_variables();
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      spell(i);
      const Symbol op = symbols_.intern(stg_ops.at(static_cast<std::size_t>(nodes_[i].form)));
      recorder.set(ValueId{i}, {.op = op, .attributes = symbols_.intern(text_)}, operands_,
                   ValueId{holder(i)});
      const SourcePoint at = i == 0 ? place : place_of(nodes_[i], place);
      if (!at.file.empty())
        recorder.locate(ValueId{i},
                        recorder.site({symbols_.intern(at.file)}, at.line, at.column, SiteId::none));
      const std::uint32_t previous = i == 0 ? nowhere : std::exchange(last_held[holder(i)], i);
      recorder.place(ValueId{i}, previous == nowhere ? ValueId::front : ValueId{previous});
    }
    recorder.commit({{AuthorKind::pass, symbols_.intern("start")}});
  }

 private:
  [[nodiscard]] std::uint32_t holder(std::uint32_t node) const {
    return node == 0 ? nowhere : nodes_[node].holder - first_;
  }

  void declare(Recorder& recorder) {
    std::unordered_set<std::string_view> taken;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      const StgNode& node = nodes_[i];
      const std::string_view label = node.name.empty() ? stg_ops.at(static_cast<std::size_t>(node.form))
                                     : i == 0          ? unqualified(top_.at(node.name))
                                                       : without_unique(node.name);
      if (!node.name.empty() && taken.insert(label).second) {
        recorder.declare({symbols_.intern(label)});
      } else {
        recorder.declare({symbols_.intern(text_.assign(label).append(".")), i});
      }
      if (node.form == StgForm::binder) binders_[holder(i)].push_back(i);
    }
  }

  /// A word means the latest binder of its name, or else, as in a recursive group, a later one.
  void resolve() {
    std::unordered_map<std::string_view, std::uint32_t> bound;
    std::vector<std::size_t> ahead;
    first_word_ = nodes_.front().first_word;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      if (i > 0 && !nodes_[i].name.empty()) bound[nodes_[i].name] = i;
      for (const std::string_view word : program_.words_of(nodes_[i])) {
        const auto found = bound.find(word);
        if (found == bound.end() && !top_.contains(word)) ahead.push_back(meanings_.size());
        meanings_.push_back(found == bound.end() ? nowhere : found->second);
      }
    }
    for (const std::size_t word : ahead) {
      const auto found = bound.find(program_.words[first_word_ + word]);
      if (found != bound.end()) meanings_[word] = found->second;
    }
  }

  void find_free_variables() {
    std::vector<std::uint32_t> within(nodes_.size());
    for (std::uint32_t i = 1; i < nodes_.size(); ++i)
      within[i] = is_closure(nodes_[holder(i)].form) ? holder(i) : within[holder(i)];
    for (std::uint32_t i = 1; i < nodes_.size(); ++i) {
      for (std::uint32_t word = 0; word < nodes_[i].word_count; ++word) {
        const std::uint32_t variable = meanings_[nodes_[i].first_word - first_word_ + word];
        if (variable == nowhere) continue;
        std::uint32_t closure = within[i];
        while (closure != 0 && closure != within[variable] && free_.emplace(closure, variable).second)
          closure = within[closure];
      }
    }
  }

  void append_variable(std::uint32_t node) {
    text_ += operand_hole;
    operands_.push_back(ValueId{node});
  }

  void append_words(const StgNode& node, std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t word = node.first_word + first; word < node.first_word + end; ++word) {
      if (word > node.first_word + first) text_ += ' ';
      if (meanings_[word - first_word_] != nowhere) {
        append_variable(meanings_[word - first_word_]);
      } else {
        const auto top = top_.find(program_.words[word]);
        text_ += top == top_.end() ? program_.words[word] : top->second;
      }
    }
  }

  void append_binders(std::uint32_t node) {
    for (const std::uint32_t binder : binders_[node]) {
      if (!text_.ends_with('[')) text_ += ' ';
      append_variable(binder);
    }
  }

  void spell_closure(std::uint32_t index) {
    const StgNode& node = nodes_[index];
    // GHC lists them in the order in which it met them, which a dump without the lists does not show.
    for (std::uint32_t word = 0; word < node.word_count; ++word)
      free_.emplace(index, meanings_[node.first_word - first_word_ + word]);
    text_ += '{';
    for (auto at = free_.lower_bound({index, 0}); at != free_.lower_bound({index, nowhere}); ++at) {
      if (!operands_.empty()) text_ += ", ";
      append_variable(at->second);
    }
    text_ += node.form == StgForm::function ? "} \\r [" : node.form == StgForm::thunk ? "} \\u [" : "} \\s [";
    append_binders(index);
    text_ += ']';
  }

  /// Fills `text_` and `operands_`.
  void spell(std::uint32_t index) {
    const StgNode& node = nodes_[index];
    text_.clear();
    operands_.clear();
    if (is_closure(node.form)) return spell_closure(index);
    if (node.form == StgForm::case_of) text_ += "of";
    append_words(node, 0, node.head_count > 0 ? node.head_count : node.word_count);
    append_binders(index);
    if (node.form == StgForm::alternative) text_ += " ->";
    if (node.head_count == 0) return;
    text_ += " [";
    append_words(node, node.head_count, node.word_count);
    text_ += ']';
  }

  const StgProgram& program_;
  std::uint32_t first_;
  std::span<const StgNode> nodes_;
  const LastingNames& top_;
  Symbols& symbols_;
  std::vector<std::vector<std::uint32_t>> binders_;  // that each node holds
  std::uint32_t first_word_ = 0;
  std::vector<std::uint32_t> meanings_;                     // the binder of each word
  std::set<std::pair<std::uint32_t, std::uint32_t>> free_;  // closure and variable
  std::string text_;
  std::vector<ValueId> operands_;
};

}  // namespace

void record_stg(const StgProgram& program, const std::string& module, std::span<const SourcePoint> places,
                const std::function<void(std::size_t binding, const Recording&)>& take) {
  LastingNames top;
  std::vector<std::string> names;
  std::unordered_map<std::string, std::uint32_t> repeats;
  for (std::size_t binding = 0; binding + 1 < program.ends.size(); ++binding) {
    const std::string_view spelled = program.nodes[program.ends[binding]].name;
    const bool qualified = unqualified(spelled) != spelled;
    std::string name = qualified ? std::string(spelled) : module + '.' + std::string(without_unique(spelled));
    if (const std::uint32_t count = ++repeats[name]; count > 1) name += '_' + std::to_string(count);
    top.try_emplace(spelled, qualified ? name : name.substr(module.size() + 1));
    names.push_back(name.append(stg_suffix));
  }
  const auto symbols = std::make_shared<Symbols>();
  for (std::size_t binding = 0; binding < names.size(); ++binding) {
    Recorder recorder({module, std::move(names[binding])}, symbols);
    BindingRecorder(program, binding, top, *symbols).record(recorder, places[binding]);
    take(binding, std::move(recorder).finish());
  }
}

bool free_variables_uncertain(const StgProgram& program) {
  return std::ranges::any_of(program.nodes, [](const StgNode& node) {
    return is_closure(node.form) && node.head_count == 0 && node.holder != nowhere &&
           without_unique(node.name) == node.name;
  });
}

}  // namespace irlog::ghc
