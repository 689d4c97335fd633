// rulegen writes each rule's three parts as comments above its matcher, which is how a matcher is
// traced to its rule. A rule with `...` has no matcher, only a `case`.

#include "compilers/go/tag_rules.h"

#include <fmt/format.h>

#include <array>
#include <deque>
#include <map>
#include <optional>

#include "compilers/go/failure_reports.h"
#include "compilers/go/syntax.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog::go {
namespace {

std::string key_of(const RuleParts& parts) {
  std::string key = fmt::format("{}\n{}\n{}", parts.match, parts.condition, parts.result);
  std::erase_if(key, [](char c) { return c == ' ' || c == '\t'; });
  return key;
}

class Tagger {
 public:
  Tagger(const Matchers& matchers, bool report_failures)
      : matchers_(matchers), lines_(lines_of(matchers.text)), report_failures_(report_failures) {
    for (std::uint32_t i = 0; i < matchers.rules.size(); ++i) {
      for (const std::string& rule : alternatives(matchers.rules[i].identity)) {
        unmatched_[key_of(parts_of(rule))].push_back(i);
      }
    }
  }

  std::string run() {
    for (; at_ < lines_.size(); ++at_) visit(trimmed(lines_[at_]));
    for (const auto& [key, rules] : unmatched_) {
      if (!rules.empty())
        mismatch(matchers_.rules[rules.front()].name() + " has no matcher in " + matchers_.file);
    }
    return std::move(out_);
  }

 private:
  [[noreturn]] static void mismatch(const std::string& message) {
    throw Error(message, "if you edited the rules, regenerate the Go files from them first");
  }

  std::optional<std::uint32_t> take(const RuleParts& parts) {
    std::deque<std::uint32_t>& rules = unmatched_[key_of(parts)];
    if (rules.empty()) return std::nullopt;
    const std::uint32_t rule = rules.front();
    rules.pop_front();
    return matchers_.first_rule + rule;
  }

  std::optional<std::uint32_t> take_ellipsis(std::string_view from, std::string_view to) {
    const auto spellings = [&](std::string_view op) {
      const std::string_view bare =
          op.starts_with(matchers_.architecture) ? op.substr(matchers_.architecture.size()) : op;
      return std::array{fmt::format("({}...)", op), fmt::format("({}...)", bare)};
    };
    for (const std::string& match : spellings(from)) {
      for (const std::string& result : spellings(to)) {
        if (const auto rule = take({match, "", result})) return rule;
      }
    }
    return std::nullopt;
  }

  void visit(std::string_view line) {
    if (line.starts_with("func rewrite")) subject_ = line.starts_with("func rewriteBlock") ? "b" : "v";
    if (line.starts_with("// match: ")) parts_ = {line.substr(10), "", ""};
    if (line.starts_with("// cond: ")) parts_.condition = line.substr(9);
    if (line.starts_with("// result: ")) {
      parts_.result = line.substr(11);
      rule_ = take(parts_);
      if (rule_ && report_failures_)
        reports_.emplace(subject_, *rule_, !parts_.condition.empty(), matchers_.architecture);
    }
    if (line.starts_with("v.Op = Op") && at_ > 0 && trimmed(lines_[at_ - 1]).starts_with("case Op")) {
      const std::string_view label = trimmed(lines_[at_ - 1]);
      rule_ = take_ellipsis(label.substr(7, label.size() - 8), line.substr(9));
    }
    if (line == "return true") {
      if (!rule_)
        mismatch(fmt::format("{}:{}: this matcher has no rule in the .rules files", matchers_.file, at_ + 1));
      out_ += fmt::format("return {}.irlogFired({})\n", subject_, *rule_);
      rule_.reset();
      reports_.reset();
      return;
    }
    // A rule that cannot fail can still be switched off.
    if (report_failures_ && lines_[at_] == "}" && !subject_.empty() &&
        trimmed(lines_[at_ - 1]) != "return false")
      out_ += "return false\n";
    const std::size_t taken = reports_ ? reports_->visit(std::span(lines_).subspan(at_), out_) : 0;
    if (taken == 0) out_.append(lines_[at_]).append("\n");
    if (taken > 0) at_ += taken - 1;
    if (reports_ && trimmed(lines_[at_ - 1]).starts_with("// result: "))
      out_ += fmt::format("if {0}.irlogOff({1}, {2}.ID) {{ break }}\n",
                          subject_ == "v" ? "v.Block.Func" : "b.Func", *rule_, subject_);
  }

  const Matchers& matchers_;
  std::vector<std::string_view> lines_;
  bool report_failures_;
  std::map<std::string, std::deque<std::uint32_t>> unmatched_;
  std::size_t at_ = 0;
  std::string_view subject_;
  RuleParts parts_;
  std::optional<std::uint32_t> rule_;
  std::optional<FailureReports> reports_;
  std::string out_;
};

}  // namespace

std::string tag_rules(const Matchers& matchers, bool report_failures) {
  return Tagger(matchers, report_failures).run();
}

}  // namespace irlog::go
