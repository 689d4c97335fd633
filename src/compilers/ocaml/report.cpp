#include "compilers/ocaml/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "compilers/ocaml/terms.h"
#include "model/text.h"

namespace irlog::ocaml {
namespace {

constexpr std::string_view definition_title = "Definition of ";
constexpr std::string_view application_title = "Application of ";
constexpr std::string_view sentence_start = "This function was ";

struct Heading {
  std::uint32_t depth;
  std::string_view title;

  static std::optional<Heading> parse(std::string_view line) {
    const std::size_t stars = line.find_first_not_of('*');
    if (stars == 0 || line.empty()) return std::nullopt;
    return Heading{static_cast<std::uint32_t>(std::min(stars, line.size()) - 1),
                   trimmed(line.substr(std::min(stars, line.size())))};
  }
  [[nodiscard]] bool is_entry() const {
    return title.starts_with(definition_title) || title.starts_with(application_title);
  }
};

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

std::string number_after(std::string_view text, std::string_view mark) {
  text = after(text, mark);
  text = text.substr(0, text.find_first_not_of("-.0123456789"));
  return std::string(text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0)));
}

/// What follows `because` in the sentence that begins with `words`.
std::string reason_for(std::string_view summary, std::string_view words) {
  std::string_view text = after(summary, fmt::format("{}{} because ", sentence_start, words));
  text = trimmed(text.substr(0, text.find(sentence_start)));
  if (text.starts_with("of ")) text.remove_prefix(3);
  return std::string(text.substr(0, std::min(text.find('('), text.size() - (text.ends_with('.') ? 1 : 0))));
}

/// A benefit calculation on one line.
std::string summarised(std::string_view calculation) {
  // The cells of the table's second row, after those of its heading and of the rule below that.
  const std::vector<std::string_view> cells = split(after(calculation, "Indirect calls |"), '|');
  constexpr std::size_t first = 3;
  if (cells.size() < first + 6) return std::string(calculation);
  const auto cell = [&](std::size_t i) { return trimmed(cells[first + i]); };
  return fmt::format("{} calls {}, allocations {}, primitives {}, branches {}, indirect calls {}. {}",
                     trimmed(calculation.substr(0, calculation.find('|'))), cell(0), cell(1), cell(2),
                     cell(3), cell(4), trimmed(cells.back()));
}

class ReportReader {
 public:
  ReportReader(Input& input, RoundReport& report) : input_(input), report_(report) {}

  void run() {
    while (const auto line = input_.line()) {
      const auto heading = Heading::parse(*line);
      if (heading && heading->is_entry()) {
        end_entry();
        begin_entry(*heading);
      } else if (heading && entry_) {
        if (!heading->title.ends_with(" benefit calculation")) {
          end_entry();
          throw input_.error("expected a definition, an application or a benefit calculation");
        }
        text_ = heading->title.starts_with("Inlining") ? &inlining_ : &specialising_;
      } else if (line->starts_with(' ') || line->starts_with('\t')) {
        text_->append(*line);
      }
    }
    if (entry_ && entry_->outcome == Outcome::definition)
      throw input_.error("expected an application in the definition of " + entry_->name);
    end_entry();
  }

 private:
  /// An entry that others can still come below.
  struct Open {
    std::size_t place;
    bool tried_specialising;
  };

  void begin_entry(const Heading& heading) {
    const bool defines = heading.title.starts_with(definition_title);
    const Located named =
        Located::parse(heading.title.substr((defines ? definition_title : application_title).size()));
    if (!Variable::parse(named.text)) throw input_.error("expected NAME/STAMP{LOCATIONS}");
    if (heading.depth > open_.size()) throw input_.error("expected a heading with fewer stars");
    open_.resize(heading.depth);
    entry_ = {defines ? Outcome::definition : Outcome::unchanged, std::string(named.text),
              std::string(named.stack), heading.depth};
    for (std::string* text : {&summary_, &specialising_, &inlining_}) text->clear();
    text_ = &summary_;
  }

