#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compilers/ocaml/terms.h"
#include "ingest/input.h"

namespace irlog::ocaml {

/// The compiler's IRs, in the order in which it goes through them.
enum class Stage : std::uint8_t { lambda, flambda, clambda, cmm };

/// A whole module as one pass left it.
struct Dump {
  Stage stage = Stage::lambda;
  std::string pass;
  std::string module;                  ///< empty if the text does not say
  bool begins_module = false;          ///< it is not about the same module as the dump before it
  std::optional<std::uint32_t> round;  ///< from 1, if this is the pass that a round's report is about
  std::unique_ptr<const std::string> text;
  Terms terms;
};

/// Finds the dumps in what `ocamlopt` wrote, among its warnings and a build's other lines.
class LogReader {
 public:
  explicit LogReader(Input& input) : input_(input) {}

  [[nodiscard]] static bool recognises(std::string_view start);

  /// Nothing at the end. Throws where the log is cut off or damaged.
  std::optional<Dump> next();
  /// One message for each place where passes are missing.
  [[nodiscard]] const std::vector<std::string>& gaps() const { return gaps_; }

 private:
  /// What the next line that is not indented can be, apart from a heading.
  enum class Expect : std::uint8_t { lambda, clambda, toplevel, closures, cmm };
  /// The heading of one of flambda's programs.
  struct Pass {
    std::string name;
    std::uint32_t number = 0;
    std::uint32_t round = 0;
  };

  std::optional<std::string_view> line();
  std::string phrase(std::string_view first);
  void pass_data(std::string_view first);
  bool read_heading(std::string_view line);
  void read_phrase(std::string_view line);
  void read_pass(std::string name);
  void read_program(std::string_view start, std::optional<Pass> next);
  void end_clambda();
  void end_log();
  void emit(Stage stage, std::string pass, std::string text, std::string module = {});

  Input& input_;
  std::optional<std::string_view> unread_;
  std::deque<Dump> ready_;
  std::vector<std::string> gaps_;
  bool ended_ = false;
  Expect expect_ = Expect::lambda;
  std::optional<Stage> stage_;
  std::string module_;
  std::optional<Pass> running_;  // the next program is its output
  bool closing_ = false;         // the passes after the last round have begun
  std::string toplevel_;
  std::string functions_;
};

}  // namespace irlog::ocaml
