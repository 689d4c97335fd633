#include "compilers/go/instrument.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "compilers/go/inlining.h"
#include "compilers/go/rule_files.h"
#include "compilers/go/syntax.h"
#include "compilers/go/tag_rules.h"
#include "irlog/error.h"
#include "model/text.h"
#include "system/embedded.h"

namespace irlog {
std::vector<EmbeddedFile> go_probe_sources();
}

namespace irlog::go {
namespace {

constexpr std::size_t npos = std::string::npos;

/// Replaces `anchor`, which must occur exactly once in the declaration that begins with `within`.
/// In `replacement`, `$` is the anchor; with no anchor, the replacement opens the body. No patch
/// adds a line, so the compiler's stack traces keep their line numbers.
struct Patch {
  std::string_view file;
  std::string_view within;
  std::string_view anchor;
  std::string_view replacement;
  std::string_view older_anchor = {};  ///< for versions that lack the other
};

constexpr auto patches = std::to_array<Patch>({
    {"gc/compile.go", "func prepareFunc(", "InitLSym(fn, true)",
     "$; irlogssa.IrlogDeclare(fn.LSym, irloginline.IrlogCalls(fn), irlogescape.IrlogReasons(fn))"},
    {"gc/compile.go", "import (", "",
     R"(irlogssa "cmd/compile/internal/ssa"; irloginline "cmd/compile/internal/inline"; )"
     R"(irlogescape "cmd/compile/internal/escape")"},
    {"escape/escape.go", "func (b *batch) finish(", "n.SetEsc(ir.EscHeap)", "irlogEscapes(loc); $"},
    {"escape/escape.go", "func (b *batch) finish(", "n.SetEsc(ir.EscNone)", "irlogStays(loc); $"},
    {"escape/graph.go", "func (k hole) note(", "if base.Flag.LowerM >= 2", "if true"},
    {"escape/graph.go", "func (b *batch) flow(", "if base.Flag.LowerM >= 2 ||", "irlogStored(k, src); $"},
    {"escape/solve.go", "func (b *batch) walkOne(", "newAttrs |= attrEscapes", "irlogReached(root, l); $",
     "l.escapes = true"},
    {"ssa/block.go", "func (b *Block) ReplaceControl(", "", "b.irlogTouch()"},
    {"ssa/compile.go", "func Compile(", "", "f.irlogBegin()"},
    {"ssa/compile.go", "func Compile(", "p.fn(f)", "f.irlog.beginPass(p.name); $; f.irlog.endPass()"},
    {"ssa/compile.go", "func Compile(", "|| p.disabled {", "|| f.irlogSkips(p) $"},
    {"ssa/func.go", "type Func struct", "", "irlog *irlogTracker; irlogFirings map[uint32]int"},
    {"ssa/func.go", "func (f *Func) newValue(", "return v", "f.irlog.newValue(v); $"},
    {"ssa/func.go", "func (f *Func) newValueNoBlock(", "return v", "f.irlog.newValue(v); $"},
    {"ssa/func.go", "func (f *Func) freeValue(", "*v = Value{}", "f.irlog.freeValue(v); $"},
    {"ssa/func.go", "func (f *Func) NewBlock(", "return b", "f.irlog.newBlock(b); $"},
    {"ssa/func.go", "func (f *Func) freeBlock(", "*b = Block{}", "f.irlog.freeBlock(b); $"},
    {"ssa/func.go", "func (f *Func) Fatalf(", "", "f.irlog.crashed()"},
    {"ssa/prove.go", "func prove(", "simplifyBlock(sdom, ft, node.block)", "$; ft.irlogExplain(node.block)"},
    {"ssa/rewrite.go", "func applyRewrite(", "", "irlog := f.irlog; irlog.beginSweep(rv, bool(deadcode))"},
    {"ssa/rewrite.go", "func applyRewrite(", "if rb(b) {", "if irlog.rewriteBlock(rb, b) {"},
    {"ssa/rewrite.go", "func applyRewrite(", "deadChange = true", "$; irlog.step(irlogDeadValueRemoval)"},
    {"ssa/rewrite.go", "func applyRewrite(", "vchange := phielimValue(v)",
     "$; irlog.step(irlogPhiElimination)"},
    {"ssa/rewrite.go", "func applyRewrite(", "if rv(v) {", "if irlog.rewriteValue(rv, v) {"},
    {"ssa/rewrite.go", "func applyRewrite(", "iters++", "$; irlog.endRound()"},
    {"ssa/rewrite.go", "func applyRewrite(", "// remove clobbered values", "irlog.endSweep()"},
    {"ssa/value.go", "func (v *Value) SetArg(", "", "v.irlogTouch()"},
    {"ssa/value.go", "func (v *Value) resetArgs(", "", "v.irlogTouch()"},
    {"ssa/value.go", "func (v *Value) invalidateRecursively(", "", "v.irlogTouch()"},
    {"ssa/value.go", "func (v *Value) Fatalf(", "", "v.Block.Func.irlog.crashed()"},
    {"ssagen/ssa.go", "func genssa(", "", "f.IrlogBeginCode()"},
    {"ssagen/ssa.go", "func genssa(", "\n\t\t\tif gatherPrintInfo {",
     "\nv.IrlogEmitted(x, s.pp.Next); if gatherPrintInfo {"},
    {"ssagen/ssa.go", "func genssa(", "Arch.SSAGenBlock(&s, b, next)", "$; b.IrlogEmitted(x, s.pp.Next)"},
    {"ssagen/ssa.go", "func genssa(", "if e.log { // spew", "f.IrlogEndCode(pp.Text); $"},
});

void apply(Patch patch, std::string& text) {
  const std::size_t begin = text.find(fmt::format("\n{}", patch.within));
  if (begin == npos) throw Error(fmt::format("{} has no '{}'", patch.file, patch.within));
  if (patch.anchor.empty()) {
    text.insert(text.find('\n', begin + 1), patch.replacement);
    return;
  }
  const std::string_view body = std::string_view(text).substr(begin, text.find("\n}\n", begin) - begin);
  if (!patch.older_anchor.empty() && !contains(body, patch.anchor)) patch.anchor = patch.older_anchor;
  const std::size_t at = body.find(patch.anchor);
  if (at == npos || body.find(patch.anchor, at + 1) != npos) {
    throw Error(fmt::format("in {}, '{}...' does not have '{}' exactly once", patch.file, patch.within,
                            trimmed(patch.anchor)));
  }
  std::string replacement(patch.replacement);
  if (const std::size_t mark = replacement.find('$'); mark != npos)
    replacement.replace(mark, 1, patch.anchor);
  text.replace(begin + at, patch.anchor.size(), replacement);
}

/// Some passes call a rewriter themselves: `sccp` to fold constants, others to split loads.
bool wrap_rewriter_calls(std::string& text) {
  bool wrapped = false;
  for (const std::string_view callee : {"rewriteValue", "f.Config.splitLoad"}) {
    for (std::size_t at = text.find(callee); at != npos; at = text.find(callee, at + 1)) {
      const std::size_t open = text.find('(', at);
      const std::string_view suffix =
          std::string_view(text).substr(at + callee.size(), open - at - callee.size());
      if (open == npos || text[at - 1] == '.' || !is_identifier("x" + std::string(suffix))) continue;
      constexpr std::string_view wrapper = "irlogRewriteOne(";
      text.replace(open, 1, ", ").insert(at, wrapper);
      at += wrapper.size();
      wrapped = true;
    }
  }
  return wrapped;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

class Instrumenter {
 public:
  Instrumenter(fs::path internal, std::string goarch, bool report_failures)
      : internal_(std::move(internal)),
        generator_(internal_ / "ssa" / (fs::exists(internal_ / "ssa/_gen") ? "_gen" : "gen")),
        family_(std::move(goarch)),
        report_failures_(report_failures) {
    if (family_.ends_with("le")) family_.resize(family_.size() - 2);
  }

  Instrumented run() {
    for (const Patch& patch : patches) apply(patch, file(std::string(patch.file)));
    instrument_inliner(file("inline/inl.go"));
    std::set<std::string> sets;
    for (const fs::directory_entry& entry : fs::directory_iterator(internal_ / "ssa")) {
      const std::string name = entry.path().filename().string();
      if (!name.ends_with(".go") || name.ends_with("_test.go") || name == "opGen.go") continue;
      const std::string set = name.starts_with("rewrite") ? name.substr(7, name.size() - 10) : "";
      if (!set.empty() && contains(file("ssa/" + name), "\nfunc rewriteValue" + set + '(')) {
        sets.insert(set);
        if (lower_case(set) == family_) architecture_ = set;
      } else if (const bool patched = files_.contains("ssa/" + name);
                 !wrap_rewriter_calls(file("ssa/" + name)) && !patched) {
        files_.erase("ssa/" + name);
      }
    }
    if (architecture_.empty()) throw Error("ssa has no rewrite rules for " + family_);
    // The target's rules go last, so that the generic ones have the same ids for every target.
    for (const bool generic : {true, false}) {
      for (const std::string& set : sets) {
        if (generic == (std::islower(static_cast<unsigned char>(set.front())) != 0)) add_set(set, generic);
      }
    }
    add_probe();
    return {std::move(files_),
            Rulebook(std::move(rules_), read_ops(read_file(internal_ / "ssa/opGen.go"), architecture_))};
  }

 private:
  std::string& file(const std::string& path) {
    const auto [entry, is_new] = files_.try_emplace(path);
    if (is_new) entry->second = read_file(internal_ / path);
    return entry->second;
  }

  void add_set(const std::string& set, bool generic) {
    const std::string name = "rewrite" + set + ".go";
    std::string& text = file("ssa/" + name);
    // `ARM` has `ARMlatelower`, but not `ARM64`.
    const bool targeted = set.starts_with(architecture_) &&
                          std::isdigit(static_cast<unsigned char>(set[architecture_.size()])) == 0;
    if (!generic && !targeted) {
      text = fmt::format(
          "package ssa\n"
          "func rewriteValue{0}(*Value) bool {{ panic(\"irlog built this compiler for another target\") }}\n"
          "func rewriteBlock{0}(*Block) bool {{ panic(\"irlog built this compiler for another target\") }}\n",
          set);
      return;
    }
    const auto first = static_cast<std::uint32_t>(rules_.size());
    for (const std::string& source : {set + ".rules", "simd" + set + ".rules"}) {
      if (source.starts_with("simd") && !fs::exists(generator_ / source)) continue;
      for (Rule& rule : read_rules(read_file(generator_ / source), source, set))
        rules_.push_back(std::move(rule));
    }
    text = tag_rules({name, text, architecture_, std::span(rules_).subspan(first), first}, report_failures_);
    set_names_ += fmt::format("case reflect.ValueOf(rewriteValue{0}).Pointer(): return \"{0}\"\n", set);
  }

  void add_probe() {
    for (const EmbeddedFile& source : go_probe_sources()) {
      const std::string_view package = source.name.substr(0, source.name.find('_'));
      files_[fmt::format("{}/{}", package == "irlog" ? "ssa" : package, source.name)] = source.bytes;
    }
    files_["ssa/irlog_generated.go"] = fmt::format(
        "package ssa\n"
        "import \"reflect\"\n"
        "const irlogRuleCount = {}\n"
        "func irlogTemp(f *Func, v *Value) *Register {{ return {} }}\n"
        "func irlogLimit(ft *factsTable, v *Value) limit {{ {} }}\n"
        "func irlogRuleSet(rv valueRewriter) string {{\n"
        "switch reflect.ValueOf(rv).Pointer() {{\n{}}}\nreturn \"\"\n}}\n",
        rules_.size(), contains(file("ssa/func.go"), "tempRegs") ? "f.tempRegs[v.ID]" : "nil",
        contains(file("ssa/prove.go"), "map[ID]limit")
            ? "if l, ok := ft.limits[v.ID]; ok { return l }; return noLimit"
            : "return ft.limits[v.ID]",
        set_names_);
  }

  fs::path internal_;
  fs::path generator_;
  std::string family_;
  bool report_failures_;
  std::string architecture_;
  std::map<std::string, std::string> files_;
  Table<RuleId, Rule> rules_;
  std::string set_names_;
};

}  // namespace

Instrumented instrument(const fs::path& internal, const std::string& goarch, bool report_failures) {
  if (!fs::exists(internal / "ssa"))
    throw Error(internal.parent_path().string() + " is missing", "install the toolchain's sources");
  return Instrumenter(internal, goarch, report_failures).run();
}

}  // namespace irlog::go
