// Only flambda's programs have a heading and an end. The rest is known by its layout: a phrase begins
// in the first column and goes on while its lines are indented.

#include "compilers/ocaml/log.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/text.h"

namespace irlog::ocaml {
namespace {

constexpr std::string_view raw_heading = "After closure conversion:";
constexpr std::string_view final_heading = "End of middle end:";
constexpr std::string_view closures_heading = "clambda (before Un_anf):";
constexpr std::string_view pass_heading = "Before pass ";

/// The text between two marks, or nothing.
std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  const std::size_t begin = text.find(open);
  if (begin == std::string_view::npos) return {};
  text.remove_prefix(begin + open.size());
  const std::size_t end = text.find(close);
  return end == std::string_view::npos ? std::string_view() : text.substr(0, end);
}

bool begins_lambda(std::string_view line) {
  constexpr std::array heads{"(seq", "(let", "(letrec", "(makeblock", "(catch", "(setfield_ptr(root-init)"};
  return std::ranges::count(heads, line.substr(0, line.find(' '))) > 0;
}

/// Without flambda, a module fills in its own block.
std::string module_of_lambda(std::string_view text) {
  return std::string(between(text.substr(std::min(text.find("(root-init)"), text.size())), "(global ", "!"));
}

}  // namespace

bool LogReader::recognises(std::string_view start) {
  return std::ranges::any_of(lines_of(start), [&](std::string_view line) {
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    const std::string_view text = trimmed(line);
    return (line.starts_with(pass_heading) && contains(line, ", round ")) || line.starts_with(raw_heading) ||
           line.starts_with(final_heading) || text == "clambda:" || text == "cmm:" ||
           text == closures_heading ||
           (begins_lambda(line) && (contains(start, "!)") || contains(start, "(makeblock 0")));
  });
}

std::optional<std::string_view> LogReader::line() {
  if (unread_) return std::exchange(unread_, std::nullopt);
  while (auto text = input_.line()) {
    const std::size_t last = text->find_last_not_of(" \t");
    if (last != std::string_view::npos) return text->substr(0, last + 1);
  }
  return std::nullopt;
}

std::string LogReader::phrase(std::string_view first) {
  std::string text(first);
  while ((unread_ = line()) && (unread_->front() == ' ' || unread_->front() == '\t'))
    text.append(" ").append(trimmed(*std::exchange(unread_, std::nullopt)));
  return text + ' ';
}

/// Cmm prints a string as it is, so its lines can look like anything. Its padding shows its end.
void LogReader::pass_data(std::string_view first) {
  bool in_string = false;
  for (std::optional text = first; text;) {
    in_string = in_string || contains(*text, " string \"");
    in_string = in_string && !text->starts_with(" skip ") && !contains(*text, "\" skip ");
    text = line();
    if (text && !in_string && text->front() != ' ') {
      unread_ = text;
      return;
    }
  }
}

void LogReader::emit(Stage stage, std::string pass, std::string text, std::string module) {
  const bool other_module = !module.empty() && !module_.empty() && module != module_;
  const bool begins =
      !stage_ || stage < *stage_ || other_module || (stage == *stage_ && stage > Stage::flambda);
  if (begins || !module.empty()) module_ = module;
  stage_ = stage;
  auto kept = std::make_unique<const std::string>(std::move(text));
  try {
    Terms terms(*kept);
    ready_.push_back({stage, pass, std::move(module), begins, {}, std::move(kept), std::move(terms)});
  } catch (const Error& error) {
    throw input_.error(fmt::format("{} in the output of '{}', which ends here", error.what(), pass));
  }
}

void LogReader::read_program(std::string_view start, std::optional<Pass> next) {
  constexpr std::string_view end = "End caml";
  const std::string pass = running_ ? running_->name : next ? "closure conversion" : "flambda";
  std::string text;
  std::optional rest = trimmed(start);
  for (; rest && !rest->starts_with(end) && !rest->starts_with("PASS: "); rest = line())
    text.append(trimmed(*rest)).append(" ");
  // A name that may be cut short would pass for another module's.
  const bool cut = rest && input_.line_cut() && rest->size() < end.size() + module_.size();
  if (!rest || !rest->starts_with(end) || cut)
    throw input_.error(
        fmt::format("expected the rest of the output of '{}', up to '{}{}'", pass, end, module_));
  const std::optional<Pass> ran = std::exchange(running_, std::move(next));
  expect_ = Expect::lambda;
  // -drawflambda prints what the first pass prints again.
  if (ran && ran->number == 0 && running_) return;
  emit(Stage::flambda, pass, std::move(text), std::string(rest->substr(end.size())));
  // With -Oclassic the only round is round 0.
  if (ran && ran->name == "Inline_and_simplify") ready_.back().round = std::max(ran->round, 1U);
}

