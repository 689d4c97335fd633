#include "compilers/llvm/dump.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>

#include "compilers/llvm/dialect.h"
#include "compilers/llvm/dump_module.h"
#include "compilers/llvm/tokens.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

constexpr std::size_t lookahead = std::size_t{1} << 20;

void skip_rest(Input& input) {
  while (!input.peek(lookahead).empty()) input.skip(lookahead);
}

bool has_banner(std::string_view start) {
  return contains(start, "*** IR Dump ") || contains(start, "*** IR Pass ");
}

/// The first line, if it is one in which a tool of LLVM's complains.
std::string_view complaint(std::string_view start) {
  static constexpr std::array<std::string_view, 6> tools{"opt", "llc", "clang", "clang++", "ld.lld", "rustc"};
  const std::string_view line = trimmed(start).substr(0, trimmed(start).find_first_of("\r\n"));
  std::string_view tool = base_name(line.substr(0, line.find(':')));
  tool = tool.substr(0, tool.find_first_of("- "));
  return contains(line, ": ") && std::ranges::count(tools, tool) > 0 ? line.substr(0, 300) : "";
}

/// Whether a pass has a dump only if it changed something. Nothing in the banners tells the quiet form
/// of `-print-changed` from an older `-print-after-all`, but the latter soon repeats itself.
bool shows_only_changes(std::string_view start) {
  if (contains(start, "*** IR Dump At Start") || contains(start, " omitted because no change ***"))
    return true;
  std::string_view previous;
  for (std::size_t at = start.find(banner_mark); at != npos;) {
    const std::size_t begin = start.rfind('\n', at) + 1;
    const std::size_t end = std::min(start.find('\n', at), start.size());
    const std::string_view line = trimmed(start.substr(begin, end - begin));
    const Banner banner = parse_banner(line).value_or(Banner{.unit = Banner::Unit::module});
    at = start.find(banner_mark, end);
    const std::string_view dump = trimmed(start.substr(end, at - end));
    if (banner.commented || banner.kind == Banner::Kind::before || banner.unit == Banner::Unit::unnamed ||
        banner.pass == "VerifierPass" || (dump == previous && !dump.empty())) {
      return false;
    }
    previous = dump;
  }
  return true;
}

/// What follows `mark`, up to one of `ends`.
std::string text_after(std::string_view text, std::string_view mark, std::string_view ends) {
  const std::size_t at = text.find(mark);
  if (at == npos) return {};
  text.remove_prefix(at + mark.size());
  return std::string(text.substr(0, text.find_first_of(ends)));
}

/// Gives each section to its module. A build's log has one module after another.
class Modules {
 public:
  Modules(const Input& input, const DumpOptions& options, bool only_changes, Imported& result)
      : input_(input), given_(options), only_changes_(only_changes), result_(result) {}

  void add(Section section) {
    if (section.banner.kind == Banner::Kind::ignored) return;
    if (module_ && begins_another(section)) finish(true);
    if (!module_) begin(section);
    if (section.is_module && id_.empty()) describe(section);
    ++sections_;
    module_->add(std::move(section));
  }

  void finish(bool finished) {
    if (!module_) return;
    std::move(*module_).write(options_, finished, result_);
    module_.reset();
  }

 private:
  [[nodiscard]] bool begins_another(const Section& section) const {
    if (section.banner.kind == Banner::Kind::start) return true;
    if (!section.is_module || id_.empty()) return false;
    // One file can be compiled twice, and then the first pass of the pipeline comes again.
    return section.module_id != id_ ||
           (sections_ > 1 && section.banner.pass == "Annotation2MetadataPass" &&
            section.banner.kind == first_kind_ && first_pass_ == section.banner.pass);
  }

