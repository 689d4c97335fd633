#include "compilers/llvm/dump_sections.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compilers/llvm/demangle.h"
#include "compilers/llvm/nodes.h"
#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

using Form = FunctionText::Form;

constexpr Characters spaces{" \t\r"};
constexpr std::string_view attributes_mark = "; Function Attrs: ";

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

void append_line(std::string& text, std::string_view line) { text.append(line).push_back('\n'); }

/// `name:`, without the comment after it, or nothing.
std::string_view label_of(std::string_view line) {
  const std::size_t end = line.starts_with('"') ? string_end(line, 0) : name_characters.skip(line, 0);
  if (end == 0 || end == line.size() || line[end] != ':') return {};
  const std::size_t rest = spaces.skip(line, end + 1);
  return rest == line.size() || line[rest] == ';' ? line.substr(0, end + 1) : "";
}

/// Adds a line of a function's body to `text`. False if it is none.
bool take_body_line(std::string& text, std::string_view line) {
  static constexpr Characters instruction_starts{"%]abcdefghijklmnopqrstuvwxyz"};
  if (line.size() > 2 && line[0] == ' ' && line[1] == ' ' && instruction_starts.has(line[2])) {
    if (line[2] == '%' || !is_debug_marker(line)) append_line(text, line);
    return true;
  }
  const std::string_view words = line.substr(spaces.skip(line, 0));
  if (words.empty() || words.starts_with(';') || words.starts_with("#dbg_")) return true;
  if (line.starts_with(' ')) {
    const bool is_case = words.size() > 1 && words[0] == 'i' && is_digit(words[1]);
    if (!is_case && !starts_with_any(words, {"to label ", "catch ", "cleanup", "filter "})) return false;
    append_line(text, line);
    return true;
  }
  const std::string_view label = label_of(line);
  if (!label.empty()) append_line(text, label);
  return !label.empty();
}

bool ends_in_terminator(std::string_view text) {
  if (text.empty()) return false;
  text.remove_suffix(1);
  return starts_with_any(trimmed(text.substr(text.rfind('\n') + 1)),
                         {"br ", "ret ", "]", "unreachable", "resume ", "indirectbr ", "to label ",
                          "catchret ", "cleanupret ", "# End machine code"});
}

/// What is between the first and the last of a line's quotes.
std::string quoted_part(std::string_view line, char quote) {
  const std::size_t open = line.find(quote);
  return open == npos ? "" : std::string(line.substr(open + 1, line.rfind(quote) - open - 1));
}

}  // namespace

std::optional<std::string_view> SectionReader::clean_line() {
  const std::optional<std::string_view> read = input_.line();
  if (!read) return read;
  std::string_view line = raw_line_ = *read;
  if (line.find('\x1b') != npos) {
    static constexpr Characters parameters{"[0123456789;"};
    uncoloured_.clear();
    for (std::size_t at = 0; (at = line.find('\x1b')) != npos;) {
      uncoloured_.append(line.substr(0, at));
      line.remove_prefix(std::min(parameters.skip(line, at + 1) + 1, line.size()));
    }
    line = uncoloured_.append(line);
  }
  if (margin_ > 0 && line.size() + 1 >= margin_ && (line.size() < margin_ || line[margin_ - 1] == ' '))
    line.remove_prefix(std::min(margin_, line.size()));
  while (!line.empty() && spaces.has(line.back())) line.remove_suffix(1);
  return line;
}

Torn SectionReader::torn() const {
  return Torn(input_.error("the lines of several dumps are mixed here, so none of them can be trusted",
                           "compilers that ran at the same time wrote to one stream: give rustc "
                           "-Ccodegen-units=1, and a build tool -j1, or use 'irlog record'"));
}

