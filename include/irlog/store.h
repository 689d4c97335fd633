#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/attachments.h"
#include "irlog/dialect.h"
#include "irlog/history.h"
#include "irlog/id.h"
#include "irlog/rules.h"

namespace irlog {

struct Toolchain {
  std::string compiler;  ///< also the name of the dialect
  std::string version;
  std::string target;

  bool operator==(const Toolchain&) const = default;
};

/// What `irlog runs` shows of a run.
struct RunInfo {
  std::string name;
  std::int64_t time = 0;  ///< seconds since 1970
  Toolchain toolchain;    ///< that of its first unit
  std::vector<std::string> command;
  std::string source_commit;  ///< of the repository that the build ran in; empty if there was none
  bool source_dirty = false;  ///< whether its tracked files differed from that commit
  std::uint64_t functions = 0;
  std::uint64_t commits = 0;
  std::uint64_t units_recorded = 0;
  std::uint64_t units_reused = 0;
  std::uint64_t units_unseen = 0;
  std::vector<std::string> gaps;  ///< why the run is not complete

  [[nodiscard]] bool complete() const { return gaps.empty(); }
};

struct Unit;

/// The source lines that one scope of a function has code from.
struct Extent {
  std::uint32_t file = 0;    ///< in `Unit::files`
  std::uint32_t anchor = 0;  ///< the line of its first site
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
};

/// A function as its unit lists it, known without reading its history.
struct FunctionInfo {
  FunctionKey key;
  std::string name;  ///< unique in the run: the key's name, then `#2` and so on for repeats
  Id head;
  Id attachments;
  std::uint32_t commits = 0;
  bool finished = true;         ///< false if the compiler stopped before the function was done
  Size size;                    ///< at the head
  std::string signature;        ///< likewise
  std::vector<Extent> extents;  ///< one for each scope of its attachments
  const Unit* unit = nullptr;
};

struct SourceFile {
  std::string name;
  Id text;  ///< zero if the file could not be read
};

/// Something that readers of one kind of answer should be told about a unit, such as why it has none.
struct Fact {
  std::string topic;  ///< `inlining`, `regalloc`, `positions`
  std::string text;
};

/// One compilation unit of a run.
struct Unit {
  std::string module;
  Toolchain toolchain;
  Id rulebook;
  std::vector<RuleId> watched;  ///< the rules whose attempts were recorded
  std::vector<FunctionInfo> functions;
  std::vector<SourceFile> files;         ///< sorted by name
  Table<RuleId, std::uint32_t> firings;  ///< may be shorter than the rulebook
  std::vector<PassSize> sizes;           ///< empty unless each pass works on the whole module
  std::vector<Fact> facts;

  /// The text of the first fact on this topic, or nothing.
  [[nodiscard]] std::string_view fact(std::string_view topic) const {
    for (const Fact& known : facts) {
      if (known.topic == topic) return known.text;
    }
    return {};
  }
};

/// One recorded build. What it returns by reference or pointer lives as long as it does.
///
/// It reads lazily, so any call can throw an `Error` that names a damaged file. One thread only.
class Run {
 public:
  struct State;
  explicit Run(std::unique_ptr<State> state);
  Run(Run&& other) noexcept;
  Run& operator=(Run&& other) noexcept;
  ~Run();

  [[nodiscard]] const RunInfo& info() const;
  [[nodiscard]] std::vector<const Unit*> units() const;
  /// By module, then in source order.
  [[nodiscard]] std::vector<const FunctionInfo*> functions() const;

  /// The function of exactly this name, else those that it names without module or type arguments,
  /// else those that match it as a pattern with `*`. If there is none, throws with the nearest.
  [[nodiscard]] std::vector<const FunctionInfo*> select(std::string_view name) const;
  /// The functions with code from between two lines of a file, inlined code included, and the
  /// file's name in the store. `file` may have more or fewer folders than that name. If it fits no
  /// file or several, throws with the candidates.
  [[nodiscard]] std::pair<std::string, std::vector<const FunctionInfo*>> select_lines(
      std::string_view file, std::uint32_t first_line, std::uint32_t last_line) const;
  /// All whose key has exactly this name.
  [[nodiscard]] std::vector<const FunctionInfo*> named(const std::string& name) const;
  /// Null if the run does not have it.
  [[nodiscard]] const FunctionInfo* find(const FunctionKey& key) const;
  /// Every function that has a commit with this prefix, and perhaps a few that have none.
  [[nodiscard]] std::vector<const FunctionInfo*> candidates(const IdPrefix& prefix) const;

  [[nodiscard]] History history(const FunctionInfo& function) const;
  [[nodiscard]] Attachments attachments(const FunctionInfo& function) const;
  [[nodiscard]] const Rulebook& rulebook(const Unit& unit) const;
  /// The lines of a source file, without their endings. Empty if its text was not recorded.
  [[nodiscard]] const std::vector<std::string_view>& source(const Unit& unit, std::string_view file) const;

 private:
  std::unique_ptr<State> state_;
};

/// A store on disk. Any number of processes may read and write one at the same time.
class Store {
 public:
  /// Throws if `folder` is no store, or one of a newer format.
  [[nodiscard]] static Store open(const std::filesystem::path& folder);
  /// Opens `folder`, first making it a store if it is missing or empty.
  [[nodiscard]] static Store create(const std::filesystem::path& folder);
  /// `$IRLOG_STORE`, else the nearest `.irlog` in or above the working directory.
  [[nodiscard]] static std::optional<std::filesystem::path> discover();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Oldest first.
  [[nodiscard]] std::vector<std::string> run_names() const;
  /// The run of this name; with an empty name, the latest. Throws with the nearest names.
  [[nodiscard]] Run run(std::string_view name = {}) const;

 private:
  explicit Store(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::filesystem::path folder_;
};

}  // namespace irlog
