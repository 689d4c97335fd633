#pragma once

#include <map>
#include <string>
#include <vector>

#include "compilers/llvm/dump_histories.h"
#include "compilers/llvm/dump_sections.h"

namespace irlog::llvm {

/// Works out from the dumps of one module which pass left which function in which state.
class DumpedModule {
 public:
  /// With `only_changes`, a pass that has a dump is known to have changed something.
  DumpedModule(const std::string& name, bool only_changes) : histories_(name), only_changes_(only_changes) {}

  void add(Section section);
  void write(const DumpOptions& options, bool finished, Imported& result) &&;

 private:
  /// A function, or the module's globals, as the dumps last showed it.
  struct Known {
    std::string_view symbol;
    FunctionState::Kind kind = FunctionState::Kind::gone;
    std::string text;
    std::string attributes;
    std::string loop;     // the latest dump, if that was of a loop
    std::string running;  // the pass that a dump came before, until one shows what it did
    std::string unseen;   // a pass that may have changed more than was shown
    std::size_t seams = 0;
    std::size_t order = 0;
    std::uint64_t key = 0;  // by which a diff finds it, once that is needed
    bool begun = false;
    bool whole = true;
    bool located = false;
  };
  /// A loop pass, held back in case the next dump shows all that it did.
  struct Held {
    std::string pass;
    std::string text;  // empty if nothing changed
    bool changed;
    bool has_seams = false;
  };
  /// What one section changed, by who changed it.
  struct Changes {
    std::vector<FunctionState> born;
    std::vector<FunctionState> first_shown;
    std::map<std::string, std::vector<FunctionState>> by_pass;
  };

  Known& known(const std::string& symbol);
  Known* living(std::string_view symbol);
  std::vector<Known*> subjects(const Section& section);
  Known* owner_of_diff(const FunctionText& diff, const Known* previous);
  Known* owner_of_loop(const FunctionText& loop, std::string_view pass);
  [[nodiscard]] std::string cause(const Known& function, const Banner& banner) const;
  void add_loop(const Banner& banner, FunctionText loop);
  void add_without_dump(const Section& section);
  Changes changes_in(Section& section);
  void add_whole(Section& section);
  void update(Known& function, FunctionText shown, const Section& section, Changes& changes);
  void remove(Known& function, const Banner& banner, Changes& changes);
  void complete_held(const Banner& banner, const FunctionText& shown);
  void hold(Known& function, Held held);
  void release();

  DumpHistories histories_;
  bool only_changes_;
  bool names_every_pass_ = false;
  bool seen_module_ = false;
  bool has_positions_ = false;  // the section that is being added
  std::map<std::string, Known, std::less<>> functions_;
  Known* latest_ = nullptr;
  std::string running_;
  Known* holder_ = nullptr;
  std::vector<Held> held_;
};

}  // namespace irlog::llvm