void LogReader::read_pass(std::string name) {
  const std::string_view heading = line().value_or("");
  const auto number = parse_count(between(heading, pass_heading, ","));
  const auto round = parse_count(between(heading, ", round ", ":"));
  if (!number || !round) throw input_.error("expected 'Before pass N, round R:'");
  const bool first = *number == 1 && *round <= 1;
  if (first && running_ && running_->number > 0) {
    end_log();
    running_.reset();
    stage_.reset();
  }
  const Pass last = running_.value_or(Pass());
  const bool follows = *round == last.round ? *number == last.number + 1
                                            : *round == last.round + 1 && *number == 1 &&
                                                  last.name == "Initialize_symbol_to_let_symbol";
  if (!first && !follows) {
    const std::string before =
        last.number == 0 ? "" : fmt::format(" after pass {} of round {} and", last.number, last.round);
    gaps_.emplace_back(input_
                           .error(fmt::format("a gap: passes are missing{} before pass {} of round {}",
                                              before, *number, *round))
                           .what());
    if (running_) running_->name += " and missing passes";
  }
  closing_ = !first && (closing_ || name == "Remove_unused_closure_vars");
  read_program(heading.substr(heading.find(':') + 1), Pass{std::move(name), *number, *round});
}

void LogReader::end_clambda() {
  if (expect_ != Expect::closures) return;
  emit(Stage::clambda, "clambda", std::exchange(toplevel_, {}) + std::exchange(functions_, {}));
  expect_ = Expect::lambda;
}

bool LogReader::read_heading(std::string_view line) {
  if (line.starts_with("PASS: ")) {
    end_clambda();
    read_pass(std::string(line.substr(6)));
  } else if (line.starts_with(raw_heading)) {
    end_clambda();
    running_.reset();
    read_program(line.substr(raw_heading.size()), Pass{"flambda"});
  } else if (line.starts_with(final_heading)) {
    read_program(line.substr(final_heading.size()), std::nullopt);
  } else if (line == "clambda:" || line == closures_heading) {
    end_clambda();
    expect_ = line == closures_heading ? Expect::toplevel : Expect::clambda;
  } else if (line.starts_with("un-anf (")) {
    // Flambda's closed functions come first in this form, but without their names and parameters.
    const bool is_toplevel = expect_ == Expect::closures;
    const std::string_view rest = trimmed(line.substr(std::min(line.rfind("):") + 2, line.size())));
    const std::string text = phrase(rest.empty() ? this->line().value_or("") : rest);
    if (is_toplevel) toplevel_ = text;
  } else if (line == "cmm:") {
    end_clambda();
    expect_ = Expect::cmm;
  } else {
    return false;
  }
  return true;
}

void LogReader::read_phrase(std::string_view line) {
  if (expect_ == Expect::lambda && begins_lambda(line)) {
    std::string text = phrase(line);
    std::string module = module_of_lambda(text);
    running_.reset();
    emit(Stage::lambda, "lambda", std::move(text), std::move(module));
  } else if (expect_ == Expect::clambda) {
    emit(Stage::clambda, "clambda", phrase(line));
    expect_ = Expect::lambda;
  } else if (expect_ == Expect::toplevel) {
    toplevel_ = phrase(line);
    expect_ = Expect::closures;
  } else if (expect_ == Expect::closures &&
             (line.starts_with("(const_closure") || contains(line, ": (const_closure"))) {
    functions_ += phrase(line.substr(line.find("(const_closure")));
  } else if (expect_ == Expect::cmm && line.starts_with("(data")) {
    pass_data(line);
  } else if (expect_ == Expect::cmm && line.starts_with("(function")) {
    const std::string text = phrase(line);
    functions_ += text;
    if (!contains(text, "__entry () ")) return;
    const std::string_view label = std::string_view(text).substr(0, text.find("__entry () "));
    emit(Stage::cmm, "cmm", std::exchange(functions_, {}),
         std::string(between(std::string(label) + ' ', " caml", " ")));
    expect_ = Expect::lambda;
  }
}

void LogReader::end_log() {
  if (expect_ == Expect::cmm) throw input_.error("expected more Cmm, up to the module's entry function");
  if (expect_ == Expect::clambda || expect_ == Expect::toplevel) throw input_.error("expected Clambda");
  end_clambda();
  if (running_ && running_->number > 0 && !(closing_ && running_->name == "Remove_unused_program_constructs"))
    throw input_.error(fmt::format("expected the output of pass {} of round {}, '{}'", running_->number,
                                   running_->round, running_->name));
}

std::optional<Dump> LogReader::next() {
  while (ready_.empty() && !ended_) {
    const auto text = line();
    ended_ = !text;
    if (!text) {
      end_log();
    } else if (!read_heading(*text)) {
      read_phrase(*text);
    }
  }
  if (ready_.empty()) return std::nullopt;
  Dump dump = std::move(ready_.front());
  ready_.pop_front();
  return dump;
}

}  // namespace irlog::ocaml
