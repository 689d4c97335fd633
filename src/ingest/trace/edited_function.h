#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "ingest/trace/context.h"
#include "ingest/trace/positions.h"
#include "irlog/recorder.h"

namespace irlog::trace_format {

/// Reads a function whose compiler reports its edits by name, and gives them to a `Recorder`.
class EditedFunction {
 public:
  /// The open function that a `func` key names.
  using FindFunction = std::function<const EditedFunction&(const Field&)>;

  EditedFunction(Context& context, FunctionKey key, FindFunction find_function);

  [[nodiscard]] Recorder& recorder() { return recorder_; }

  void commit(const Field& event);
  void begin_pass(Symbol name);
  /// A message for each value that was removed and is still used.
  [[nodiscard]] std::vector<std::string> dangling() const;
  /// Nothing if it has no commit.
  [[nodiscard]] std::optional<Recording> finish() &&;

 private:
  /// A value as the edits so far have left it.
  struct State {
    Fields fields;
    std::vector<ValueId> operands;
    std::vector<ValueId> users;  ///< and some that no longer are
    ValueId block = ValueId::none;
    std::uint64_t walk = 0;  ///< the last search for a ring that came by
    bool alive = false;
    bool holds = false;  ///< now or earlier
  };
  struct Pending {
    Field field;
    EditKind kind;
    ValueId value;
  };

  [[nodiscard]] bool begun() const { return !recorder_.history().commits.empty(); }
  [[nodiscard]] ValueId find(const Field& name) const;
  [[nodiscard]] ValueId find_operand(const Field& name) const;
  [[nodiscard]] Pending bind(const Field& edit);
  void change(const Field& edit, ValueId value);
  void replace(const Field& edit, const Field& heir, ValueId value);
  void apply(const Pending& edit);
  [[nodiscard]] ValueId user_of(ValueId value) const;
  void refuse_rings(std::span<const Pending> edits);
  void arrange(const Field& event, std::span<const Pending> edits);
  [[nodiscard]] std::vector<Origin> origins(std::span<const Pending> edits) const;

  Context& context_;
  FindFunction find_function_;
  Recorder recorder_;
  Symbol pass_;
  SiteCache sites_;
  Table<ValueId, State> states_;
  std::unordered_map<Symbol, ValueId> live_;
  std::map<Symbol, ValueId> leaving_;           // what the commit that is being read removes
  std::map<ValueId, std::string> left_in_use_;  // where each was removed
  std::uint64_t walks_ = 0;
};

/// The site of a `pos` in a recorder's function, or `none`.
[[nodiscard]] SiteId site_of(const Field& pos, Symbols& symbols, SiteCache& sites, Recorder& recorder);

}  // namespace irlog::trace_format
