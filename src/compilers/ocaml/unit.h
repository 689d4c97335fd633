#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "compilers/ocaml/round.h"
#include "irlog/writers.h"

namespace irlog::ocaml {

/// By round, from 1.
using Reports = std::map<std::uint32_t, RoundReport>;

/// Makes one unit of a module's dumps and reports. Either may be missing.
class UnitRecorder {
 public:
  struct Output {
    fs::path file;
    Toolchain toolchain;
    bool finished = true;
    std::string caveat;  ///< for readers of its inlining decisions
    std::function<bool(std::string_view function)> wanted = [](std::string_view) { return true; };
    std::function<std::optional<std::string>(const std::string& file)> source = [](const std::string&) {
      return std::nullopt;
    };
  };

  /// `module` is the compiler's name for it.
  UnitRecorder(std::string module, Reports reports);

  void add(const Dump& dump);
  void write(const Output& output) &&;

  [[nodiscard]] bool saw_flambda() const { return flambda_; }
  /// The reports that no pass so far was the subject of.
  [[nodiscard]] Reports& unused_reports() { return reports_; }
  /// The rounds whose reports are about other functions than the dumps have.
  [[nodiscard]] const std::vector<std::uint32_t>& misfits() const { return misfits_; }

 private:
  struct Latest {
    Id text;  // zero if the last dump did not have the function
    Code code;
  };

  void report_round(const Round& round);
  Recorder& recorder_of(std::uint32_t function);

  std::string module_;
  Reports reports_;
  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
  FunctionNames names_;
  Locations locations_;
  SnapshotMatcher matcher_;
  std::vector<Latest> latest_;
  std::map<std::uint32_t, Recorder> codeless_;
  std::vector<std::uint32_t> misfits_;
  bool flambda_ = false;
  bool ends_in_cmm_ = false;
  bool has_decisions_ = false;
};

}  // namespace irlog::ocaml
