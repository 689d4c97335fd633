#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compilers/ghc/asm_code.h"
#include "compilers/ghc/log_splitter.h"

namespace irlog::ghc {

/// What stands under one heading of a `Build/spill stages` section.
struct StagePart {
  /// In the order in which GHC prints them.
  enum class Kind : std::uint8_t {
    start_code,
    start_graph,
    repeated_code,
    coloured_graph,
    coalesced,
    spills,
    spilled_code,
    coalesced_code,
    allocated_code,
    cleaned_code,
    final_code,
    score,
  };

  Kind kind;
  std::string_view text;
};

struct Stages {
  /// Those that are whole, each of which may follow the one before.
  std::vector<StagePart> parts;
  /// The procedure, or the first label of the data, that the section is about.
  std::string_view subject;
  bool is_procedure = false;
  /// Why the parts end before the final code.
  std::optional<Error> fault;
};

[[nodiscard]] Stages parse_stages(const LogEntry& entry);

/// A conflict graph, without the edges that only suggest a coalescing.
struct StageGraph {
  struct Node {
    Register name;
    std::string_view register_class;
    int colour = -1;
  };

  std::vector<Node> nodes;
  std::vector<std::pair<Register, Register>> conflicts;
};

[[nodiscard]] StageGraph parse_graph(std::string_view text);

/// For each virtual register, by its unique: at how many instructions it is live on entry.
[[nodiscard]] std::unordered_map<std::string_view, std::uint32_t> lifetimes(
    const std::vector<CodeBlock>& code);

}  // namespace irlog::ghc
