#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "irlog/error.h"
#include "irlog/function.h"
#include "irlog/revision.h"

namespace irlog {

/// Some functions of one run.
struct Target {
  const Run* run = nullptr;
  std::vector<const FunctionInfo*> functions;
};

/// Works out what a command is about, from the run, function and revisions that the user named.
class QueryScope {
 public:
  /// `run` and `function` may be empty.
  QueryScope(Store store, std::string run, std::string function, DialectOf dialect_of)
      : store_(std::move(store)),
        run_(std::move(run)),
        function_(std::move(function)),
        dialect_of_(dialect_of) {}

  [[nodiscard]] const Store& store() const { return store_; }
  [[nodiscard]] bool names_function() const { return !function_.empty(); }
  /// As the user typed it.
  [[nodiscard]] const std::string& function() const { return function_; }
  void set_function(std::string function) { function_ = std::move(function); }

  /// The run of this name, else the user's, else the latest.
  [[nodiscard]] const Run& run(const std::string& name = {});
  /// The user's functions of that run, else all.
  [[nodiscard]] Target target(const std::string& run = {});
  /// Likewise, but a commit id stands for its function, in any run unless the user named one.
  [[nodiscard]] Target target(const Revision& revision);
  /// The one function with a commit of this id. Nothing if there is none; throws if there are several.
  [[nodiscard]] std::optional<Target> owner_of(const Revision& revision);
  /// The functions with code from there. Puts the file's name in the store into `range`.
  [[nodiscard]] Target target(SourceRange& range, const std::string& run = {});

  /// The error for a range, which the user spelled `typed`, that has no code. It names the nearest.
  [[nodiscard]] Error no_code_at(const SourceRange& range, const Run& run, const std::string& typed);

  /// The reference lasts until two other functions have been loaded.
  [[nodiscard]] const Function& load(const Run& run, const FunctionInfo& info);

  /// Calls `visit` for each function that has all the revisions, with their commits. If none does,
  /// throws with the nearest revisions.
  void for_each(const Target& target, std::span<const Revision> revisions,
                const std::function<void(const Function&, std::span<const CommitIndex>)>& visit);

  /// From within `visit`: skips the remaining functions.
  void stop() { stopped_ = true; }

  /// What the user should know about the runs and functions that were chosen.
  [[nodiscard]] const std::set<std::string>& notes() const { return notes_; }

  /// The commit that `revision` names in `function`. Throws with the nearest revisions.
  [[nodiscard]] static CommitIndex require(const Function& function, const Revision& revision);

 private:
  [[nodiscard]] std::optional<Target> owner_in(const Run& run, const Revision& revision);

  Store store_;
  std::string run_;
  std::string function_;
  DialectOf dialect_of_;
  std::map<std::string, Run> runs_;
  std::array<std::unique_ptr<Function>, 2> loaded_;
  std::set<std::string> notes_;
  bool stopped_ = false;
};

/// Finds the value that a user means by a name, in each function of a query.
class ValueFinder {
 public:
  explicit ValueFinder(ValueName name) : name_(std::move(name)) {}

  /// The one alive at the name's revision; else the one alive at `commit`, if that is given and there
  /// is one; else the last of that name. `none` if the function has none.
  [[nodiscard]] ValueId find(const Function& function, CommitIndex commit = no_commit);

  /// The one alive at the name's revision, or without a revision all of that name.
  [[nodiscard]] std::vector<ValueId> all_meant(const Function& function);

  /// If a function had other values of the name, how to reach them. Empty otherwise.
  [[nodiscard]] const std::string& note() const { return note_; }
  /// Throws with the nearest names if no function had the value.
  void require_found() const;

 private:
  ValueName name_;
  std::uint32_t found_ = 0;
  std::uint32_t searched_ = 0;
  bool names_file_ = false;
  std::string note_;
  std::string first_function_;
  std::vector<std::string> candidates_;
  std::optional<Error> unknown_revision_;
};

}  // namespace irlog
