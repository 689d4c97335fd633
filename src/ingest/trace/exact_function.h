#pragma once

#include <optional>
#include <unordered_map>

#include "ingest/trace/context.h"
#include "irlog/recorder.h"

namespace irlog::trace_format {

/// Reads a function in the form that `export` writes, where nothing is left to be worked out.
class ExactFunction {
 public:
  /// `event` is its `history`.
  ExactFunction(Context& context, FunctionKey key, const Field& event);
  ExactFunction(const ExactFunction&) = delete;
  ExactFunction& operator=(const ExactFunction&) = delete;

  [[nodiscard]] const FunctionKey& key() const { return history_.key; }

  void commit(const Field& event);
  /// Takes the `attachments` event, after the last commit.
  void attach(const Field& event);
  /// Nothing if it has no commit.
  [[nodiscard]] std::optional<Recording> finish() &&;

 private:
  [[nodiscard]] ValueId find(const Field& name) const;
  [[nodiscard]] NodeIndex read_node(const Field& field, NodeIndex before);
  [[nodiscard]] Edit read_edit(const Field& field);

  Context& context_;
  History history_;
  Attachments attachments_;
  Tree tree_{history_};
  std::unordered_map<Symbol, ValueId> values_;
  Table<ValueId, CommitIndex> last_edited_;
};

}  // namespace irlog::trace_format
