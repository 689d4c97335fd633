#include "compilers/llvm/folds.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "compilers/llvm/demangle.h"
#include "model/names.h"
#include "model/text.h"

namespace irlog::llvm {
namespace {

/// The IR itself, what builds and copies it, and containers.
constexpr std::array plain_scopes{"std",
                                  "__gnu_cxx",
                                  "detail",
                                  "*function_ref",
                                  "unique_function",
                                  "Small*",
                                  "Dense*",
                                  "ilist*",
                                  "iplist*",
                                  "SymbolTableListTraits",
                                  "PassManager",
                                  "*PassAdaptor",
                                  "InstVisitor",
                                  "Value",
                                  "ValueHandleBase",
                                  "Use",
                                  "User",
                                  "Instruction",
                                  "BasicBlock",
                                  "Function",
                                  "*Inst",
                                  "CallBase",
                                  "PHINode",
                                  "BinaryOperator",
                                  "UnaryOperator",
                                  "Constant",
                                  "ConstantExpr",
                                  "IRBuilder*",
                                  "*Folder",
                                  "Negator",
                                  "SSAUpdater*",
                                  "LoadAndStorePromoter",
                                  "SCEVExpander",
                                  "SCEVVisitor",
                                  "ValueMapper",
                                  "Mapper",
                                  "PruningFunctionCloner"};

constexpr std::array plain_functions{"run*",
                                     "doIt",
                                     "visit",
                                     "operator*",
                                     "~*",
                                     "combineInstructionsOverFunction",
                                     "prepare*Worklist*",
                                     "iterateOnFunction",
                                     "processNode",
                                     "replaceInstUsesWith",
                                     "ReplaceInstWith*",
                                     "*eplaceAllUsesWith*",
                                     "*nsertNewInst*",
                                     "eraseInst*",
                                     "removeInstruction",
                                     "deleteDeadInstruction*",
                                     "RecursivelyDelete*",
                                     "CloneBasicBlock",
                                     "CloneAndPrune*"};

bool among(const auto& patterns, std::string_view name) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return glob_matches(pattern, name); });
}

/// `a::b` for `a<int>::b(int)::$_0::operator()()`.
std::string without_arguments(std::string_view name) {
  constexpr std::string_view anonymous = "(anonymous namespace)";
  std::string plain;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (name.substr(at).starts_with(anonymous)) {
      at += anonymous.size() - 1;
    } else if (name[at] == '<' || name[at] == '>') {
      depth += name[at] == '<' ? 1 : -1;
    } else if (depth == 0 && (name[at] == '(' || name[at] == '[')) {
      break;
    } else if (depth == 0) {
      plain += name[at];
    }
  }
  return plain;
}

}  // namespace

std::string fold_name(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) return {};
  const std::string plain = without_arguments(demangled(symbol));
  std::vector<std::string_view> scopes = split(plain, ':');
  std::erase_if(scopes, [](std::string_view scope) { return scope.empty() || scope == "llvm"; });
  if (scopes.empty() || plain == symbol) return {};
  const std::string name(scopes.back());
  scopes.pop_back();
  if (among(plain_functions, name) || contains(name, " ") ||
      std::ranges::any_of(scopes, [](std::string_view scope) { return among(plain_scopes, scope); })) {
    return {};
  }
  // One word, such as `rewrite`, says too little.
  const bool one_word = std::ranges::none_of(name, [](unsigned char c) { return std::isupper(c) != 0; });
  return one_word && !scopes.empty() ? std::string(scopes.back()) + "::" + name : name;
}

bool makers_are_responsible(const Folds& running, const Folds& makers) {
  return running.empty() || std::ranges::count(makers, running.front()) > 0;
}

std::string describe_callers(const Folds& folds, const Symbols& symbols) {
  std::string callers;
  for (std::size_t i = 1; i < folds.size(); ++i)
    callers.append(i == 1 ? "called from " : ", from ").append(symbols.text(folds[i]));
  return callers;
}

}  // namespace irlog::llvm
