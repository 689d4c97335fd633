#include "render/log.h"

#include <algorithm>

#include "history/commit_filter.h"
#include "model/text.h"
#include "query.h"

namespace irlog {
namespace {

struct Options {
  std::string range;
  std::string what;
  std::vector<std::string> authors;
  std::vector<std::string> passes;
  std::string text;
  std::optional<std::uint32_t> limit;
  LogStyle style;
  bool deep = false;
  bool all_edits = false;
  bool fold = false;
  bool no_patch = false;
};

class Log {
 public:
  Log(Query& query, const Options& options)
      : query_(query),
        options_(options),
        style_(options.style),
        filter_(options.authors, options.passes, options.text),
        left_(options.limit.value_or(UINT32_MAX)) {
    const bool follows = !options.what.empty();
    if (options.deep && !follows) throw UsageError("--deep needs -L");
    style_.patch = !options.no_patch &&
                   (style_.patch || style_.word_diff || (follows && !style_.oneline && !style_.stat));
    style_.fold_minor = follows && !options.all_edits;
    const std::size_t dots = options.range.find("..");
    revisions_.push_back(
        Revision::parse(dots == std::string::npos ? options.range : options.range.substr(dots + 2)));
    if (dots != std::string::npos && dots > 0)
      revisions_.push_back(Revision::parse(options.range.substr(0, dots)));
    if (follows) lines_ = SourceRange::parse(options.what);
    const std::string name = ValueName::parse(options.what).name;
    if (follows && !lines_ && (contains(name, ",") || parse_count(name))) {
      throw UsageError("-L takes a value, FILE:LINE, FILE:LINE:COL or FILE:FIRST,LAST");
    }
    if (follows && !lines_) finder_.emplace(query.value(options.what));
  }

  void run() {
    Target target = choose_target();
    style_.headings = target.functions.size() > 1;
    const std::vector<const FunctionInfo*> all = target.functions;
    filter_.narrow(target);
    if (options_.fold || !options_.what.empty()) target.functions = all;
    query_.scope.for_each(target, revisions_, [&](const Function& function, auto commits) {
      first_ = commits.size() > 1 ? commits[1] + 1 : 0;
      last_ = commits[0];
      visit(function);
      if (left_ == 0) query_.scope.stop();
    });
    if (left_ == 0) return;
    if (finder_) Query::conclude(*finder_);
    if (lines_ && !found_line_) throw query_.scope.no_code_at(*lines_, *target.run, options_.what);
    filter_.require_known();
  }

 private:
  Target choose_target() {
    // A commit id or a run at either end of the range holds for both.
    const Revision& leading = std::ranges::max(revisions_, {}, [](const Revision& revision) {
      return std::pair(IdPrefix::spelled_by(revision.base), !revision.run.empty());
    });
    if (lines_ && !IdPrefix::spelled_by(leading.base)) return query_.scope.target(*lines_, leading.run);
    Target target = query_.scope.target(leading);
    if (lines_) lines_->file = target.run->select_lines(lines_->file, 0, 0).first;
    return target;
  }

  void visit(const Function& function) {
    filter_.enter(function);
    if (options_.what.empty()) {
      std::vector<LogEntry> entries;
      for (CommitIndex commit = first_; commit <= last_; ++commit) {
        const bool unmarked = options_.fold && options_.authors.empty() && options_.text.empty();
        if (!unmarked && filter_.by_author(commit)) entries.push_back(entry_of(function.history(), commit));
      }
      return print(function, std::move(entries), Evidence::recorded);
    }
    std::vector<ValueId> values =
        lines_ ? values_at(function, *lines_) : std::vector{finder_->find(function)};
    std::erase(values, ValueId::none);
    if (values.empty()) return;
    found_line_ = true;
    trace(function, values, options_.deep,
          [&](const Function& here, std::vector<LogEntry> entries, Evidence origin) {
            if (&here != &function) {
              style_.headings = true;
              filter_.enter(here);
              first_ = 0;
              last_ = here.history().head();
            }
            if (options_.fold) {
              add_marked_commits(here, entries);
            } else {
              std::erase_if(entries, [&](const LogEntry& entry) { return !filter_.by_author(entry.commit); });
            }
            note_shown(here, entries, &here != &function);
            print(here, std::move(entries), origin);
          });
  }

