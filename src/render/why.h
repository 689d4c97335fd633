#pragma once

#include <optional>
#include <string>
#include <vector>

#include "irlog/why.h"
#include "render/output.h"

namespace irlog {

/// The fields of one line of `why --json`.
void write_answer(JsonWriter& json, const Function& function, const Answer& answer);

/// The reason for a verdict, in one line. With `label`, it says so if it is inferred.
[[nodiscard]] Styled styled_reason(const Function& function, const Answer& answer, bool label);

/// The `record` command that would watch `rule` in this run's build.
[[nodiscard]] std::string watch_command(const RunInfo& run, const Rule& rule);

/// Gathers the answers of many functions, to print the nearest first.
class WhyReport {
 public:
  /// With `attempts`, the text has every recorded attempt under its value.
  WhyReport(Output& out, bool attempts) : out_(out), attempts_(attempts) {}

  void add(const Function& function, const Answers& answers);

  [[nodiscard]] bool empty() const { return rows_.empty() && undetermined_ == 0; }

  /// `rule` is null for a bare `pattern`. `absent` is what to say if no value had the op.
  void print(const RunInfo& run, const Rule* rule, const std::string& pattern, const std::string& absent,
             std::optional<std::uint32_t> limit);

 private:
  struct Row {
    Answer answer;  // only for its rank: its function is gone by the time it is printed
    std::string json;
    std::vector<Styled> cells;
    std::vector<Styled> details;
  };

  void print_text(const RunInfo& run, const Rule* rule, std::size_t count);

  Output& out_;
  bool attempts_;
  std::vector<Row> rows_;
  std::uint64_t undetermined_ = 0;
};

}  // namespace irlog
