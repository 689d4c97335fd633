#pragma once

// What a compiler's part of `bisect` works with, and the search that all of them use.

#include <functional>
#include <span>

#include "compilers/trial.h"
#include "irlog/function.h"

namespace irlog {

enum class TestResult : std::uint8_t { good, bad, unknown };

using Switches = std::vector<std::string>;

/// One of the things that a search can switch off.
struct Candidate {
  std::string spelling;
  std::size_t index = 0;  ///< for the caller
};

/// Builds without these and runs the test. `what` and `left`, about how many builds will follow, are for
/// people.
using TryWithout = std::function<TestResult(const Switches&, const std::string& what, std::size_t left)>;

/// Candidates without which the test passes, and none of which can be spared; those nearest the front that
/// will do. Empty if it fails without all of them. One that leaves the test unable to tell is stepped around.
/// `noun` says what they are, and `later` is how many builds the caller expects to need afterwards.
[[nodiscard]] std::vector<Candidate> least_cure(const TryWithout& attempt, std::vector<Candidate> candidates,
                                                std::string_view noun, std::size_t later,
                                                bool all_cure = false);

struct Experiment {
  /// The build as it is, which fails the test.
  const Run& run;
  const Trial& trial;
  TryWithout attempt;
  std::function<std::size_t()> builds;
};

/// Something without which the test passes.
struct Cure {
  AuthorInfo author;
  std::string scope;  ///< what was switched off, where that is not one firing: `in every function`
  const FunctionInfo* function = nullptr;
  CommitIndex commit = no_commit;
  Switches switches = {};
  std::string function_name = {};  ///< if the run does not have it
};

}  // namespace irlog
