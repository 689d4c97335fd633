#include <array>
#include <map>

#include "compilers/compiler.h"
#include "compilers/ghc/asm_dialect.h"
#include "compilers/ghc/cbor_format.h"
#include "compilers/ghc/dialect.h"
#include "compilers/ghc/examine.h"
#include "compilers/ghc/hooks.h"
#include "compilers/ghc/log_format.h"
#include "compilers/ghc/stg_dialect.h"
#include "compilers/go/bisect.h"
#include "compilers/go/dialect.h"
#include "compilers/go/examine.h"
#include "compilers/go/hooks.h"
#include "compilers/llvm/bisect.h"
#include "compilers/llvm/dialect.h"
#include "compilers/llvm/dump.h"
#include "compilers/llvm/examine.h"
#include "compilers/llvm/hooks.h"
#include "compilers/ocaml/dialect.h"
#include "compilers/ocaml/format.h"
#include "compilers/ocaml/hooks.h"
#include "compilers/ocaml/installation.h"
#include "compilers/rust/examine.h"
#include "compilers/rust/hooks.h"
#include "ingest/trace/trace.h"
#include "irlog/error.h"
#include "model/text.h"

namespace irlog {

std::span<const Compiler> compilers() {
  static const std::array all{
      Compiler{"go", "go build, go install, go run and go test", go::intercept, go::serve, go::examine,
               go::bisect},
      Compiler{"ghc", "ghc and cabal build", ghc::intercept, ghc::serve, ghc::examine},
      Compiler{"rustc", "rustc and cargo", rust::intercept, rust::serve, rust::examine},
      Compiler{"ocaml", "ocamlopt and dune", ocaml::intercept, ocaml::serve, ocaml::examine},
      Compiler{"llvm", "clang, clang++ and opt", llvm::intercept, llvm::serve, llvm::examine, llvm::bisect},
  };
  return all;
}

std::span<const Format> formats() {
  static const std::vector<Format> all{
      {R"(a trace, which begins {"irlog": 1})", trace_format::recognises,
       [](Imported& result) { return trace_format::open(result, dialect_of); }},
      ghc::cbor_format(),
      ghc::log_format(),
      llvm::dump_format(),
      ocaml::format(),
  };
  return all;
}

const Dialect& dialect_of(std::string_view compiler) {
  // A compiler with several IRs has a dialect, and a unit, for each.
  static const std::map<std::string_view, const Dialect*> known{
      {"ghc", &ghc::dialect()},
      {"ghc-asm", &ghc::asm_dialect()},
      {"ghc-stg", &ghc::stg_dialect()},
      {"go", &go::dialect()},
      {llvm::dialect_name, &llvm::dialect()},
      {ocaml::dialect_name, &ocaml::dialect()},
  };
  static const Dialect generic;
  const auto found = known.find(compiler);
  return found == known.end() ? generic : *found->second;
}

std::optional<int> serve_hook(const std::vector<std::string>& words) {
  if (words.empty() || base_name(words.front()) == "irlog") return std::nullopt;
  const auto link = find_program(words.front(), environment("PATH"));
  if (!link || !Session::is_hook(*link)) return std::nullopt;
  const Session session(*link);
  for (const Compiler& compiler : compilers()) {
    if (const auto status = compiler.serve(session, link->filename(), {words.begin() + 1, words.end()}))
      return status;
  }
  throw Error("no compiler has the hook " + link->string());
}

}  // namespace irlog
