#pragma once

#include "irlog/function.h"
#include "view/part.h"

namespace irlog::view {

/// Adds a tree IR's own text after each commit, as the lines that differ from the text before. A list of
/// nodes says little about a tree, whereas an IR with blocks reads well as one, and gets nothing here.
///
/// Printing takes commits times nodes, so a function in which both are many is printed once for each pass.
void write_printed_code(Part& part, const Function& function);

}  // namespace irlog::view
