#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "irlog/function.h"
#include "irlog/recorder.h"
#include "system/files.h"

namespace irlog {

/// A store in a scratch folder.
class TestStore {
 public:
  /// Writes the recordings as one unit of one run.
  RunInfo add_run(const std::vector<const Recording*>& recordings, const Rulebook& rulebook = {},
                  const std::string& name = {});

  ScratchFolder scratch;
  Store store = Store::create(scratch.path() / "store");
  std::uint64_t last_growth = 0;
};

/// A history that went through a store and came back.
struct Built {
  [[nodiscard]] const Function& function() const { return *loaded; }
  /// The last value of this name.
  [[nodiscard]] ValueId value(const std::string& name) const;

  std::unique_ptr<TestStore> store;
  std::unique_ptr<Run> run;
  std::unique_ptr<Function> loaded;
};

/// Writes a history in a few lines, with Go's dialect. Each change is one of:
///
///     v3 = Mul [AUXINT] v1 v2 : REGISTER    in the block last named; a Copy is a replacement
///     b1 = If v3 b2 b3
///     in b2
///     - v3
///     order b1 v2 v1
///     line 7                                of the values that follow
class HistoryBuilder {
 public:
  using Changes = std::vector<std::string>;

  explicit HistoryBuilder(const Changes& start, const std::string& name = "main.f");

  /// One rule on each line of `t.rules`.
  HistoryBuilder& rules(const std::string& text);
  HistoryBuilder& pass(const std::string& name, const Changes& changes = {}, bool operands_stand_in = false);
  HistoryBuilder& step(const std::string& name, const Changes& changes);
  HistoryBuilder& rule(std::uint32_t line, const Changes& changes);
  HistoryBuilder& sweep();
  HistoryBuilder& round();
  HistoryBuilder& settle();

  [[nodiscard]] Recorder& recorder() { return recorder_; }
  [[nodiscard]] ValueId value(const std::string& name);
  [[nodiscard]] Recording finish() { return std::move(recorder_).finish(); }
  /// `others` are stored in the same run.
  [[nodiscard]] Built build(std::vector<const Recording*> others = {});

 private:
  void commit(const Changes& changes, const Recorder::Step& step);
  void set(const std::vector<std::string>& words);

  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
  Recorder recorder_;
  Rulebook rulebook_;
  std::map<std::string, ValueId> values_;
  std::map<ValueId, ValueId> blocks_;
  ValueId block_ = ValueId::none;
  SiteId site_ = SiteId::none;
};

/// The ops that the tests' rules use.
[[nodiscard]] std::vector<OpInfo> test_ops();

}  // namespace irlog
