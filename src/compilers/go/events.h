#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irlog/recorder.h"
#include "irlog/rules.h"
#include "system/bytes.h"

namespace irlog::go {

/// What the streams of one compile have in common, and where their results go.
struct EventSink {
  std::string module;
  const Rulebook* rulebook = nullptr;
  std::shared_ptr<Symbols> symbols = std::make_shared<Symbols>();
  std::function<bool(std::string_view function)> wanted;
  /// From the compiler's name for a file to the store's.
  std::function<Symbol(Symbol)> file_name;
  std::function<void(const Recording&, bool finished)> recorded;
  std::function<void(const History&, const std::vector<RuleId>&)> cycled;
};

/// Reads the records of one of the probe's streams. probe/irlog_stream.go lists them.
class EventReader {
 public:
  explicit EventReader(EventSink& sink);

  /// `records` must end with a whole one. Throws `Malformed`.
  void read(std::string_view records);
  /// Keeps what there is of a function that the compiler did not finish.
  void close() { end_function(false); }

 private:
  Symbol symbol(ByteReader& in) const { return symbols_[in.below(symbols_.size())]; }
  ValueId& slot(std::uint32_t ref);
  ValueId value(ByteReader& in);
  ValueId holder(ByteReader& in);
  SiteId site(ByteReader& in) const;
  void read_values(ByteReader& in);

  void begin_function(ByteReader& in);
  void end_function(bool finished);
  static void skip(std::uint32_t kind, ByteReader& in);
  void read_record(std::uint32_t kind, ByteReader& in);
  void read_node(ByteReader& in);
  void read_call(ByteReader& in);
  void commit_rule(RuleId rule);
  void end_round();

  EventSink& sink_;
  std::vector<Symbol> symbols_{Symbol::empty};
  Table<RuleId, Recorder::Step> rule_steps_;
  std::array<Symbol, 3> stems_;
  Symbol copy_;

  std::optional<Recorder> recorder_;  // none while a function is passed over
  Symbol pass_ = Symbol::empty;
  std::vector<ValueId> values_;  // by ref
  std::uint32_t sites_ = 0;
  std::vector<RuleId> fired_;  // in this sweep
  std::vector<ValueId> operands_;
};

}  // namespace irlog::go