  /// A call that was inlined after specialising it was rejected has both attempts below it, unmarked.
  /// The rejected one has the copy of the callee, and no call from within the inlined body.
  [[nodiscard]] bool abandoned(const ReportEntry& entry) const {
    if (open_.empty()) return false;
    const ReportEntry& above = report_[open_.back().place];
    if (above.outcome == Outcome::definition) return above.abandoned;
    if (!above.carried_out()) return true;
    if (above.outcome == Outcome::specialised || !open_.back().tried_specialising) return false;
    if (entry.outcome != Outcome::definition)
      return !above.stack.empty() && !entry.stack.starts_with(above.stack + ';');
    return above.stem() == entry.stem() || above.stem().ends_with('.' + std::string(entry.stem()));
  }

  void decide(ReportEntry& entry, const std::string& summary) const {
    const auto says = [&](std::string_view words) {
      return contains(summary, fmt::format("{}{}", sentence_start, words));
    };
    const std::string not_specialised = reason_for(summary, "not specialised");
    if (says("prevented")) {
      entry.outcome = Outcome::prevented;
      entry.reason = reason_for(summary, "prevented from inlining or specialising");
      if (entry.reason.empty()) entry.reason = "the compiler gave no reason";
    } else if (says("specialised") || says("inlined")) {
      entry.outcome = says("inlined") ? Outcome::inlined : Outcome::specialised;
      entry.reason = reason_for(summary, says("inlined") ? "inlined" : "specialised");
    } else {
      entry.reason = reason_for(summary, "not inlined");
      if (!entry.reason.empty() && not_specialised != entry.reason &&
          not_specialised != "it is not recursive")
        entry.reason += "; not specialised: " + not_specialised;
    }
    if (entry.reason.empty() || !contains(".)'", summary.substr(summary.size() - 1)))
      throw input_.error("expected the decision about " + entry.name + ", with its reason");
  }

  void weigh(ReportEntry& entry, const std::string& summary) const {
    const std::string weighed = squeezed(inlining_.empty() ? specialising_ : inlining_);
    if (contains(entry.reason, "expected benefit") && !weighed.ends_with("than the expected benefit."))
      throw input_.error("expected the benefit calculation for " + entry.name);
    if (!weighed.empty()) {
      entry.benefit = "benefit " + number_after(weighed, "an expected benefit of ");
      entry.threshold = "growth " + number_after(weighed, "change in code size of ");
    } else if (entry.reason.starts_with("it was larger")) {
      entry.threshold =
          "threshold " + number_after(summary.substr(summary.rfind(sentence_start)), "threshold(");
    }
    entry.detail = (entry.stack.empty() ? "" : "At " + entry.stack + '\n') + summary;
    if (!specialising_.empty()) entry.detail += "\nSpecialising: " + summarised(squeezed(specialising_));
    if (!inlining_.empty()) entry.detail += "\nInlining: " + summarised(squeezed(inlining_));
  }

  void end_entry() {
    if (!entry_) return;
    if (entry_->outcome != Outcome::definition) {
      const std::string summary = squeezed(summary_);
      decide(*entry_, summary);
      weigh(*entry_, summary);
    }
    entry_->abandoned = abandoned(*entry_);
    open_.push_back({report_.size(), !specialising_.empty()});
    report_.push_back(*std::exchange(entry_, std::nullopt));
  }

  Input& input_;
  RoundReport& report_;
  std::vector<Open> open_;
  std::optional<ReportEntry> entry_;
  std::string summary_;
  std::string specialising_;
  std::string inlining_;
  std::string* text_ = &summary_;
};

}  // namespace

bool is_report(std::string_view name, std::string_view start) {
  // A module without calls has an empty report.
  if (trimmed(start).empty()) return name.ends_with(".inlining.org");
  if (start.starts_with("\xef\xbb\xbf")) start.remove_prefix(3);
  return std::ranges::any_of(lines_of(start), [](std::string_view line) {
    const auto heading = Heading::parse(line);
    return heading && heading->depth == 0 && heading->is_entry() && contains(line, "/");
  });
}

void read_report(Input& input, RoundReport& report) { ReportReader(input, report).run(); }

}  // namespace irlog::ocaml
