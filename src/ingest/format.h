#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/input.h"
#include "irlog/store.h"

namespace irlog {

/// What came of reading some files.
struct Imported {
  fs::path folder;                    ///< for `UnitWriter`s
  std::vector<fs::path> units;        ///< the unit files that they wrote
  std::vector<std::string> faults;    ///< each makes the run incomplete, and the command fail
  std::vector<std::string> warnings;  ///< what the user should know of a run that is whole
  RunInfo run;                        ///< for a format that says how the run was made

  /// Where the next unit file goes.
  fs::path next_unit() { return units.emplace_back(folder / ("unit-" + std::to_string(units.size()))); }
};

/// Reads the files of one format that one command names.
class Importer {
 public:
  Importer() = default;
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;
  virtual ~Importer() = default;

  /// An `Error` that it throws becomes a fault, and the other files are still read.
  virtual void read(Input& input) = 0;
  /// Writes the units that are left, with all that came before any error.
  virtual void finish() = 0;
};

/// One kind of file that `irlog import` reads.
struct Format {
  std::string_view description;  ///< for messages: `a GHC log`
  /// Whether a file is of this kind, given its name and up to a megabyte of its start.
  bool (*recognises)(std::string_view name, std::string_view start);
  std::unique_ptr<Importer> (*open)(Imported& result);
};

}  // namespace irlog
