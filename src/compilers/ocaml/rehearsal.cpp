#include "compilers/ocaml/rehearsal.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "compilers/divert.h"
#include "compilers/ocaml/dialect.h"
#include "compilers/ocaml/unit.h"
#include "model/text.h"

namespace irlog::ocaml {
namespace {

using namespace std::chrono_literals;

/// Without flambda, -dclambda prints each tail of a constant list in full, so its size is quadratic.
/// An ordinary dump is some tens of times as large as its source.
constexpr std::uintmax_t dump_allowance = std::uintmax_t{8} << 20;
constexpr std::uintmax_t dump_per_source_byte = 200;

std::uintmax_t size_of(const fs::path& file) {
  std::error_code absent;
  const std::uintmax_t size = fs::file_size(file, absent);
  return absent ? 0 : size;
}

fs::path with_ending(fs::path prefix, std::string_view ending) { return prefix += ending; }

/// A line directive can name any file. Only OCaml's own sources are taken in.
std::optional<std::string> read_source(const fs::path& file) {
  return file.extension().native().starts_with(".ml") ? try_read_file(file) : std::nullopt;
}

}  // namespace

Product product_of(const fs::path& folder, const CommandLine::Source& source) {
  const fs::path prefix = (folder / source.prefix).lexically_normal();
  return {
      written_name(module_of_file(prefix.native())),
      {with_ending(prefix, ".cmx"), (folder / source.file).lexically_normal(), with_ending(prefix, ".o")}};
}

Rehearsal::Rehearsal(const Session& session, std::string compiler, fs::path folder,
                     const CommandLine& command, CommandLine::Source source)
    : session_(session),
      compiler_(std::move(compiler)),
      folder_(std::move(folder)),
      command_(command),
      source_(std::move(source)),
      installation_(Installation::ask(compiler_)) {
  const std::string module = product_of(folder_, source_).module;
  session.report(Report::Kind::began, module);
  // The build goes on whatever happens to its recording.
  try {
    const ScratchFolder scratch(session.folder());
    const fs::path prefix = scratch.path() / source_.prefix.filename();
    compile(prefix, true);
    if (status_ < 0) {
      result_.warnings.push_back(module +
                                 " is recorded without Clambda, whose dump of its constants is too large");
      compile(prefix, false);
    }
    if (!compiled()) result_.faults.push_back(module + " did not compile");
    record(prefix);
  } catch (const std::exception& error) {
    result_.faults.push_back(fmt::format("{} could not be recorded: {}", module, error.what()));
  }
  report_units(session, result_);
  session.report(Report::Kind::ended, module);
}

/// Leaves a negative status if it gave up on Clambda.
void Rehearsal::compile(const fs::path& prefix, bool clambda) {
  const bool flambda = installation_.flambda;
  Invocation compiler = undiverted({compiler_});
  compiler.folder = folder_;
  std::vector<std::string>& words = compiler.words;
  words.insert(words.end(), command_.flags.begin(), command_.flags.end());
  words.insert(words.end(),
               {"-dump-into-file", "-drawlambda", "-dlambda", "-dcmm", "-stop-after", "scheduling"});
  if (flambda)
    words.insert(words.end(), {"-dflambda-verbose", "-dflambda", "-drawclambda", "-inlining-report"});
  if (clambda) words.emplace_back("-dclambda");
  words.insert(words.end(), {"-c", "-o", with_ending(prefix, ".cmx"), "-impl", source_.file});

  const Descriptor silence("/dev/null", O_WRONLY);
  Child child(compiler, {.output = silence.get(), .errors = silence.get()});
  const std::uintmax_t limit = dump_allowance + dump_per_source_byte * size_of(folder_ / source_.file);
  std::optional<int> status;
  while (clambda && !flambda && !(status = child.wait_for(50ms))) {
    if (size_of(with_ending(prefix, ".cmx.dump")) <= limit) continue;
    child.send(SIGKILL);
    child.wait();
    status_ = -1;
    return;
  }
  status_ = status ? *status : child.wait();
}

std::string Rehearsal::caveat() const {
  std::string text;
  if (!installation_.flambda)
    text = fmt::format("inlining decisions need flambda, which this ocamlopt was built without; {}",
                       flambda_advice);
  if (std::ranges::count(command_.flags, "-opaque") > 0) {
    text += fmt::format(
        "{} compiled with -opaque, as in dune's dev profile, so no call from one such module to another is "
        "inlined "
        "or reported; build with --profile release",
        text.empty() ? "it was" : ". It was also");
  }
  return text;
}

void Rehearsal::record(const fs::path& prefix) {
  const fs::path dumps = with_ending(prefix, ".cmx.dump");
  if (size_of(dumps) == 0) return;
  Reports reports;
  for (std::uint32_t round = 1;; ++round) {
    const fs::path file = with_ending(prefix, fmt::format(".{}.inlining.org", round - 1));
    if (!fs::exists(file)) break;
    Input input(file);
    read_report(input, reports[round]);
  }
  UnitRecorder recorder(module_of_file(prefix.native()), std::move(reports));
  Input input(Descriptor(dumps, O_RDONLY), "the dump of " + source_.file);
  LogReader reader(input);
  try {
    while (const std::optional<Dump> dump = reader.next()) recorder.add(*dump);
  } catch (const Error& error) {
    // A compiler that stopped is expected to leave its dump unfinished.
    if (compiled()) result_.faults.emplace_back(error.what());
  }
  std::move(recorder).write(
      {.file = result_.next_unit(),
       .toolchain = {std::string(dialect_name), installation_.version, installation_.target},
       .finished = result_.faults.empty(),
       .caveat = caveat(),
       .wanted = [&](std::string_view name) { return session_.selection().wants_function(name); },
       .source = [&](const std::string& file) { return read_source(folder_ / file); }});
}

void Rehearsal::keep() const {
  if (!result_.faults.empty()) return;
  const Product product = product_of(folder_, source_);
  product.keep(session_, result_.units);
  product.expect_again(session_);
}

}  // namespace irlog::ocaml