std::optional<Banner> SectionReader::banner_in(std::string_view line) {
  if (!line.ends_with(" ***") && !line.ends_with(" ***:")) return std::nullopt;
  std::size_t at = line.find(banner_mark);
  if (at == npos) return std::nullopt;
  if (line.substr(0, at).ends_with("; ") || line.substr(0, at).ends_with("# ")) at -= 2;
  if (!std::exchange(seen_banner_, true) && at > 0) {
    if (line[at - 1] == ' ') margin_ = at;
    line.remove_prefix(std::exchange(at, 0));
  }
  std::optional<Banner> banner = parse_banner(line.substr(at));
  const bool within = place_ == Place::function || place_ == Place::machine;
  if (within || (at > 0 && banner) || line.rfind(banner_mark) != line.find(banner_mark)) throw torn();
  return banner;
}

void SectionReader::begin_function(Form form, Place place, std::string symbol) {
  section_->functions.push_back({form, std::move(symbol), std::exchange(attributes_, {})});
  // A function is mostly as long as when it was last shown, and growing to that costs a copy or two.
  if (!section_->is_module && place != Place::diff) section_->functions.back().text.reserve(usual_size_);
  place_ = place;
}

bool SectionReader::take_module_line(std::string_view line) {
  if (line.starts_with("source_filename = ")) {
    section_->source_file = unquoted('@' + std::string(line.substr(line.find('=') + 2)));
  } else if (starts_with_any(line, {"!", "attributes #"})) {
    module_ended_ = true;
    if (line.size() > 1 && is_digit(line[1])) append_line(section_->metadata, line);
  } else if (starts_with_any(line, {"@", "%", "$", "declare ", "target datalayout", "target triple"})) {
    if (!attributes_.empty()) append_line(section_->globals, ';' + std::exchange(attributes_, {}));
    append_line(section_->globals, line);
  } else {
    return starts_with_any(line, {"; ", "module asm ", "^"});
  }
  return true;
}

bool SectionReader::take_outside(std::string_view line) {
  if (line.empty() || starts_with_any(line, {" (function: ", " (loop: ", " (scc: "})) return true;
  const bool fresh = std::exchange(fresh_, false);
  if (line.starts_with(attributes_mark)) {
    attributes_ = line.substr(attributes_mark.size());
  } else if (line.starts_with("define ") && (line.ends_with('{') || input_.line_cut())) {
    begin_function(Form::whole, Place::function, unquoted(first_global(line)));
    append_line(section_->functions.back().text, line);
  } else if (line.starts_with(machine_mark)) {
    const std::string_view name = line.substr(machine_mark.size());
    begin_function(Form::machine, Place::machine, std::string(name.substr(0, name.rfind(':'))));
    return take_machine(line);
  } else if (line.starts_with("; ModuleID = ")) {
    section_->is_module = true;
    section_->module_id = quoted_part(line, '\'');
  } else if (section_->is_module) {
    return take_module_line(line);
  } else if (fresh && (line == preheader_mark || !label_of(line).empty())) {
    begin_function(Form::loop, Place::loop, section_->banner.function);
    return take(line);
  } else if (fresh && section_->banner.kind == Banner::Kind::after && contains(" +-", line.substr(0, 1))) {
    const bool named = section_->banner.unit != Banner::Unit::cycle;
    begin_function(Form::body, Place::diff, named ? section_->banner.function : "");
    return take_diff(line);
  } else {
    return starts_with_any(line, {"; ", "declare ", "Printing <null> "});
  }
  return true;
}

bool SectionReader::take_diff(std::string_view line) {
  if (line.empty()) return true;
  FunctionText& function = section_->functions.back();
  const std::string_view rest = line.substr(1);
  if (rest.starts_with(machine_mark)) function.form = Form::machine;
  if (line[0] != ' ' && line[0] != '+' && line[0] != '-') return false;
  if (function.form == Form::machine) {
    if (line[0] != '-') append_line(function.text, rest);
    return true;
  }
  return (line[0] == '+' || take_body_line(function.old_text, rest)) &&
         (line[0] == '-' || take_body_line(function.text, rest));
}

bool SectionReader::take_machine(std::string_view line) {
  if (!line.empty()) append_line(section_->functions.back().text, line);
  if (line.starts_with("# End machine code")) place_ = Place::outside;
  return true;
}

