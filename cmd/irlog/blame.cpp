#include "irlog/blame.h"

#include <algorithm>

#include "model/text.h"
#include "query.h"
#include "render/ir.h"
#include "render/parts.h"

namespace irlog {
namespace {

struct Options {
  std::string revision;
  std::string value;
  std::string lines;
  bool removed = false;
  bool all_edits = false;
};

/// Whether a lone argument is a value and not a revision. A pass wins, and then a value.
bool names_value(Query& query, const std::string& word) {
  const std::vector<std::string> runs = query.scope.store().run_names();
  if (const std::size_t colon = word.find(':'); colon != std::string::npos)
    return std::ranges::count(runs, word.substr(0, colon)) == 0;
  if (word.find('@') != std::string::npos) return true;
  const Revision revision = Revision::parse(word);
  // No function has so many blocks that `b` and its number are as long as an id that was pasted.
  if (revision.back > 0 || (IdPrefix::spelled_by(word) && word.size() >= 7)) return false;
  const Target target = query.scope.target();
  for (const FunctionInfo* info : target.functions) {
    const Function& function = query.scope.load(*target.run, *info);
    if (!values_named(function, word).empty()) return true;
    if (!IdPrefix::spelled_by(word) && revision.find(function)) return false;
  }
  // It is neither, so the error is about whichever it looks like.
  return !IdPrefix::spelled_by(word) && word.find_first_of("0123456789") == 1;
}

class Blamer {
 public:
  Blamer(Query& query, Options options) : query_(query), options_(std::move(options)) {
    for (std::string* word : {&options_.value, &options_.revision}) {
      if (options_.lines.empty() && contains(word->substr(0, word->find(':')), ".") &&
          SourceRange::parse(*word))
        options_.lines.swap(*word);
    }
    if (options_.value.empty() && !options_.revision.empty() && names_value(query, options_.revision)) {
      std::swap(options_.revision, options_.value);
    }
    if (!options_.value.empty()) finder_.emplace(query.value(options_.value));
    if (!options_.lines.empty()) lines_ = SourceRange::parse(options_.lines);
    if (!options_.lines.empty() && !lines_)
      throw UsageError("-L takes FILE:LINE, FILE:LINE:COL or FILE:FIRST,LAST");
  }

  void run() {
    Revision revision = Revision::parse(options_.revision);
    if (options_.revision.empty() && !options_.removed)
      revision = ValueName::parse(options_.value).revision.value_or(revision);
    const bool by_id = IdPrefix::spelled_by(revision.base);
    const Target target =
        lines_ && !by_id ? query_.scope.target(*lines_, revision.run) : query_.scope.target(revision);
    if (lines_ && by_id) lines_->file = target.run->select_lines(lines_->file, 0, 0).first;
    const bool any = print(target, revision);
    if (finder_) Query::conclude(*finder_);
    if (lines_ && !found_line_) throw query_.scope.no_code_at(*lines_, *target.run, options_.lines);
    if (!lines_ || any) return;
    if (options_.removed)
      return tell("note", "no value from " + options_.lines + " has been removed by then");
    tell("note", "no value from " + options_.lines + " is there at " + revision.text() +
                     "; 'irlog blame --removed " + options_.lines +
                     "' lists those that went, and 'irlog -L " + options_.lines + "' their history");
  }

 private:
  /// Whether there was anything to print.
  bool print(const Target& target, const Revision& revision) {
    bool any = false;
    query_.scope.for_each(target, {&revision, 1}, [&](const Function& function, auto commits) {
      const CommitIndex commit = commits[0];
      const std::vector<Blame> lines = lines_of(function, commit);
      any = any || !lines.empty();
      if (!lines.empty() && target.functions.size() > 1 && !query_.out.json())
        print_function_heading(query_.out, function.info());
      print_blame(query_.out, function, lines, commit);
    });
    return any;
  }

  std::vector<Blame> lines_of(const Function& function, CommitIndex commit) {
    std::vector<ValueId> only;
    if (lines_) only = values_at(function, *lines_);
    if (finder_) only = {finder_->find(function, options_.removed ? no_commit : commit)};
    found_line_ = found_line_ || !only.empty();
    if ((lines_ && only.empty()) || (finder_ && only.front() == ValueId::none)) return {};
    // One value that is gone is best explained by who decided that it should go.
    const bool gone = finder_ && function.node(only.front(), commit) == NodeIndex::none;
    std::vector<Blame> lines = options_.removed || gone ? blame_removed(function, commit)
                                                        : blame(function, commit, options_.all_edits);
    if (!only.empty())
      std::erase_if(lines, [&](const Blame& line) {
        const bool emitted = lines_ && function.history().values[line.value].role == Role::instruction &&
                             function.attachments().site(line.value, commit) == SiteId::none;
        return !std::ranges::binary_search(
            only, emitted ? function.changes(line.value).front().edit->block : line.value);
      });
    if (finder_ && lines.empty() && query_.scope.names_function()) {
      throw Error(options_.value + (gone ? " does not exist yet at that revision"
                                         : " has not been removed by that revision"),
                  "'irlog -L " + options_.value + "' shows its whole life");
    }
    return lines;
  }

  Query& query_;
  Options options_;
  std::optional<ValueFinder> finder_;
  std::optional<SourceRange> lines_;
  bool found_line_ = false;
};

}  // namespace

void define_blame(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command = program.subcommand("blame", "Show who produced each node");
  command.option("REV", "", options->revision, "The revision (default: HEAD)");
  command.option("VALUE", "", options->value, "Only this value");
  command.option("-L", "LINES", options->lines, "Only the values from FILE:LINE or FILE:FIRST,LAST");
  command.flag("--removed", options->removed, "List the values that went, and who decided so");
  command.flag("--all-edits", options->all_edits, "Count forward, move and annotate too");
  command.examples(
      "  irlog blame -f weeks\n  irlog blame lower v8 -f weeks\n  irlog blame --removed -L main.go:6");
  define_query(command, Takes::functions, [options](Query& query) {
    Blamer(query, *options).run();
    return 0;
  });
}

}  // namespace irlog