  /// Many copies can lead to one origin, whose edits are then told once.
  void note_shown(const Function& function, std::vector<LogEntry>& entries, bool is_origin) {
    std::erase_if(entries, [&](const LogEntry& entry) {
      bool is_new = entry.edits.empty();
      for (const Edit* edit : entry.edits)
        is_new =
            shown_.emplace(&function.info(), edit - function.history().edit_pool.data()).second || is_new;
      return is_origin && !is_new;
    });
  }

  /// When folding, `--author` and `-L` each mark commits, instead of both having to hold.
  void add_marked_commits(const Function& function, std::vector<LogEntry>& entries) const {
    for (CommitIndex commit = first_; commit <= last_ && !options_.authors.empty(); ++commit) {
      if (filter_.by_author(commit)) entries.push_back(entry_of(function.history(), commit));
    }
    std::ranges::stable_sort(entries, {}, &LogEntry::commit);
    entries.erase(std::ranges::unique(entries, {}, &LogEntry::commit).begin(), entries.end());
  }

  void print(const Function& function, std::vector<LogEntry> entries, Evidence origin) {
    std::erase_if(entries, [&](const LogEntry& entry) {
      return entry.commit < first_ || entry.commit > last_ || !filter_.in_pass(function.pass(entry.commit)) ||
             !filter_.changes_text(entry);
    });
    if (entries.size() > left_) {
      entries.erase(entries.begin(), entries.end() - left_);
      first_ = entries.empty() ? last_ + 1 : entries.front().commit;
    }
    left_ -= static_cast<std::uint32_t>(entries.size());
    std::vector<LogItem> items;
    if (options_.fold) {
      items = folded_log(function, std::move(entries), filter_, first_, last_);
    } else {
      items.assign(std::make_move_iterator(entries.begin()), std::make_move_iterator(entries.end()));
    }
    print_log(query_.out, function, items, style_, origin);
  }

  Query& query_;
  const Options& options_;
  LogStyle style_;
  CommitFilter filter_;
  std::uint32_t left_;
  std::vector<Revision> revisions_;  // the end of the range, then its start if it has one
  std::optional<SourceRange> lines_;
  std::optional<ValueFinder> finder_;
  bool found_line_ = false;
  std::set<std::pair<const FunctionInfo*, std::ptrdiff_t>> shown_;
  CommitIndex first_ = 0;
  CommitIndex last_ = 0;
};

}  // namespace

void define_log(Command program) {
  const auto options = std::make_shared<Options>();
  const Command command =
      program.subcommand("log", "List commits, or with -L those of one value or source line");
  command.option("RANGE", "", options->range, "A..B: after A, up to B. One revision alone is B");
  command.option("-L", "WHAT", options->what,
                 "VALUE[@REV][:FUNC], FILE:LINE, FILE:LINE:COL or FILE:FIRST,LAST");
  command.flag("--deep", options->deep, "With -L, also follow the values that rules created for it");
  command.flag("--all-edits", options->all_edits, "With -L, do not fold runs of forward, move and annotate");
  command.option("--author", "RULE", options->authors,
                 "Only by this rule (FILE:LINE), rules file, step or pass");
  command.option("--pass", "PASS", options->passes, "Only in this pass");
  command.option("-S", "TEXT", options->text, "Only commits that change how often TEXT occurs");
  command.flag("--fold", options->fold,
               "Count the other commits, and say where the --author rules did not apply");
  command.option("-n,--max-count", "N", options->limit, "At most N commits");
  command.flag("--reverse", options->style.reverse, "Oldest first");
  command.flag("--oneline", options->style.oneline, "One line for each commit");
  command.flag("-p,--patch", options->style.patch, "Show the edits (the default with -L)");
  command.flag("-s,--no-patch", options->no_patch, "Do not show the edits");
  command.flag("--word-diff", options->style.word_diff, "Show each edit on one line");
  command.flag("--stat", options->style.stat, "Count the edits of each kind");
  command.examples(
      "  irlog -L main.go:7 --oneline --reverse\n  irlog log -f weeks opt..lower --author AMD64.rules:21 -p");
  define_query(command, Takes::functions, [options](Query& query) {
    Log(query, *options).run();
    return 0;
  });
}

}  // namespace irlog
