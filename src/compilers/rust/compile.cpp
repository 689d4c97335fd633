// Dumping needs flags that change what rustc makes: threads would tear each other's lines unless the
// crate is one codegen unit, and LLVM's arguments enter the crate's hash. So the dump comes from a compile
// of its own, and the user's runs untouched.

#include "compilers/rust/compile.h"

#include <algorithm>

#include "compilers/divert.h"
#include "compilers/llvm/dump.h"
#include "compilers/rust/command.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::rust {
namespace {

bool is_wanted(const Command& command, const Selection& selection) {
  if (!command.makes_code()) return false;
  // Cargo's own compiles have this name, and those with which a build script tries a feature do not.
  const std::string crate = environment("CARGO_CRATE_NAME");
  if (crate.empty()) return environment("CARGO_MANIFEST_DIR").empty() || environment("OUT_DIR").empty();
  if (crate.starts_with("build_script_")) return false;
  // Cargo caps the lints of each package that is not in a local folder.
  return command.last("--cap-lints").empty() || !environment("CARGO_PRIMARY_PACKAGE").empty() ||
         is_asked_for(selection, crate);
}

std::string first_line_of(std::vector<std::string> words, const char* question) {
  words.emplace_back(question);
  const std::string answer = capture(undiverted(std::move(words))).output;
  return answer.substr(0, answer.find('\n'));
}

fs::path output_of(const Command& command, const std::vector<std::string>& words) {
  if (!command.last("-o").empty()) return command.last("-o");
  return fs::path(command.last("--out-dir")) / first_line_of(words, "--print=file-names");
}

Imported dump(const Session& session, const Command& command, const std::string& program) {
  llvm::DumpOptions options{.module = command.crate(), .reads_sources = true};
  const std::string version = first_line_of({program}, "--version");
  options.toolchain.version = version.substr(0, version.find(" ("));
  options.without_positions =
      "the build has no line tables: give rustc -g, or set debug = 1 in Cargo's profile";
  options.wants = [&](std::string_view name) { return session.selection().wants_function(name); };
  std::string complaint;
  options.other_line = [&](std::string_view line) {
    if (complaint.empty() && contains(line, "error")) complaint = ": " + std::string(line.substr(0, 300));
  };

  const ScratchFolder scratch;
  std::vector<std::string> words = command.dumping(scratch.path());
  words.insert(words.begin(), program);
  Imported result = new_units();
  if (llvm::read_dump_of(undiverted(std::move(words)), options, result) != 0 && result.faults.empty())
    result.faults.push_back("rustc did not finish " + options.module + complaint);
  if (!result.faults.empty()) return result;
  if (result.units.empty() && session.selection().functions.empty()) {
    result.warnings.push_back(
        "rustc gave LLVM no function of " + options.module +
        ": generic and small ones are compiled where they are used, unless #[inline(never)]");
  } else if (!command.is_one_module()) {
    result.warnings.push_back(
        "the history of " + options.module +
        " is of a compile with codegen-units=1 and no LTO, so the build's code may differ");
  }
  return result;
}

}  // namespace

Product product_of(const std::string& crate, const fs::path& output, const fs::path& source) {
  return {crate, {fs::weakly_canonical(fs::absolute(output)), fs::weakly_canonical(fs::absolute(source))}};
}

bool is_asked_for(const Selection& selection, const std::string& crate) {
  return std::ranges::any_of(selection.modules, [&](std::string pattern) {
    std::ranges::replace(pattern, '-', '_');
    return glob_matches(pattern, crate);
  });
}

int run_rustc(const Session& session, const std::vector<std::string>& words) {
  const Command command({words.begin() + 1, words.end()});
  if (!is_wanted(command, session.selection())) become(undiverted(words));
  if (command.source() == "-") {
    session.report(Report::Kind::gap,
                   "rustc read a crate from standard input, and only a file can be recorded");
    become(undiverted(words));
  }
  return work_on(session, command.crate(), [&] {
    // First, so that a compile that never ends still leaves its history.
    const Imported result = dump(session, command, words.front());
    report_units(session, result);
    if (caught_signal() != 0) return 128 + caught_signal();
    const int status = Child(undiverted(words)).wait();
    if (status != 0 || !result.faults.empty()) return status;
    const Product product = product_of(command.crate(), output_of(command, words), command.source());
    if (fs::is_regular_file(product.files.front())) {
      product.keep(session, result.units);
      product.expect_again(session);
    }
    return status;
  });
}

}  // namespace irlog::rust
