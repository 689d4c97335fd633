#pragma once

// What the page can load, besides `SourceFiles`, each as a finished `Part`. Both forms of the viewer use
// these. web/src/data/shapes.ts declares their JSON.

#include <span>
#include <string>
#include <vector>

#include "history/scope.h"
#include "irlog/why.h"
#include "view/source_files.h"

namespace irlog::view {

/// The distinct rulebooks of some functions, in the order in which `index_part` numbers them.
[[nodiscard]] std::vector<const Rulebook*> rulebooks_of(const Target& target);

/// The run and its functions. `runs` are those that the page may switch to.
[[nodiscard]] std::string index_part(const Target& target, const SourceFiles& files,
                                     std::span<const std::string> runs);

[[nodiscard]] std::string rules_part(const Rulebook& rulebook);

/// The edits to replay, with their text, blame, positions and source, and what each rule matched.
[[nodiscard]] std::string function_part(const Function& function);

/// The lineage of every value.
[[nodiscard]] std::string lineage_part(const Function& function);

[[nodiscard]] std::string why_part(const Function& function, const Question& question);

/// How the final code of `function` lines up with that of its namesake in `other`, and where their histories
/// part. It is empty if there is no namesake.
[[nodiscard]] std::string versus_part(const Function& function, const Target& other, DialectOf dialect_of);

/// The decisions of `irlog inlining`.
[[nodiscard]] std::string inlining_part(const Function& function);

/// `irlog stats regalloc` for one function, with the densest corner of its conflict graphs.
[[nodiscard]] std::string registers_part(const Function& function);

/// The same for all of some functions, without graphs.
[[nodiscard]] std::string registers_part(const Target& target, DialectOf dialect_of);

}  // namespace irlog::view
