#include "driver/bisect.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "compilers/compiler.h"
#include "model/text.h"

namespace irlog {
namespace {

constexpr int cannot_tell = 125;
/// How often the test is run on the builds that the answer rests on.
constexpr int repeats = 3;

void stop_if_interrupted() {
  if (caught_signal() != 0) throw Error("the search was interrupted");
}

Error flaky(std::string_view evidence) {
  return Error(fmt::format("the test is flaky: {}", evidence),
               "make it repeat until it is sure, or exit with 125 when it is not");
}

class Bisection {
 public:
  Bisection(const BisectOptions& options, const std::function<void(const std::string&)>& say)
      : options_(options), say_(say) {}

  BisectResult run() {
    const fs::path scratch = trial_.folder() / "store";
    check_start(build({}, scratch, ""));
    const Run baseline = Store::open(scratch).run();
    const auto compiler = std::ranges::find(compilers(), baseline.info().toolchain.compiler, &Compiler::name);
    if (compiler == compilers().end() || compiler->bisect == nullptr)
      throw Error("irlog cannot switch off the steps of " + baseline.info().toolchain.compiler);

    const auto attempt = [this](const Switches& off, const std::string& what, std::size_t left) {
      return report(build(off).status == 0 ? test() : TestResult::unknown, what, left);
    };
    const std::vector<Cure> cures = compiler->bisect({baseline, trial_, attempt, [this] { return builds_; }});
    if (cures.empty()) {
      if (build({}, scratch, "").status != 0 || sure_test() != TestResult::bad)
        throw flaky("it failed on the build as it is, and then did not");
      throw Error(fmt::format("no rule or pass that can be switched off cures the program ({})",
                              counted(builds_, "build")),
                  "the fault may be in the program, in a mandatory step, or in a dependency, which --module "
                  "or --all adds");
    }
    BisectResult result{confirm(cures.front())};
    result.builds = builds_;
    for (const Cure& cure : cures) {
      result.cures.push_back({cure.author.kind, cure.author.name, cure.scope,
                              cure.function == nullptr ? cure.function_name : cure.function->name,
                              cure.commit});
    }
    return result;
  }

  void restore() const { trial_.restore_outputs(); }

 private:
  RecordResult build(const Switches& off, const fs::path& store = {}, const std::string& name = {}) {
    trial_.clear_outputs();
    trial_.set_switches(off);
    RecordOptions options = options_.build;
    options.store = store.empty() ? trial_.folder() / "unused" : store;
    options.name = name;
    options.trial = trial_.folder();
    ++builds_;
    RecordResult result = record(options, {say_, say_, [](const Progress&) {}});
    stop_if_interrupted();
    return result;
  }

  [[nodiscard]] TestResult test() const {
    const int status = Child({{"sh", "-c", options_.test}}, {.output = STDERR_FILENO}).wait();
    stop_if_interrupted();
    last_status_ = status;
    return status == 0 ? TestResult::good : status == cannot_tell ? TestResult::unknown : TestResult::bad;
  }

  [[nodiscard]] TestResult sure_test() const {
    const TestResult first = test();
    for (int i = 1; i < repeats; ++i) {
      if (test() != first) throw flaky("it gave two results for one build");
    }
    return first;
  }

  TestResult report(TestResult result, const std::string& what,
                    std::size_t left) const {  // NOLINT(modernize-use-nodiscard)
    say_(fmt::format("Build {}, {}: {}{}", builds_, what,
                     std::array{"passes", "fails", "cannot tell"}.at(number(result)),
                     left == 0 ? "" : fmt::format(" (about {} left)", counted(left, "build"))));
    return result;
  }

  void check_start(const RecordResult& first) const {
    if (first.status != 0) throw Error(fmt::format("the build fails as it is, with status {}", first.status));
    if (!first.run || first.run->units_recorded == 0)
      throw Error("the build compiled nothing with a supported compiler",
                  "if its outputs are up to date, remove them first");
    const TestResult result = report(sure_test(), "as it is", 0);
    if (result == TestResult::good)
      throw Error("the test passes already", "it must exit with neither 0 nor 125 for the wrong behaviour");
    if (result == TestResult::unknown) throw Error("the test cannot tell, on the build as it is");
    if (last_status_ == 127) say_("The test's status is 127, as for a command that the shell did not find.");
  }

  /// Returns the name of the run that it records.
  std::string confirm(const Cure& cure) {
    if (build(cure.switches).status != 0 ||
        report(sure_test(), "without " + cure.author.name + " again", 1) != TestResult::good)
      throw flaky("it passed without " + cure.author.name + ", and then did not");
    const RecordResult last = build({}, options_.build.store, options_.build.name);
    if (!last.run || report(sure_test(), "as it is again", 0) != TestResult::bad)
      throw flaky("it failed on the build as it is, and then did not");
    return last.run->name;
  }

  const BisectOptions& options_;
  const std::function<void(const std::string&)>& say_;
  ScratchFolder folder_;
  Trial trial_{folder_.path()};
  std::size_t builds_ = 0;
  mutable int last_status_ = 0;
};

}  // namespace

BisectResult bisect(const BisectOptions& options, const std::function<void(const std::string&)>& say) {
  check_destination(options.build);
  outlast_signals();
  Bisection bisection(options, say);
  try {
    BisectResult result = bisection.run();
    bisection.restore();
    return result;
  } catch (...) {
    bisection.restore();
    throw;
  }
}

}  // namespace irlog