  void begin(const Section& section) {
    options_ = given_;
    options_.toolchain.compiler = dialect_name;
    if (options_.module.empty()) options_.module = section.source_file;
    if (options_.module.empty()) options_.module = section.module_id;
    if (options_.module.empty()) options_.module = base_name(input_.name());
    // rustc's `crate.hash-cgu.0`.
    if (contains(options_.module, "-cgu.")) options_.module.erase(options_.module.find('.'));
    module_.emplace(options_.module, only_changes_);
    id_.clear();
    sections_ = 0;
    first_pass_ = section.banner.pass;
    first_kind_ = section.banner.kind;
  }

  void describe(const Section& section) {
    id_ = section.module_id;
    Toolchain& toolchain = options_.toolchain;
    if (toolchain.target.empty()) toolchain.target = text_after(section.globals, "target triple = \"", "\"");
    for (const std::string tool : {"clang", "rustc"}) {
      const std::string version = text_after(section.metadata, tool + " version ", " \")");
      if (toolchain.version.empty() && !version.empty()) toolchain.version = (tool + ' ').append(version);
    }
    if (toolchain.version.empty() && contains(id_, "-cgu.")) toolchain.version = "rustc";
  }

  const Input& input_;
  const DumpOptions& given_;
  bool only_changes_;
  Imported& result_;
  std::optional<DumpedModule> module_;
  DumpOptions options_;
  std::string id_;
  std::size_t sections_ = 0;
  std::string first_pass_;
  Banner::Kind first_kind_ = Banner::Kind::start;
};

class DumpImporter final : public Importer {
 public:
  explicit DumpImporter(Imported& result) : result_(result) {}

  void read(Input& input) override {
    const std::string_view start = input.peek(lookahead);
    if (!has_banner(start))
      throw Error(input.name() + ":1: there is no dump, only the message '" + std::string(complaint(start)) +
                  "'");
    if (!contains(start, "\n") && contains(start, "\r"))
      throw Error(input.name() + ":1: its lines end in CR alone", "convert them to LF or CRLF");
    const std::size_t before = result_.units.size() + result_.faults.size();
    read_dump(input, {}, result_);
    if (result_.units.size() + result_.faults.size() == before)
      throw input.error("the dump shows no function", "-filter-print-funcs takes mangled names");
  }

  void finish() override {}

 private:
  Imported& result_;
};

}  // namespace

void read_dump(Input& input, const DumpOptions& options, Imported& result) {
  const std::size_t earlier = result.units.size();
  Modules modules(input, options, shows_only_changes(input.peek(lookahead)), result);
  SectionReader sections(input, options.other_line);
  try {
    while (std::optional<Section> section = sections.next()) modules.add(std::move(*section));
  } catch (const Torn& error) {
    for (; result.units.size() > earlier; result.units.pop_back()) fs::remove(result.units.back());
    result.faults.push_back(error.what() + ('\n' + error.hint()));
    skip_rest(input);
    return;
  } catch (const Error&) {
    modules.finish(false);
    throw;
  }
  modules.finish(sections.fault().empty());
  if (!sections.fault().empty()) result.faults.push_back(sections.fault());
}

int read_dump_of(const Invocation& compile, const DumpOptions& options, Imported& result) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_with_errno("make", "a pipe");
  Descriptor from(ends[0]);
  Child child(compile, {.errors = Descriptor(ends[1]).get()});
  DumpOptions passing_on = options;
  if (!options.other_line)
    passing_on.other_line = [](std::string_view line) { fmt::print(stderr, "{}\n", line); };
  Input input(std::move(from), "the dump of " + options.module);
  try {
    read_dump(input, passing_on, result);
  } catch (const Error& error) {
    // The compile is the user's, and must finish all the same.
    result.faults.emplace_back(error.what());
    skip_rest(input);
  }
  return child.wait();
}

Format dump_format() {
  return {
      "an LLVM dump from -print-changed or -print-after-all",
      [](std::string_view /*name*/, std::string_view start) {
        return has_banner(start) || !complaint(start).empty();
      },
      [](Imported& result) -> std::unique_ptr<Importer> { return std::make_unique<DumpImporter>(result); }};
}

}  // namespace irlog::llvm
