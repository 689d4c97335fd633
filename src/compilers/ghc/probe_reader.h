#pragma once

#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "compilers/ghc/core_unit.h"
#include "compilers/ghc/log_splitter.h"
#include "compilers/ghc/misses.h"
#include "compilers/ghc/probe_core.h"
#include "compilers/ghc/stg_places.h"
#include "compilers/session.h"
#include "ingest/format.h"

namespace irlog::ghc {

/// Makes units of what probe/Plugin.hs reports on one module.
class ProbeReader {
 public:
  /// `selection` and `result` must outlive the reader.
  ProbeReader(std::string module, const fs::path& source, Toolchain toolchain, const Selection& selection,
              Imported& result);

  /// Reads whole records. True once the module is compiled.
  bool read(ByteReader& in);
  /// Writes the units, however far GHC came.
  void finish();

 private:
  struct Refusal {
    Symbol function;
    Consideration call;
  };

  void read_record(char tag, ByteReader& in);
  void read_binding(ByteReader& in);
  void read_pass(std::string_view title);
  void read_rule(ByteReader& in);
  void read_firing(ByteReader& in);
  void read_check(ByteReader& in);
  void read_warning(std::string_view text);
  void read_section(ByteReader& in);
  void refuse(Symbol function, Consideration call);
  void record_refusals();
  void write_core(bool finished);
  [[nodiscard]] Decision decision(const Consideration& call) const;

  std::string module_;
  std::string source_name_;
  std::string source_;
  Toolchain toolchain_;
  const Selection& selection_;
  Imported& result_;
  std::shared_ptr<Symbols> symbols_ = std::make_shared<Symbols>();
  CoreUnit unit_;
  ProbeCore core_;
  BindingPlaces places_;
  std::unique_ptr<LogReader> backend_;
  std::unordered_map<Symbol, Symbol> hints_;  // of the latest program's bindings, by their names in dumps
  std::unordered_map<Symbol, Symbol> next_hints_;  // likewise for the program being read
  std::unordered_map<Symbol, Span> spans_;         // by hint
  std::set<std::string> defined_;                  // rules
  Symbol entered_ = Symbol::empty;                 // the binding that the simplifier is in
  std::string phase_;
  std::string pass_;
  std::uint32_t threshold_ = 0;
  std::uint32_t round_ = 1;
  bool last_round_ = false;
  bool written_ = false;  // the unit of Core
  bool compiled_ = false;
  std::vector<Refusal> refusals_;
  Misses misses_;
};

}  // namespace irlog::ghc
