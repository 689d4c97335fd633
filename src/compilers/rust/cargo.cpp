#include "compilers/rust/cargo.h"

#include <fcntl.h>

#include <algorithm>
#include <optional>

#include "compilers/rust/compile.h"
#include "ingest/trace/line.h"
#include "model/text.h"

namespace irlog::rust {
namespace {

/// A command that builds what `cargo` does, and runs nothing. It lists each crate, fresh or not.
std::optional<Invocation> listing_of(Invocation cargo) {
  std::vector<std::string>& words = cargo.words;
  const auto verb = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
    return !word.starts_with('-') && !word.starts_with('+') && !contains(word, "=");
  });
  if (verb == words.end()) return std::nullopt;
  const bool tests = *verb == "test" || *verb == "t" || *verb == "bench";
  if (*verb == "run" || *verb == "r" || *verb == "b") *verb = "build";
  if (*verb != "build" && !tests) return std::nullopt;
  words.erase(std::ranges::find(words, "--"), words.end());
  for (auto word = words.begin(); word != words.end();) {
    const bool has_next = *word == "--message-format" && word + 1 != words.end();
    const bool ours = word->starts_with("--message-format") || *word == "--no-run";
    word = words.erase(word, word + (has_next ? 2 : ours ? 1 : 0)) + (ours ? 0 : 1);
  }
  words.emplace_back("--message-format=json");
  if (tests) words.emplace_back("--no-run");
  return cargo;
}

/// Cargo links what rustc wrote in `deps` to a name without the hash.
fs::path as_written(const fs::path& file) {
  std::error_code absent;
  for (const fs::path& folder : {file.parent_path() / "deps", file.parent_path()}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
      if (entry.path() != file && fs::equivalent(entry.path(), file, absent)) return entry.path();
    }
  }
  return file;
}

void report_artifact(const Session& session, const trace_format::Field& artifact) {
  std::string crate = artifact["target"]["name"].string();
  std::ranges::replace(crate, '-', '_');
  const bool local = contains(artifact["package_id"].text(), "path+file:");
  if (crate.starts_with("build_script_") || (!local && !is_asked_for(session.selection(), crate))) return;
  for (const trace_format::Field& file : artifact["filenames"].items()) {
    const Product product = product_of(crate, as_written(file.text()), artifact["target"]["src_path"].text());
    if (product.is_kept(session)) return product.reuse(session);
  }
  session.report(Report::Kind::unseen, crate);
  session.report(Report::Kind::message, "there is no recording of " + crate +
                                            ", and cargo will not compile it again until 'cargo clean'");
}

}  // namespace

int run_cargo(const Session& session, const Invocation& cargo) {
  const std::optional<Invocation> listing = listing_of(cargo);
  if (!listing) become(cargo);
  return work_on(session, "cargo", [&] {
    const int status = Child(cargo).wait();
    if (status != 0 || caught_signal() != 0) return status;
    const ScratchFolder scratch;
    write_file(scratch.path() / "listing", capture(*listing).output);
    Input input(Descriptor(scratch.path() / "listing", O_RDONLY), "cargo's list of artifacts");
    trace_format::Line parser;
    while (const auto line = input.line()) {
      if (line->starts_with(R"({"reason":"compiler-artifact")"))
        report_artifact(session, parser.parse(input, *line));
    }
    return status;
  });
}

}  // namespace irlog::rust
