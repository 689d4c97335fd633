#pragma once

#include "irlog/function.h"
#include "render/output.h"

namespace irlog {

/// Objects as they are hashed, with nothing from the attachments.
void print_commit_object(Output& out, const Function& function, CommitIndex commit);
void print_tree_object(Output& out, const Function& function, CommitIndex commit);
void print_node_object(Output& out, const Function& function, NodeIndex node);

}  // namespace irlog