/// False if the line is no part of the dump.
bool SectionReader::take(std::string_view line) {
  if (place_ == Place::outside) return take_outside(line);
  if (place_ == Place::machine) return !line.starts_with("PLEASE submit") && take_machine(line);
  std::string& text = section_->functions.back().text;
  if (place_ == Place::function) {
    if (line == "}") {
      place_ = Place::outside;
      return true;
    }
    if (take_body_line(text, line)) return true;
    if (line.starts_with("define ") || line.starts_with("; ModuleID")) throw torn();
    return false;
  }
  if (place_ == Place::loop && (line == preheader_mark || line == loop_mark || line == exits_mark)) {
    append_line(text, line);
    return true;
  }
  // Nothing closes a loop or a diff, and what follows a warning can look like either.
  if (place_ == Place::diff ? take_diff(line) : take_body_line(text, line)) return true;
  if (ends_in_terminator(text)) place_ = Place::outside;
  return false;
}

void SectionReader::set_aside(std::string_view line) {
  if (other_line_) other_line_(raw_line_);
  const std::size_t running = line.find("Running pass ");
  if (line == "Stack dump:" && crash_.empty()) {
    crash_ = input_.error("the compiler crashed").what();
  } else if (running != npos && !crash_.empty()) {
    crash_ = input_.error("the compiler crashed while r" + std::string(line.substr(running + 1, 300))).what();
  } else if (line.starts_with("LLVM ERROR: ")) {
    crash_ = input_.error("the compiler stopped with " + std::string(line.substr(0, 300))).what();
  }
}

bool SectionReader::complete_at_end() const {
  const Banner::Kind kind = section_->banner.kind;
  if (place_ == Place::function || place_ == Place::machine) return false;
  if (place_ != Place::outside) {
    const FunctionText& last = section_->functions.back();
    return ends_in_terminator(last.text.empty() ? last.old_text : last.text);
  }
  if (section_->is_module) return module_ended_ || (!section_->functions.empty() && attributes_.empty());
  return !section_->functions.empty() ||
         (kind != Banner::Kind::start && kind != Banner::Kind::before && kind != Banner::Kind::after);
}

std::optional<Section> SectionReader::next() {
  while (const std::optional<std::string_view> line = clean_line()) {
    std::optional<Banner> banner = banner_in(*line);
    if (!banner) {
      if (!section_ || !take(*line)) set_aside(*line);
    } else if (banner->kind == Banner::Kind::next_diff && section_) {
      begin_function(Form::body, Place::diff, banner->unit == Banner::Unit::function ? banner->function : "");
    } else {
      std::optional<Section> done = std::exchange(section_, Section{std::move(*banner)});
      place_ = Place::outside;
      fresh_ = true;
      module_ended_ = false;
      attributes_.clear();
      if (done && done->functions.size() == 1) usual_size_ = done->functions.front().text.size() * 9 / 8;
      if (done) return done;
    }
  }
  if (!section_) return std::nullopt;
  if (complete_at_end()) {
    // Without its end, there is no telling whether more functions followed.
    section_->is_module =
        section_->is_module && (module_ended_ || section_->banner.kind == Banner::Kind::start);
    return std::exchange(section_, std::nullopt);
  }
  const Banner& banner = section_->banner;
  const std::string& symbol =
      section_->functions.empty() ? banner.function : section_->functions.back().symbol;
  cut_ = input_
             .error(fmt::format("the dump {} is cut off{}",
                                banner.kind == Banner::Kind::start    ? "at the start"
                                : banner.kind == Banner::Kind::before ? "before " + banner.pass
                                                                      : "after " + banner.pass,
                                symbol.empty() ? "" : " in " + demangled(symbol)))
             .what();
  section_.reset();
  return std::nullopt;
}

std::string SectionReader::fault() const { return crash_.empty() ? cut_ : crash_; }

}  // namespace irlog::llvm
