#pragma once

#include <map>
#include <string>
#include <vector>

#include "irlog/recorder.h"
#include "irlog/tree.h"

namespace irlog {

/// A tree in the plainest form: for each live value's name, all that there is to say of it.
using PlainTree = std::map<std::string, std::string>;

[[nodiscard]] PlainTree plain(const Tree& tree);

/// Random changes, given both to a recorder and to a model that knows nothing of edits.
struct RandomHistory {
  explicit RandomHistory(std::uint32_t seed, std::uint32_t first_line = 1);

  Recording recording;
  std::vector<PlainTree> expected;  ///< after each commit
};

}  // namespace irlog
