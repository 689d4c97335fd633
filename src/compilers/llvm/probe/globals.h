#pragma once

#if __has_include(<llvm/TargetParser/Triple.h>)
#include <llvm/TargetParser/Triple.h>
#else
#include <llvm/ADT/Triple.h>
#endif

#include <optional>

#include "printer.h"

namespace irlog::probe {

/// Reports the lines of a module that lie outside its functions.
class Globals {
 public:
  Globals(Stream& stream, Printer& printer, const Module& module)
      : stream_(stream), printer_(printer), module_(module) {}

  /// Whether a global was added since the last scan. A pass on one function does no more than that.
  [[nodiscard]] bool grew() const { return ends() != ends_; }

  /// Finding the types takes a walk over every instruction, and a new one is rare.
  void find_types() {
    types_.clear();
    for (const StructType* type : module_.getIdentifiedStructTypes()) types_.push_back(printer_.plain(*type));
  }

  void scan() {
    std::vector<Ref> lines;
    if (!module_.getDataLayoutStr().empty())
      lines.push_back(stream_.text("target datalayout = \"" + module_.getDataLayoutStr() + '"'));
    if (const std::string triple = target(module_); !triple.empty())
      lines.push_back(stream_.text("target triple = \"" + triple + '"'));
    append_range(lines, types_);
    for (const GlobalObject& global : module_.global_objects()) {
      if (global.hasComdat()) lines.push_back(line_of(*global.getComdat()));
    }
    for (const GlobalValue& global : module_.globals()) lines.push_back(line_of(global));
    for (const GlobalValue& global : module_.aliases()) lines.push_back(line_of(global));
    for (const GlobalValue& global : module_.ifuncs()) lines.push_back(line_of(global));
    for (const Function& function : module_) {
      if (function.isDeclaration()) lines.push_back(line_of(function));
    }
    ends_ = ends();
    if (lines_ != lines) stream_.write(Tag::globals, lines);
    lines_ = std::move(lines);
  }

  static std::string target(const Module& module) { return Triple(module.getTargetTriple()).str(); }

 private:
  [[nodiscard]] std::pair<const Value*, const Value*> ends() const {
    return {module_.empty() ? nullptr : &module_.getFunctionList().back(),
            module_.global_empty() ? nullptr : &*std::prev(module_.global_end())};
  }

  Ref line_of(const GlobalValue& global) {
    auto& [signature, line] = known_[&global];
    if (const std::uint64_t now = signature_of(global); std::exchange(signature, now) != now)
      line = printer_.line(global);
    return line;
  }

  Ref line_of(const Comdat& comdat) {
    auto& [signature, line] = known_[&comdat];
    if (line == 0) line = printer_.plain(comdat);
    return line;
  }

  Stream& stream_;
  Printer& printer_;
  const Module& module_;
  std::vector<Ref> types_;
  std::optional<std::vector<Ref>> lines_;
  std::pair<const Value*, const Value*> ends_;
  DenseMap<const void*, std::pair<std::uint64_t, Ref>> known_;
};

}  // namespace irlog::probe
