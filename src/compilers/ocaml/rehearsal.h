#pragma once

#include <string>

#include "compilers/ocaml/command_line.h"
#include "compilers/ocaml/installation.h"
#include "compilers/product.h"

namespace irlog::ocaml {

/// What a compile in `folder` leaves there.
[[nodiscard]] Product product_of(const fs::path& folder, const CommandLine::Source& source);

/// A second compile of one source, with all dumps on, into a folder of irlog's own.
///
/// The user's compile is left alone because its outputs hold its flags, and since reports and dumps
/// would land beside them, over any that the user asked for.
class Rehearsal {
 public:
  /// Compiles, and writes the unit. `folder` is where the command runs.
  Rehearsal(const Session& session, std::string compiler, fs::path folder, const CommandLine& command,
            CommandLine::Source source);

  [[nodiscard]] bool compiled() const { return status_ == 0; }
  /// Keeps the unit for later builds. The user's compile must have ended well.
  void keep() const;

 private:
  void compile(const fs::path& prefix, bool clambda);
  void record(const fs::path& prefix);
  [[nodiscard]] std::string caveat() const;

  const Session& session_;
  std::string compiler_;
  fs::path folder_;
  const CommandLine& command_;
  CommandLine::Source source_;
  Installation installation_;
  int status_ = 0;
  Imported result_ = new_units();
};

}  // namespace irlog::ocaml
