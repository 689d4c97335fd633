#include "render/doctor.h"

#include "compilers/compiler.h"
#include "query.h"

namespace irlog {

void define_doctor(Command program) {
  const auto style = std::make_shared<OutputOptions>();
  const Command command =
      program.subcommand("doctor", "List the compilers here, what each can record, and what to install");
  style->add_to(command);
  command.action([style] {
    Output out = style->open();
    for (const Compiler& compiler : compilers()) {
      for (const Finding& finding : compiler.examine()) print_finding(out, compiler.name, finding);
    }
    out.flush();
    return 0;
  });
}

}  // namespace irlog
